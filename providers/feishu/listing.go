package feishu

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// listing is a read whose answer comes in pages. Its path and ids are as for [client.get].
type listing struct {
	path     string
	ids      []string
	query    query
	pageSize int
}

// page is one answer of a listing. Each API has its own name for the items, and for the next page's token.
type page[T any] struct {
	Items         []*T   `json:"items"`
	Files         []*T   `json:"files"`
	Members       []*T   `json:"members"`
	MemberList    []*T   `json:"memberlist"`
	HasMore       *bool  `json:"has_more"`
	PageToken     string `json:"page_token"`
	NextPageToken string `json:"next_page_token"`
	// IsCapped says that a security setting hides some of a chat's members.
	IsCapped bool `json:"trigger_security_conf_limit"`
}

// lacksList reports whether a page says that more follow, and has no list at all. A last page may leave out an empty one.
func (p page[T]) lacksList() bool {
	hasList := p.Items != nil || p.Files != nil || p.Members != nil || p.MemberList != nil
	return value(p.HasMore) && !hasList
}

// all returns the items, whichever name they came under.
func (p page[T]) all() []*T {
	return slices.DeleteFunc(slices.Concat(p.Items, p.Files, p.Members, p.MemberList), func(item *T) bool { return item == nil })
}

// list reads every page into one of the SDK's types. With an error it returns the items that were read before it.
// The SDK's own iterators are no use: they ignore has_more, and stop silently or loop.
func list[T any](ctx context.Context, c *client, l listing) ([]*T, error) {
	items, _, err := listAndCount[T](ctx, c, l)
	return items, err
}

// listAndCount is [list] that also returns how many pages there were.
func listAndCount[T any](ctx context.Context, c *client, l listing) (items []*T, pages int, err error) {
	var firstItems []*T // of each page, to notice one that comes again under a new token
	isCapped := false
	items, err = rest.List(document.MaxBlocks, func(cursor string) (rest.Page[*T], error) {
		p, err := readPage[T](ctx, c, l, cursor)
		if err != nil {
			return rest.Page[*T]{}, err
		}
		pages++
		isCapped = isCapped || p.IsCapped
		found := p.all()
		if len(found) > 0 {
			if slices.ContainsFunc(firstItems, func(first *T) bool { return reflect.DeepEqual(first, found[0]) }) {
				return rest.Page[*T]{}, inconsistent("the listing repeats itself")
			}
			firstItems = append(firstItems, found[0])
		}
		return rest.Page[*T]{Items: found, Next: cmp.Or(p.PageToken, p.NextPageToken), More: p.HasMore}, nil
	})
	if err == nil && isCapped {
		err = &evidence.Problem{Cause: evidence.Denied, Detail: "a security setting caps the chat's member list"}
	}
	return items, pages, err
}

func readPage[T any](ctx context.Context, c *client, l listing, cursor string) (page[T], error) {
	parameters := query{"page_size": strconv.Itoa(l.pageSize), "page_token": cursor}
	maps.Copy(parameters, l.query)
	body, err := c.get(ctx, l.path, l.ids, parameters)
	if err != nil {
		return page[T]{}, err
	}
	var answer struct{ Data page[T] }
	if err := json.Unmarshal(body, &answer); err != nil {
		return page[T]{}, err
	}
	if answer.Data.lacksList() {
		return page[T]{}, inconsistent("a page that is not the last has no list")
	}
	return answer.Data, nil
}
