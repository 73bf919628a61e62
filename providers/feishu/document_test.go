package feishu

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// sampleListing has the oddities of real ones: split runs, an encoded link, stray payload keys, and children where few expect them.
const sampleListing = `[
{"block_id":"root","block_type":1,"children":["h","item","table","odd","base","leaf","image"]},
{"block_id":"h","block_type":4,"divider":{},"heading2":{"elements":[{"text_run":{"content":"Pl"}},{"text_run":{"content":"an"}}]}},
{"block_id":"item","block_type":17,"children":["quote"],"todo":{"style":{"done":true},"elements":[
  {"text_run":{"content":"see","text_element_style":{"link":{"url":"https%3A%2F%2Fa.org%2F%3Fq%3Da%2Bb"}}}},
  {"mention_user":{"user_id":"ou_1"}},{"equation":{"content":"x"}}]}},
{"block_id":"quote","block_type":34,"children":["q"]},
{"block_id":"q","block_type":2,"text":{"elements":[{"text_run":{"content":"old","text_element_style":{"strikethrough":true}}}]}},
{"block_id":"table","block_type":31,"children":["c1","c2"],"table":{"property":{"column_size":1}}},
{"block_id":"c1","block_type":32,"children":["a","b"]},
{"block_id":"a","block_type":2,"text":{"elements":[{"text_run":{"content":"a"}}]}},
{"block_id":"b","block_type":27,"image":{"token":"img"}},
{"block_id":"c2","block_type":32},
{"block_id":"odd","block_type":999,"children":["code"]},
{"block_id":"code","block_type":14,"code":{"elements":[{"text_run":{"content":"a\n"}},{"text_run":{"content":"  b"}}]}},
{"block_id":"base","block_type":18},
{"block_id":"leaf","block_type":777},
{"block_id":"image","block_type":27,"image":{"token":""}}]`

func flatten(source string) ([]document.Block, error) {
	var blocks []*larkdocx.Block
	if err := json.Unmarshal([]byte(source), &blocks); err != nil {
		return nil, err
	}
	return newTree(slices.DeleteFunc(blocks, func(b *larkdocx.Block) bool { return b == nil }), nil).flatten("root")
}

func TestFlatten(t *testing.T) {
	got, err := flatten(sampleListing)
	want := []document.Block{
		{Kind: document.Heading, Level: 2, Text: document.Plain("Plan")},
		{Kind: document.Todo, Done: true, Text: document.Text{
			{Text: "see", Link: "https://a.org/?q=a+b"},
			{Kind: document.UserMention, Link: "ou_1"},
			{Kind: document.Formula, Text: "x"},
		}},
		{Kind: document.Paragraph, Depth: 1, Wrapper: document.Quote, Text: document.Text{{Text: "old", Struck: true}}},
		{Kind: document.Table, Rows: [][]document.Text{{{{Text: "a"}, {Text: "\n"}, {Kind: document.Picture, Link: "img"}}}, {nil}}},
		{Kind: document.Code, Text: document.Plain("a\n  b")},
		{Kind: document.Embed, Object: document.Base},
		{Kind: document.Embed, Object: document.Unknown},
		{Kind: document.Image},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	_, err = flatten(strings.Replace(sampleListing, `"block_id":"q"`, `"block_id":"gone"`, 1))
	if evidence.CauseOf(err) != evidence.Inconsistent {
		t.Errorf("a child that is not listed gives %v", err)
	}
}

// pageOf returns an answer of a listing.
func pageOf(items string, more bool, token string) string {
	return fmt.Sprintf(`{"code":0,"data":{"items":[%s],"has_more":%t,"page_token":%q}}`, items, more, token)
}

// readListing reads a document whose nth page of blocks is what page returns.
func readListing(t *testing.T, page func(n string) string) (err error) {
	synctest.Test(t, func(t *testing.T) {
		count := 0
		client, _ := serve(func(r *http.Request) (int, string) {
			if !strings.HasSuffix(r.URL.Path, "/blocks") {
				return http.StatusOK, headAnswer
			}
			count++
			return http.StatusOK, page(strconv.Itoa(count))
		})
		_, err = client.document(t.Context(), docID)
	})
	return err
}

func TestListingsThatDoNotEnd(t *testing.T) {
	const root = `{"block_id":"` + docID + `","block_type":1}`
	block := func(id string) string { return `{"block_id":"` + id + `"}` }
	for name, test := range map[string]struct {
		page func(n string) string
		want evidence.Cause
	}{
		"a blank last token": {page: func(string) string { return pageOf(root, false, "") }},
		"a page of nothing":  {page: func(string) string { return `{"code":0,"data":{}}` }, want: evidence.Inconsistent},
		"more, but no token": {page: func(string) string { return pageOf(root, true, "") }, want: evidence.Inconsistent},
		"one token":          {page: func(n string) string { return pageOf(block(n), true, "p") }, want: evidence.Inconsistent},
		"empty pages":        {page: func(n string) string { return pageOf("", true, n) }, want: evidence.Inconsistent},
		"the same page":      {page: func(n string) string { return pageOf(root, true, n) }, want: evidence.Inconsistent},
		"ever new blocks":    {page: func(n string) string { return pageOf(block(n), true, n) }, want: evidence.TooLarge},
	} {
		if err := readListing(t, test.page); evidence.CauseOf(err) != test.want {
			t.Errorf("%s: %v, want %q", name, err, test.want)
		}
	}
}

func TestAnEditBetweenPagesStartsOver(t *testing.T) {
	const root = `{"block_id":"` + docID + `","block_type":1,"children":["a"]}`
	const paragraph = `{"block_id":"a","block_type":2,"text":{"elements":[{"text_run":{"content":%q}}]}}`
	synctest.Test(t, func(t *testing.T) {
		revision := 1
		client, _ := serve(func(r *http.Request) (int, string) {
			if !strings.HasSuffix(r.URL.Path, "/blocks") {
				return http.StatusOK, fmt.Sprintf(`{"code":0,"data":{"document":{"revision_id":%d}}}`, revision)
			}
			query := r.URL.Query()
			if !query.Has("page_token") {
				return http.StatusOK, pageOf(root, true, "p")
			}
			// The edit comes before the second page, whose text is the revision that was asked for.
			revision = 2
			return http.StatusOK, pageOf(fmt.Sprintf(paragraph, query.Get("document_revision_id")), false, "")
		})
		snapshot, err := client.document(t.Context(), docID)
		if err != nil || snapshot.Revision != "2" || snapshot.Blocks[0].String() != "2" {
			t.Errorf("got %+v, %v", snapshot, err)
		}
	})
}

func FuzzFlatten(f *testing.F) {
	f.Add(sampleListing)
	f.Fuzz(func(t *testing.T, source string) {
		blocks, _ := flatten(source)
		for _, block := range blocks {
			if block.Kind == "" {
				t.Errorf("a block has no kind: %+v", block)
			}
		}
	})
}

func TestNothingIsNotAnEmptyList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := serve(always(http.StatusOK, `{"code":0,"data":{"valueRange":{}}}`))
		if _, err := client.history(t.Context(), "oc_team", time.Now(), time.Time{}); err == nil {
			t.Error("a chat was taken to have no messages")
		}
		if _, err := client.sheet(t.Context(), "book", "sheet"); err == nil {
			t.Error("a sheet was taken to have no cells")
		}
	})
}
