package feishu

import (
	"context"
	"strings"

	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// sheetColumns is where the service cuts a range that has no bounds.
const sheetColumns = 100

// embedded holds the content of a document's sheets and synced blocks, by [embeddedKey].
type embedded = map[string]evidence.Fact[[]document.Block]

// embeddedKey names the content that a sheet or a synced block shows. It is empty for other blocks.
func embeddedKey(block *larkdocx.Block) string {
	switch value(block.BlockType) {
	case typeSheet:
		return value(value(block.Sheet).Token)
	case typeSyncedReference:
		source := value(block.ReferenceSynced)
		return value(source.SourceDocumentId) + "/" + value(source.SourceBlockId)
	}
	return ""
}

func (c *client) readEmbedded(ctx context.Context, blocks []*larkdocx.Block) (all embedded) {
	providers.ReadEach(&all, convert(blocks, embeddedKey), func(key string) ([]document.Block, error) {
		if source, root, isSynced := strings.Cut(key, "/"); isSynced {
			return c.syncedBlock(ctx, source, root)
		}
		spreadsheet, sheet, _ := strings.Cut(key, "_")
		return c.sheet(ctx, spreadsheet, sheet)
	})
	return all
}

func (c *client) syncedBlock(ctx context.Context, source, root string) ([]document.Block, error) {
	blocks, err := list[larkdocx.Block](ctx, c, listing{
		path: "docx/v1/documents/:document/blocks/:block/children", ids: []string{source, root},
		query: query{"with_descendants": "true"}, pageSize: blocksPerPage,
	})
	if err != nil {
		return nil, err
	}
	return newTree(blocks, nil).flatten(root)
}

// sheet reads the values that one sheet of a spreadsheet shows, as a table.
func (c *client) sheet(ctx context.Context, spreadsheet, sheet string) ([]document.Block, error) {
	body, err := c.get(ctx, "sheets/v2/spreadsheets/:token/values/:range", []string{spreadsheet, sheet},
		query{"valueRenderOption": "FormattedValue", "dateTimeRenderOption": "FormattedString"})
	if err != nil {
		return nil, err
	}
	table := document.Block{Kind: document.Table, Object: document.Sheet}
	for _, row := range gjson.GetBytes(body, "data.valueRange.values").Array() {
		cells := convert(row.Array(), readCell)
		if len(cells) >= sheetColumns && !cells[sheetColumns-1].IsBlank() {
			return nil, &evidence.Problem{Cause: evidence.TooLarge, Detail: "a sheet of 100 columns or more"}
		}
		table.Rows = append(table.Rows, cells)
	}
	return []document.Block{table}, nil
}

func readCell(cell gjson.Result) (text document.Text) {
	for _, segment := range cell.Array() { // a plain value is a list of one
		if segment.IsObject() {
			text = append(text, document.Span{Text: segment.Get("text").String(), Link: segment.Get("link").String()})
		} else {
			text = append(text, document.Span{Text: segment.String()})
		}
	}
	return text
}
