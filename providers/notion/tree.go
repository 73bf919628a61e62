package notion

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// maxListings bounds the blocks with children in one page. Each costs a request.
const maxListings = 5000

var errTooLarge = &evidence.Problem{
	Cause:  evidence.TooLarge,
	Detail: fmt.Sprintf("over %d blocks, %d with children, or %d levels", document.MaxBlocks, maxListings, document.MaxDepth),
}

// block is one block of a page, with all that stands in it.
type block struct {
	header
	Type        string `json:"type"`
	HasChildren bool   `json:"has_children"`
	content     content

	children []*block
	// unread says why its children are not known, if they are not.
	unread *evidence.Problem
}

// content is what stands under the key that a block's type names. Each type has only some of these members.
type content struct {
	RichText   richText `json:"rich_text"`
	Caption    richText
	Cells      []richText
	Checked    bool
	Language   string
	Expression string
	// Title is a string for a subpage, and rich text for meeting notes.
	Title json.RawMessage
	// URL is that of a bookmark or an embedded page. A file's is under File if it was uploaded, and otherwise under External.
	URL            string
	File, External struct{ URL string }
	// Page and Database are what a link to a page leads to.
	Page     id `json:"page_id"`
	Database id `json:"database_id"`
	// SyncedFrom names the original, in a copy of a synced block.
	SyncedFrom struct {
		Block id `json:"block_id"`
	} `json:"synced_from"`
}

// UnmarshalJSON reads a block. One whose content has a shape that is not known here counts as unsupported.
func (b *block) UnmarshalJSON(data []byte) error {
	type members block // without this method
	if err := json.Unmarshal(data, (*members)(b)); err != nil {
		return err
	}
	if _, value := typeAndValue(data); json.Unmarshal(value, &b.content) != nil {
		b.Type, b.content = "unsupported", content{}
	}
	return nil
}

// holder returns the block whose children this one shows, or "" if it shows none that are part of the page.
func (b *block) holder() id {
	switch {
	case b.content.SyncedFrom.Block != "":
		return b.content.SyncedFrom.Block
	case !b.HasChildren, b.isOwnObject(), b.Type == "unsupported":
		return ""
	}
	return b.ID
}

// isOwnObject reports whether the block stands for a subpage or a database. Its children and its times are then that object's.
func (b *block) isOwnObject() bool { return b.Type == "child_page" || b.Type == "child_database" }

// walk visits the block and all within it, in reading order.
func (b *block) walk(visit func(*block)) {
	visit(b)
	for _, child := range b.children {
		child.walk(visit)
	}
}

// treeReader reads the blocks of one page.
//
// The API lists one level at a time. A block's children are asked for as soon as an answer names the block, while the rest
// of its level is still being listed. So a page takes as many round trips as its longest chain of answers, and no more.
type treeReader struct {
	client           *client
	group            *errgroup.Group
	listings, blocks atomic.Int64
}

// tree returns a block that holds all of a page. It fails if a part could not be read for a reason that says nothing about that part.
func (c *client) tree(ctx context.Context, page id) (*block, error) {
	group, ctx := errgroup.WithContext(ctx)
	reader, root := &treeReader{client: c, group: group}, &block{}
	group.Go(func() error { return reader.list(ctx, root, []id{page}) })
	return root, group.Wait()
}

// list reads a block's children, and starts the reads of theirs. The path holds the ids from the page down to the one to list.
func (r *treeReader) list(ctx context.Context, parent *block, path []id) (err error) {
	if r.listings.Add(1) > maxListings || len(path) > document.MaxDepth {
		return errTooLarge
	}
	address := place{collection: blocks, id: path[len(path)-1]}.path() + "/children"
	parent.children, err = rest.List(document.MaxBlocks, func(cursor string) (rest.Page[*block], error) {
		page, err := getPage[*block](ctx, r.client, address, cursor)
		if err != nil {
			return page, err
		}
		if r.blocks.Add(int64(len(page.Items))) > document.MaxBlocks {
			return page, errTooLarge
		}
		page.Items = slices.DeleteFunc(page.Items, func(b *block) bool { return b == nil || b.isTrashed() })
		for _, child := range page.Items {
			r.descend(ctx, child, path)
		}
		return page, nil
	})
	return err
}

// descend starts the read of what a block holds, if anything.
func (r *treeReader) descend(ctx context.Context, b *block, path []id) {
	holder := b.holder()
	if holder == "" || slices.Contains(path, holder) { // a synced block may hold a copy of itself
		return
	}
	r.group.Go(func() error {
		err := r.list(ctx, b, append(slices.Clip(path), holder))
		if !isOutOfSight(err) {
			return err
		}
		b.children, b.unread = nil, evidence.Failed[block](err).Problem
		return nil
	})
}
