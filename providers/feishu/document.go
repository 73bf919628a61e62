package feishu

import (
	"context"
	"slices"
	"strconv"

	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const (
	blocksPerPage = 500
	// maxRestarts is how often a listing starts over because the document was edited meanwhile.
	maxRestarts = 3
)

// document reads all of a document at one revision, which is still the latest when a long listing ends.
func (c *client) document(ctx context.Context, id string) (evidence.Snapshot, error) {
	head, err := c.head(ctx, id)
	if err != nil {
		return evidence.Snapshot{}, err
	}
	for range maxRestarts + 1 {
		blocks, pages, listErr := c.blocks(ctx, id, head.revision)
		if !couldBeOvertaken(pages, listErr) {
			return c.snapshot(ctx, head, blocks, listErr)
		}
		latest, err := c.head(ctx, id)
		if err != nil {
			return evidence.Snapshot{}, err
		}
		if latest.revision == head.revision {
			return c.snapshot(ctx, head, blocks, listErr)
		}
		head = latest
	}
	return evidence.Snapshot{}, &evidence.Problem{Cause: evidence.Changing}
}

// couldBeOvertaken reports whether an edit may have come after a listing began.
// Once somebody edits, a viewer is refused the old revision, and an editor is served it.
func couldBeOvertaken(pages int, err error) bool {
	if err == nil {
		return pages > 1
	}
	return slices.Contains([]evidence.Cause{evidence.Denied, evidence.Changing, evidence.NotFound}, evidence.CauseOf(err))
}

// documentAt reads an earlier revision, which takes the right to edit. Its title is not known.
func (c *client) documentAt(ctx context.Context, id, revision string) (evidence.Snapshot, error) {
	blocks, _, err := c.blocks(ctx, id, revision)
	if evidence.CauseOf(err) == evidence.Changing {
		err = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the service no longer keeps revision " + revision}
	}
	return c.snapshot(ctx, documentHead{id: id, revision: revision}, blocks, err)
}

// documentHead is what the service says of a document without listing it.
type documentHead struct{ id, title, revision string }

func (c *client) head(ctx context.Context, id string) (documentHead, error) {
	answer, err := larkdocx.New(c.sdk).Document.Get(ctx, larkdocx.NewGetDocumentReqBuilder().DocumentId(id).Build())
	if err != nil {
		return documentHead{}, err
	}
	head := answer.Data.Document
	return documentHead{id: id, title: value(head.Title), revision: strconv.Itoa(value(head.RevisionId))}, nil
}

func (c *client) blocks(ctx context.Context, id, revision string) (blocks []*larkdocx.Block, pages int, err error) {
	return listAndCount[larkdocx.Block](ctx, c, listing{
		path: "docx/v1/documents/:document/blocks", ids: []string{id}, query: query{"document_revision_id": revision}, pageSize: blocksPerPage,
	})
}

// snapshot turns the outcome of a listing into a document, and reads what the listing only refers to.
func (c *client) snapshot(ctx context.Context, head documentHead, blocks []*larkdocx.Block, listErr error) (evidence.Snapshot, error) {
	if evidence.CauseOf(listErr) == evidence.NotFound {
		return evidence.Snapshot{}, inconsistent("the document exists, but its blocks do not")
	}
	if listErr != nil {
		return evidence.Snapshot{}, listErr
	}
	embeds := c.readEmbedded(ctx, blocks)
	t := newTree(blocks, embeds)
	flat, err := t.flatten(head.id)
	if err != nil {
		return evidence.Snapshot{}, err
	}
	content := document.Document{Title: head.title, Blocks: flat}
	return evidence.Snapshot{Document: content, Revision: head.revision, Unread: t.unread, Embeds: len(embeds) > 0}, nil
}
