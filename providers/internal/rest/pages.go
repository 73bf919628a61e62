package rest

import (
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Bounds on one listing.
const (
	maxPages      = 1000
	maxEmptyPages = 10 // in a row
)

// Page is one answer of a listing.
type Page[T any] struct {
	Items []T
	// Next is the cursor of the next page: a token, an offset or an address.
	Next string
	// More is the service's own word on whether a page follows, and counts for more than Next. It is nil if the answer did not say.
	// For a service that never says, set it from the cursor: an empty page that says nothing is taken for a damaged one.
	More *bool
}

var (
	errSaysNothing = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "a page has neither items nor has_more"}
	errStuck       = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "the listing does not advance"}
)

// List reads every page of a listing. It calls read with "" for the first page, and then with each page's cursor.
// It asks for no further page once it holds more than maxItems.
//
// Only a nil error says that the list is whole. With an error, List returns the items that it had read by then.
func List[T any](maxItems int, read func(cursor string) (Page[T], error)) ([]T, error) {
	var items []T
	asked := map[string]bool{}
	cursor, emptyPages := "", 0
	for {
		asked[cursor] = true
		page, err := read(cursor)
		if err != nil {
			return items, err
		}
		items = append(items, page.Items...)
		emptyPages++
		if len(page.Items) > 0 {
			emptyPages = 0
		}

		switch {
		case page.More == nil && len(page.Items) == 0:
			return items, errSaysNothing
		case page.isLast():
			return items, nil
		case asked[page.Next] || emptyPages > maxEmptyPages:
			return items, errStuck
		case len(asked) >= maxPages || len(items) > maxItems:
			return items, &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("more than %d pages or %d items", maxPages, maxItems)}
		}
		cursor = page.Next
	}
}

func (p Page[T]) isLast() bool {
	if p.More == nil {
		return p.Next == ""
	}
	return !*p.More
}
