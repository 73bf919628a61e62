package rest_test

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

type page = rest.Page[string]

func TestList(t *testing.T) {
	more, last := new(true), new(false)
	a, b := []string{"a"}, []string{"b"}
	for name, test := range map[string]struct {
		pages map[string]page // by cursor; any other cursor meets an outage
		want  string
		cause evidence.Cause
	}{
		"an empty list":        {pages: map[string]page{"": {More: last}}},
		"by has_more":          {pages: map[string]page{"": {Items: a, Next: "2", More: more}, "2": {Items: b, More: last}}, want: "ab"},
		"by cursor alone":      {pages: map[string]page{"": {Items: a, Next: "2"}, "2": {Items: b}}, want: "ab"},
		"a cursor on the last": {pages: map[string]page{"": {Items: a, Next: "2", More: last}}, want: "a"},
		"an empty page":        {pages: map[string]page{"": {Next: "2", More: more}, "2": {Items: b, More: last}}, want: "b"},
		"an outage midway":     {pages: map[string]page{"": {Items: a, Next: "2"}}, want: "a", cause: evidence.Outage},
		"a page says nothing":  {pages: map[string]page{"": {Items: a, Next: "2"}, "2": {}}, want: "a", cause: evidence.Inconsistent},
		"more, but no cursor":  {pages: map[string]page{"": {Items: a, More: more}}, want: "a", cause: evidence.Inconsistent},
		"a cursor comes again": {
			pages: map[string]page{"": {Items: a, Next: "2"}, "2": {Items: b, Next: "2"}}, want: "ab", cause: evidence.Inconsistent,
		},
	} {
		t.Run(name, func(t *testing.T) {
			items, err := rest.List(100, func(cursor string) (page, error) {
				if found, ok := test.pages[cursor]; ok {
					return found, nil
				}
				return page{}, &evidence.Problem{Cause: evidence.Outage}
			})
			wantCause(t, err, test.cause)
			if got := strings.Join(items, ""); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestEndlessListEnds(t *testing.T) {
	for name, test := range map[string]struct {
		pageSize, maxItems, reads int
		cause                     evidence.Cause
	}{
		"empty pages":    {pageSize: 0, maxItems: 100, reads: 11, cause: evidence.Inconsistent},
		"too many items": {pageSize: 50, maxItems: 100, reads: 3, cause: evidence.TooLarge},
		"too many pages": {pageSize: 1, maxItems: 5000, reads: 1000, cause: evidence.TooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			reads := 0
			_, err := rest.List(test.maxItems, func(cursor string) (page, error) {
				reads++
				return page{Items: make([]string, test.pageSize), Next: cursor + "+", More: new(true)}, nil
			})
			wantCause(t, err, test.cause)
			if reads != test.reads {
				t.Errorf("%d pages were read, want %d", reads, test.reads)
			}
		})
	}
}
