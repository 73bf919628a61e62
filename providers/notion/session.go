package notion

import (
	"context"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// session is the provider for one round of reads.
type session struct {
	*Provider
	objects memo.Memory[place, object]
	// bodies holds the pages that were read, by id. It is not used in a batch, whose pages would not all fit in memory.
	bodies  memo.Memory[id, body]
	isBatch bool
	// lastEdits holds, by a page's id, the header of its block that was edited last. It serves a later read that spares the body.
	lastEdits sync.Map
	children  memo.Memory[string, []evidence.Entry]
	// selves and users each hold one answer: who reads, and all members.
	selves memo.Memory[struct{}, user]
	users  memo.Memory[struct{}, []user]
}

var errPartial = &evidence.Problem{Cause: evidence.Denied, Detail: "the answer holds only an id"}

// object reads one object.
func (s *session) object(ctx context.Context, at place) (object, error) {
	return s.objects.Ask(at, func() (object, error) {
		found, err := get[object](ctx, s.client(), at.path(), nil)
		if err == nil && found.Created.IsZero() {
			return found, errPartial
		}
		return found, err
	})
}

// liveObject reads an object that is not in the trash, neither by itself nor with something above it.
// The answer for a page may not show that its parent was trashed, so the parents are read as far up as they are shared.
func (s *session) liveObject(ctx context.Context, at place) (object, error) {
	found, err := s.object(ctx, at)
	if err != nil {
		return found, err
	}
	above := found
	for range document.MaxDepth {
		if above.isTrashed() {
			return found, errInTrash
		}
		if above.Parent.place() == (place{}) {
			break
		}
		above, err = s.object(ctx, above.Parent.place())
		if isOutOfSight(err) || evidence.CauseOf(err) == evidence.Denied {
			break
		}
		if err != nil {
			return found, err
		}
	}
	return found, nil
}

// container returns the page or the database that an object stands in, through any blocks between them.
// It is nowhere for an object at the top of the workspace.
func (s *session) container(ctx context.Context, of parent) (place, error) {
	for range document.MaxDepth {
		at := of.place()
		if at.collection != blocks {
			return at, nil
		}
		above, err := s.object(ctx, at)
		if err != nil {
			return place{}, err
		}
		of = above.Parent
	}
	return place{}, errTooLarge
}

// locate returns the page or the database that an id names. For a block, which tools name to edit it, that is the block's page.
func (s *session) locate(ctx context.Context, named id) (place, error) {
	page, database := place{collection: pages, id: named}, place{collection: databases, id: named}
	_, notPage := s.object(ctx, page)
	if !isOutOfSight(notPage) {
		return page, notPage
	}
	if evidence.CauseOf(notPage) == evidence.Refused { // as it is when the id is that of another kind of object
		if _, err := s.object(ctx, database); !isOutOfSight(err) {
			return database, err
		}
	}
	block, err := s.object(ctx, place{collection: blocks, id: named})
	switch {
	case isOutOfSight(err), block.Type == "child_page":
		return place{}, notPage
	case err != nil:
		return place{}, err
	case block.Type == "child_database":
		return database, nil
	}
	return s.container(ctx, block.Parent)
}

// ParentLink implements [providers.ParentFinder]. A row of a database has no page above it.
func (s *session) ParentLink(ctx context.Context, read *evidence.Document) (string, error) {
	page, err := s.object(ctx, place{collection: pages, id: id(read.ID)})
	if err != nil {
		return "", err
	}
	above, err := s.container(ctx, page.Parent)
	if err != nil || above.collection != pages {
		return "", err
	}
	return above.id.link(), nil
}

// Resolve implements [providers.Resolver]. It serves links, and the id in a link is its page's own.
func (*session) Resolve(_ context.Context, page evidence.Ref) (evidence.Ref, error) {
	return evidence.Ref{Provider: Name, Kind: evidence.KindDocument, ID: page.ID}, nil
}
