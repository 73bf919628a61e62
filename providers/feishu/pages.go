package feishu

import (
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Bounds on one listing.
const (
	maxPages      = 1000
	maxEmptyPages = 10 // in a row
	maxItems      = document.MaxBlocks
)

// page is one answer of a listing.
type page[T any] struct {
	items []T
	more  *bool
	next  *string
}

// list reads every page. With an error it returns the items that were read before it.
// The SDK's iterators are no use: they ignore has_more, and stop silently or loop.
func list[T any](read func(token string) (page[*T], error)) ([]*T, error) {
	var items []*T
	seen := map[string]bool{"": true}
	for token, empty := "", 0; ; {
		p, err := read(token)
		if err != nil {
			return items, err
		}
		for _, item := range p.items {
			if item != nil {
				items = append(items, item)
			}
		}
		if empty++; len(p.items) > 0 {
			empty = 0
		}
		switch token = value(p.next); {
		case p.more == nil && len(p.items) == 0:
			return items, inconsistent("a page has neither items nor has_more")
		case !value(p.more) && (p.more != nil || token == ""):
			return items, nil
		case seen[token] || empty > maxEmptyPages:
			return items, inconsistent("the listing does not advance")
		case len(seen) >= maxPages || len(items) > maxItems:
			return items, &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("more than %d pages or %d items", maxPages, maxItems)}
		}
		seen[token] = true
	}
}

// from asks for the page that token names. The first page has none, and an empty one is an error to some APIs.
func from[B interface{ PageToken(string) B }](token string, request B) B {
	if token == "" {
		return request
	}
	return request.PageToken(token)
}

func convert[T, U any](items []*T, to func(*T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}
