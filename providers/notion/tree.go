package notion

import (
	"context"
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
	parent.children, err = rest.List(document.MaxBlocks, func(cursor string) (rest.Page[*block], error) {
		page, err := r.client.children(ctx, path[len(path)-1], cursor)
		if err != nil {
			return page, err
		}
		if r.blocks.Add(int64(len(page.Items))) > document.MaxBlocks {
			return page, errTooLarge
		}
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
