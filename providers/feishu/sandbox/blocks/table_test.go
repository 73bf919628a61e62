package blocks

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

func newTable() *Block {
	table := &Block{Type: Table, table: tableProperty{Rows: 3, Columns: 3}}
	for _, letter := range "abcdefghi" {
		text := New(Text, Object{"elements": []Object{{"text_run": Object{"content": string(letter)}}}})
		table.Children = append(table.Children, New(Cell, nil, text))
	}
	return table
}

// draw writes a table row by row. An empty cell is a dot, and a merged one is followed by its rows and columns.
func draw(table *Block) string {
	var text strings.Builder
	for i, span := range table.table.withSpans().Spans {
		if i > 0 && i%table.table.Columns == 0 {
			text.WriteString("/")
		}
		text.WriteString((table.Children[i].Children[0].String() + ".")[:1])
		if span.Rows*span.Columns > 1 {
			fmt.Fprintf(&text, "(%dx%d)", span.Rows, span.Columns)
		}
	}
	return text.String()
}

func update(block *Block, updates ...string) (*Block, error) {
	for _, text := range updates {
		var parsed Update
		if err := json.Unmarshal([]byte(text), &parsed); err != nil {
			return nil, err
		}
		changed, err := block.Updated(parsed)
		if err != nil {
			return nil, err
		}
		block = changed
	}
	return block, nil
}

func at(operation string, row, column int) string {
	return fmt.Sprintf(`{%q:{"row_index":%d,"column_index":%d}}`, operation, row, column)
}

func over(operation string, top, bottom, left, right int) string {
	const format = `{%q:{"row_start_index":%d,"row_end_index":%d,"column_start_index":%d,"column_end_index":%d}}`
	return fmt.Sprintf(format, operation, top, bottom, left, right)
}

func TestTableUpdates(t *testing.T) {
	merge := over("merge_table_cells", 1, 3, 1, 3)
	tests := []struct {
		updates []string
		want    string
		err     error
	}{
		{updates: []string{at("insert_table_row", 0, 0)}, want: ".../abc/def/ghi"},
		{updates: []string{at("insert_table_column", 0, -1)}, want: "abc./def./ghi."},
		{updates: []string{over("delete_table_rows", 0, 2, 0, 0)}, want: "ghi"},
		{updates: []string{over("delete_table_columns", 0, 0, 1, 2)}, want: "ac/df/gi"},
		{updates: []string{merge}, want: "abc/de(2x2)f/ghi"},
		{updates: []string{merge, at("insert_table_row", 1, 0)}, want: "abc/.../de(2x2)f/ghi"},
		{updates: []string{merge, at("insert_table_row", 2, 0)}, want: "abc/de(3x2)f/.../ghi"},
		{updates: []string{merge, at("insert_table_column", 0, 3)}, want: "abc./de(2x2)f./ghi."},
		{updates: []string{merge, over("delete_table_columns", 0, 0, 0, 2)}, want: "c/f(2x1)/i"},
		{updates: []string{merge, over("delete_table_rows", 1, 3, 0, 0)}, want: "abc"},
		{updates: []string{merge, over("merge_table_cells", 0, 3, 1, 3)}, want: "ab(3x2)c/def/ghi"},
		{updates: []string{merge, at("unmerge_table_cells", 2, 2)}, want: "abc/def/ghi"},

		{updates: []string{merge, over("merge_table_cells", 0, 2, 0, 2)}, err: ErrInvalid},
		{updates: []string{at("unmerge_table_cells", 0, 0)}, err: ErrInvalid},
		{updates: []string{over("delete_table_rows", 0, 3, 0, 0)}, err: ErrInvalid},
		{updates: []string{over("delete_table_rows", 2, 4, 0, 0)}, err: ErrRowRange},
		{updates: []string{over("merge_table_cells", 0, 1, 1, 1)}, err: ErrColumnRange},
		{updates: slices.Repeat([]string{at("insert_table_column", 0, 0)}, 98), err: ErrColumns},
		{updates: []string{`{"update_table_property":{"column_width":49}}`}, err: ErrInvalid},
		{updates: []string{`{"update_text_elements":{"elements":[{}]}}`}, err: ErrWrongType},
		{updates: []string{`{}`}, err: ErrInvalid},
	}
	for _, test := range tests {
		got, err := update(newTable(), test.updates...)
		if !errors.Is(err, test.err) {
			t.Errorf("%s: error %v, want %v", test.updates, err, test.err)
		}
		if err == nil && draw(got) != test.want {
			t.Errorf("%s: got %s, want %s", test.updates, draw(got), test.want)
		}
	}
}

func TestColumnWidthsFollowTheirColumns(t *testing.T) {
	widen := `{"update_table_property":{"column_index":1,"column_width":200,"header_row":true}}`
	got, err := update(newTable(), widen, at("insert_table_column", 0, 0), over("delete_table_columns", 0, 0, 3, 4))
	if err != nil || !slices.Equal(got.table.Widths, []int{100, 100, 200}) || !got.table.HeaderRow {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestUpdateLeavesAWholeTableAndDoesNotTouchTheOldOne(t *testing.T) {
	index := rapid.IntRange(-1, 4)
	property.Check(t, func(t *rapid.T) {
		table := newTable()
		for range 12 {
			top, bottom, left, right := index.Draw(t, "top"), index.Draw(t, "bottom"), index.Draw(t, "left"), index.Draw(t, "right")
			next := rapid.SampledFrom([]string{
				at("insert_table_row", top, left), at("insert_table_column", top, left), at("unmerge_table_cells", top, left),
				over("delete_table_rows", top, bottom, left, right), over("delete_table_columns", top, bottom, left, right),
				over("merge_table_cells", top, top+2, left, left+2),
			}).Draw(t, "update")
			before := draw(table)
			changed, err := update(table, next)
			if draw(table) != before {
				t.Fatalf("the old table went from %s to %s", before, draw(table))
			}
			if err == nil {
				table = changed
			}
			requireWhole(t, table)
		}
	})
}

func requireWhole(t *rapid.T, table *Block) {
	if !table.Allows(len(table.Children)) {
		t.Fatalf("%d cells in %+v", len(table.Children), table.table)
	}
	whole := area{Bottom: table.table.Rows, Right: table.table.Columns}
	for i, merged := range table.table.merged {
		if !whole.contains(merged) || slices.ContainsFunc(table.table.merged[:i], merged.overlaps) {
			t.Fatalf("bad merged areas in %+v", table.table)
		}
	}
}
