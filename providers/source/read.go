package source

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// maxPages bounds a listing whose pages are nearly empty.
const maxPages = 5000

// ReadRecords reads what a source answers at a path, and the pages that follow.
func (p *Provider) ReadRecords(ctx context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	name, path, _ := strings.Cut(ref.ID, ":/")
	connect := p.sources[name]
	if connect == nil {
		return evidence.Records{}, &evidence.Problem{Cause: evidence.NoCredentials, Settings: "sources." + name}
	}
	s, err := connect()
	if err != nil {
		return evidence.Records{}, err
	}
	first, err := s.address(path)
	if err != nil {
		return evidence.Records{}, err
	}
	read, err := s.list(ctx, first, want.At)
	read.ID, read.Title = ref.ID, ref.ID
	return read, err
}

// address puts a path under the source's URL.
// An empty segment is refused like a dot, since it is what an empty value leaves, and "/orders/" would name all orders.
func (s *source) address(pathAndQuery string) (*url.URL, error) {
	relative, err := url.Parse("/./" + pathAndQuery)
	if err != nil {
		return nil, &evidence.Problem{Cause: evidence.Refused, Detail: "the path cannot be read as one"}
	}
	segments := strings.FieldsFunc(strings.TrimPrefix(relative.Path, "/./"), func(r rune) bool { return r == '/' || r == '\\' })
	isDots := func(segment string) bool {
		name, _, _ := strings.Cut(segment, ";") // some servers read "..;" as ".."
		return name == "." || name == ".."
	}
	if slices.ContainsFunc(segments, isDots) || strings.Contains(relative.EscapedPath(), "//") {
		return nil, &evidence.Problem{Cause: evidence.Refused, Detail: "a part of the path is empty, . or .."}
	}
	address := s.base.JoinPath(relative.EscapedPath())
	address.RawQuery = escapeQuery(relative.RawQuery)
	return address, nil
}

// needsEscape matches what people type in a query and a request cannot hold.
var needsEscape = regexp.MustCompile(`[^!-~]+`)

func escapeQuery(query string) string { return needsEscape.ReplaceAllStringFunc(query, url.PathEscape) }

func (s *source) list(ctx context.Context, address *url.URL, at string) (evidence.Records, error) {
	var rows records.JSONRows
	size, seen := 0, map[string]bool{}
	for {
		seen[address.String()] = true
		answer, err := s.get(ctx, address)
		if evidence.CauseOf(err) == evidence.NotFound && len(seen) > 1 {
			err = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "a later page was not found"}
		}
		if err != nil {
			return evidence.Records{}, err
		}
		text := strings.TrimPrefix(string(answer.Body), "\ufeff")
		size += len(text)
		if err := addPage(&rows, text, at, size > records.MaxBytes || len(seen) > maxPages); err != nil {
			return evidence.Records{}, err
		}
		next, hasNext := nextPage(answer)
		if !hasNext && !saysThereIsMore(text, at) {
			return evidence.Records{Table: rows.Table()}, nil
		}
		if !s.holds(next) || seen[next.String()] {
			return evidence.Records{Table: rows.Table(), Hidden: &evidence.Problem{Cause: evidence.Partial}}, nil
		}
		address = next
	}
}

func (s *source) get(ctx context.Context, address *url.URL) (rest.Answer, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return rest.Answer{}, err
	}
	return s.client.Send(request)
}

func addPage(rows *records.JSONRows, text, at string, isTooLong bool) error {
	if isTooLong {
		return &evidence.Problem{Cause: evidence.TooLarge}
	}
	switch err := rows.Add(text, at); {
	case errors.Is(err, records.ErrTooLarge):
		return &evidence.Problem{Cause: evidence.TooLarge, Detail: err.Error()}
	case err != nil:
		return &evidence.Problem{Cause: evidence.Malformed, Detail: err.Error()}
	}
	return nil
}

// holds reports whether an address, which may be nil, is under the source's URL. The client checks each request as well.
func (s *source) holds(address *url.URL) bool {
	if address == nil || address.Scheme != s.base.Scheme || !strings.EqualFold(address.Host, s.base.Host) {
		return false
	}
	return strings.HasPrefix(address.Path+"/", strings.TrimSuffix(s.base.Path, "/")+"/")
}

// linkToNext matches one link of a Link header whose relations include "next".
var linkToNext = regexp.MustCompile(`(?i)<([^>]*)>[^<]*;\s*rel\s*=\s*(?:next\b|"(?:[^"]* )?next[" ])`)

// nextPage returns the page that the Link header names. It is nil if the header names one that is no address.
func nextPage(answer rest.Answer) (next *url.URL, hasNext bool) {
	found := linkToNext.FindStringSubmatch(strings.Join(answer.Header.Values("Link"), ","))
	if found == nil {
		return nil, false
	}
	next, _ = answer.Request.URL.Parse(found[1])
	return next, true
}

// moreKeys are the keys by which APIs say that a listing goes on: a flag that is true, or a cursor that is not empty.
var moreKeys = []string{
	"has_more", "hasMore", "has_next", "hasNextPage", "incomplete_results", "next", "next_page", "nextPage",
	"next_cursor", "nextCursor", "next_page_token", "nextPageToken", "@odata.nextLink",
}

// saysThereIsMore looks beside the rows, in each object that they stand in, and in the usual objects about paging.
func saysThereIsMore(text, at string) bool {
	holder := gjson.Parse(text)
	if at == "" {
		return holder.Get("has_more").Bool()
	}
	for key := range strings.SplitSeq(at, ".") {
		for _, about := range []string{"@this", "meta", "links", "paging", "pagination", "pageInfo", "response_metadata"} {
			if namesMore(holder.Get(about)) {
				return true
			}
		}
		holder = holder.Get(gjson.Escape(key))
	}
	return false
}

// namesMore lets an explicit has_more decide, since some APIs give a cursor on the last page too.
func namesMore(object gjson.Result) bool {
	values := object.Map()
	for _, key := range moreKeys {
		value := values[key]
		if value.IsBool() {
			return value.Bool()
		}
		if value.Str != "" || value.Num > 0 {
			return true
		}
	}
	return false
}
