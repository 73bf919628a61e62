package blocks

import "slices"

// The methods here change a copy of a table. They replace its slices and never write into them, since older revisions share those.

func (b *Block) updateTable(u Update) error {
	operation := b.tableOperation(u)
	if operation == nil {
		return ErrInvalid
	}
	if b.Type != Table {
		return ErrWrongType
	}
	if err := operation(); err != nil {
		return err
	}
	return b.table.checkSize()
}

// tableOperation returns what the update does to a table, or nil if it is not about tables.
func (b *Block) tableOperation(u Update) func() error {
	switch {
	case u.TableProperty != nil:
		return func() error { return b.setProperty(*u.TableProperty) }
	case u.InsertRow != nil:
		return func() error { return b.insertRow(u.InsertRow.Row) }
	case u.InsertColumn != nil:
		return func() error { return b.insertColumn(u.InsertColumn.Column) }
	case u.DeleteRows != nil:
		return func() error { return b.deleteRows(u.DeleteRows.Top, u.DeleteRows.Bottom) }
	case u.DeleteColumns != nil:
		return func() error { return b.deleteColumns(u.DeleteColumns.Left, u.DeleteColumns.Right) }
	case u.Merge != nil:
		return func() error { return b.merge(*u.Merge) }
	case u.Unmerge != nil:
		return func() error { return b.unmerge(*u.Unmerge) }
	}
	return nil
}

type propertyUpdate struct {
	Width        *int  `json:"column_width"`
	Column       int   `json:"column_index"`
	HeaderRow    *bool `json:"header_row"`
	HeaderColumn *bool `json:"header_column"`
}

func (b *Block) setProperty(update propertyUpdate) error {
	if update.HeaderRow != nil {
		b.table.HeaderRow = *update.HeaderRow
	}
	if update.HeaderColumn != nil {
		b.table.HeaderColumn = *update.HeaderColumn
	}
	switch {
	case update.Width == nil:
		return nil
	case *update.Width < minColumnWidth:
		return ErrInvalid
	case !isRange(update.Column, update.Column+1, b.table.Columns):
		return ErrColumnRange
	}
	b.table.Widths = b.table.widths()
	b.table.Widths[update.Column] = *update.Width
	return nil
}

func (b *Block) insertRow(at int) error {
	if at == AtEnd {
		at = b.table.Rows
	}
	if at < 0 || at > b.table.Rows {
		return ErrRowRange
	}
	b.spliceRows(splice{start: at, end: at, added: 1})
	return nil
}

func (b *Block) insertColumn(at int) error {
	if at == AtEnd {
		at = b.table.Columns
	}
	if at < 0 || at > b.table.Columns {
		return ErrColumnRange
	}
	b.spliceColumns(splice{start: at, end: at, added: 1})
	return nil
}

func (b *Block) deleteRows(start, end int) error {
	if !isRange(start, end, b.table.Rows) {
		return ErrRowRange
	}
	b.spliceRows(splice{start: start, end: end})
	return nil
}

func (b *Block) deleteColumns(start, end int) error {
	if !isRange(start, end, b.table.Columns) {
		return ErrColumnRange
	}
	b.spliceColumns(splice{start: start, end: end})
	return nil
}

// splice removes the rows or columns from start up to end, and adds so many empty ones in their place.
type splice struct{ start, end, added int }

func (s splice) growth() int { return s.added - (s.end - s.start) }

// move returns where the rows or columns from first up to end are after the splice. If it adds some among them, they grow.
func (s splice) move(first, end int) (int, int) {
	if first >= s.end {
		return first + s.growth(), end + s.growth()
	}
	if end <= s.start {
		return first, end
	}
	return min(first, s.start), max(end, s.end) + s.growth()
}

func (b *Block) spliceRows(s splice) {
	width := b.table.Columns
	b.Children = slices.Concat(b.Children[:s.start*width], emptyCells(s.added*width), b.Children[s.end*width:])
	b.table.Rows += s.growth()
	var merged []area
	for _, a := range b.table.merged {
		a.Top, a.Bottom = s.move(a.Top, a.Bottom)
		if a.Top < a.Bottom {
			merged = append(merged, a)
		}
	}
	b.table.merged = merged
}

func (b *Block) spliceColumns(s splice) {
	var cells []*Block
	for row := range slices.Chunk(b.Children, b.table.Columns) {
		cells = append(cells, slices.Concat(row[:s.start], emptyCells(s.added), row[s.end:])...)
	}
	b.Children = cells
	b.table.Widths = slices.Replace(b.table.widths(), s.start, s.end, slices.Repeat([]int{defaultColumnWidth}, s.added)...)
	b.table.Columns += s.growth()
	var merged []area
	for _, a := range b.table.merged {
		a.Left, a.Right = s.move(a.Left, a.Right)
		if a.Left < a.Right {
			merged = append(merged, a)
		}
	}
	b.table.merged = merged
}

// merge joins cells. An area that was merged before must lie wholly inside the new one, or wholly outside it.
func (b *Block) merge(joined area) error {
	if !isRange(joined.Top, joined.Bottom, b.table.Rows) {
		return ErrRowRange
	}
	if !isRange(joined.Left, joined.Right, b.table.Columns) {
		return ErrColumnRange
	}
	outside := slices.DeleteFunc(slices.Clone(b.table.merged), joined.contains)
	if slices.ContainsFunc(outside, joined.overlaps) {
		return ErrInvalid
	}
	b.table.merged = slices.Concat(outside, []area{joined})
	return nil
}

func (b *Block) unmerge(at position) error {
	cell := area{Top: at.Row, Bottom: at.Row + 1, Left: at.Column, Right: at.Column + 1}
	if !slices.ContainsFunc(b.table.merged, cell.overlaps) {
		return ErrInvalid
	}
	b.table.merged = slices.DeleteFunc(slices.Clone(b.table.merged), cell.overlaps)
	return nil
}
