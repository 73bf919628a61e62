package feishu

import (
	"context"
	"strconv"
	"strings"
	"sync"

	larkcore "github.com/larksuite/oapi-sdk-go/v3/core"
	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	blocksPerPage = 500
	// maxRestarts is how often a listing starts over because the document was edited meanwhile.
	maxRestarts = 3
	// sheetColumns is where the service cuts a range that has no bounds.
	sheetColumns = 100
)

// Document reads all of a document at one revision, which is still the latest when a long listing ends.
func (c *Client) Document(ctx context.Context, id string) (evidence.Snapshot, error) {
	head, err := c.head(ctx, id)
	if err != nil {
		return evidence.Snapshot{}, err
	}
	for range maxRestarts + 1 {
		revision := *head.RevisionId
		listing, pages, listErr := c.blocks(ctx, id, revision)
		switch cause := evidence.CauseOf(listErr); {
		case listErr == nil && pages == 1:
			return c.snapshot(ctx, id, head, listing)
		case listErr != nil && cause != evidence.Denied && cause != evidence.Changing && cause != evidence.NotFound:
			return evidence.Snapshot{}, listErr
		}
		// Once somebody edits, a viewer is refused the old revision and an editor is served it.
		if head, err = c.head(ctx, id); err != nil {
			return evidence.Snapshot{}, err
		}
		switch {
		case *head.RevisionId != revision:
		case evidence.CauseOf(listErr) == evidence.NotFound:
			return evidence.Snapshot{}, inconsistent("the document exists, but its blocks do not")
		case listErr != nil:
			return evidence.Snapshot{}, listErr
		default:
			return c.snapshot(ctx, id, head, listing)
		}
	}
	return evidence.Snapshot{}, &evidence.Problem{Cause: evidence.Changing}
}

// Title reads only whether a document exists, and what it is called.
func (c *Client) Title(ctx context.Context, id string) (evidence.Meta, error) {
	head, err := c.head(ctx, id)
	return evidence.Meta{ID: id, Title: value(value(head).Title)}, err
}

func (c *Client) head(ctx context.Context, id string) (*larkdocx.Document, error) {
	answer, err := larkdocx.New(c.sdk).Document.Get(ctx, larkdocx.NewGetDocumentReqBuilder().DocumentId(id).Build())
	if err != nil {
		return nil, err
	}
	return answer.Data.Document, nil
}

func (c *Client) blocks(ctx context.Context, id string, revision int) (listing []*larkdocx.Block, pages int, err error) {
	starts := map[string]bool{}
	listing, err = list(func(token string) (p page[*larkdocx.Block], err error) {
		request := larkdocx.NewListDocumentBlockReqBuilder().DocumentId(id).DocumentRevisionId(revision).PageSize(blocksPerPage)
		answer, err := larkdocx.New(c.sdk).DocumentBlock.List(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		if pages++; len(answer.Data.Items) > 0 {
			start := value(value(answer.Data.Items[0]).BlockId)
			if starts[start] {
				return p, inconsistent("the listing repeats itself")
			}
			starts[start] = true
		}
		return page[*larkdocx.Block]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	return listing, pages, err
}

// snapshot reads what the listing only refers to, and flattens it all.
func (c *Client) snapshot(ctx context.Context, id string, head *larkdocx.Document, listing []*larkdocx.Block) (evidence.Snapshot, error) {
	referred := map[string]*evidence.Fact[[]document.Block]{}
	var reads sync.WaitGroup
	for _, block := range listing {
		if key := reference(block); key != "" && referred[key] == nil {
			fact := new(evidence.Fact[[]document.Block])
			referred[key] = fact
			reads.Go(func() { *fact = evidence.Of(c.readReference(ctx, block)) })
		}
	}
	reads.Wait()

	t := newTree(listing, referred)
	blocks, err := t.flatten(id)
	if err != nil {
		return evidence.Snapshot{}, err
	}
	return evidence.Snapshot{Document: document.Document{Title: value(head.Title), Blocks: blocks}, Revision: strconv.Itoa(*head.RevisionId), Unread: t.unread}, nil
}

// reference names the content that a sheet or synced block shows. It is empty for other blocks.
func reference(block *larkdocx.Block) string {
	switch value(block.BlockType) {
	case typeSheet:
		return value(value(block.Sheet).Token)
	case typeSyncedReference:
		return value(value(block.ReferenceSynced).SourceDocumentId) + "/" + value(value(block.ReferenceSynced).SourceBlockId)
	}
	return ""
}

func (c *Client) readReference(ctx context.Context, block *larkdocx.Block) ([]document.Block, error) {
	if value(block.BlockType) == typeSheet {
		spreadsheet, sheet, _ := strings.Cut(reference(block), "_")
		return c.Sheet(ctx, spreadsheet, sheet)
	}
	source, root, _ := strings.Cut(reference(block), "/")
	listing, err := list(func(token string) (p page[*larkdocx.Block], err error) {
		request := larkdocx.NewGetDocumentBlockChildrenReqBuilder().DocumentId(source).BlockId(root).WithDescendants(true).PageSize(blocksPerPage)
		answer, err := larkdocx.New(c.sdk).DocumentBlockChildren.Get(ctx, from(token, request).Build())
		if err != nil {
			return p, err
		}
		return page[*larkdocx.Block]{answer.Data.Items, answer.Data.HasMore, answer.Data.PageToken}, nil
	})
	if err != nil {
		return nil, err
	}
	return newTree(listing, nil).flatten(root)
}

// Sheet reads the values that one sheet of a spreadsheet shows, as a table.
func (c *Client) Sheet(ctx context.Context, spreadsheet, sheet string) ([]document.Block, error) {
	body, err := c.get(ctx, "sheets/v2/spreadsheets/:token/values/:range", larkcore.PathParams{"token": spreadsheet, "range": sheet},
		larkcore.QueryParams{"valueRenderOption": {"FormattedValue"}, "dateTimeRenderOption": {"FormattedString"}})
	if err != nil {
		return nil, err
	}
	table := document.Block{Kind: document.Table, Object: document.Sheet}
	for _, row := range gjson.GetBytes(body, "data.valueRange.values").Array() {
		var cells []document.Text
		for _, cell := range row.Array() {
			var text document.Text
			for _, segment := range cell.Array() { // a plain value is a list of one
				if segment.IsObject() {
					text = append(text, document.Span{Text: segment.Get("text").String(), Link: segment.Get("link").String()})
				} else {
					text = append(text, document.Span{Text: segment.String()})
				}
			}
			cells = append(cells, text)
		}
		if len(cells) >= sheetColumns && !cells[sheetColumns-1].IsBlank() {
			return nil, &evidence.Problem{Cause: evidence.TooLarge, Detail: "a sheet of 100 columns or more"}
		}
		table.Rows = append(table.Rows, cells)
	}
	return []document.Block{table}, nil
}
