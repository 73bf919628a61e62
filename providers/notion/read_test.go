package notion

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

func (s *stub) read(t testing.TB, want providers.Want) evidence.Document {
	return s.session().Read(t.Context(), thePage.ref(), want)
}

func copyOf(original int) string {
	return leaf("synced_block", fmt.Sprintf(`{"synced_from":{"block_id":%q}}`, idOf(original).dashed()))
}

func TestBlocks(t *testing.T) {
	s := newStub()
	row := leaf("table_row", `{"cells":[`+rich("a")+`,[],`+rich("c")+`]}`)
	s.children(idOf(20), saying("paragraph", "shared"), copyOf(20))
	for _, c := range [][2]string{
		{s.holding(saying("heading_2", "H"), 10, saying("paragraph", "in")), "heading:H ¶ paragraph:in"},
		{s.holding(saying("numbered_list_item", "1"), 11, s.holding(saying("to_do", "2"), 12, saying("code", "3"))),
			"ordered:1 ¶ >todo:2 ¶ >>code:3"},
		{s.holding(saying("callout", "C"), 13, saying("quote", "Q")), "callout/paragraph:C ¶ quote/paragraph:Q"},
		{s.holding(leaf("table", `{}`), 14, row), "table:a |  | c"},
		{s.holding(leaf("column_list", `{}`), 15, s.holding(leaf("column", `{}`), 16, saying("toggle", "T"))), "paragraph:T"},
		{s.holding(leaf("meeting_notes", `{"title":`+rich("Sync")+`}`), 17, saying("paragraph", "N")), "paragraph:Sync ¶ paragraph:N"},
		{s.holding(leaf("child_page", `{"title":"Sub"}`), 18, saying("paragraph", "not here")), "embed:subpage"},
		{copyOf(20), "paragraph:shared"},
		{copyOf(21), "embed:synced block"},
		{leaf("bookmark", `{"url":"https://example.org/a","caption":`+rich("why")+`}`), "paragraph:https://example.org/a ¶ paragraph:why"},
		{leaf("equation", `{"expression":"x^2"}`), "paragraph:x^2"},
		{leaf("table_of_contents", `{}`) + "," + leaf("divider", `{}`) + "," + leaf("pdf", `{}`), "divider: ¶ embed:attachment"},
		{leaf("child_database", `{"title":"Rows"}`) + "," + leaf("hologram", `7`), "embed:base ¶ embed:unknown block"},
		{`{"in_trash":true,` + saying("paragraph", "gone")[1:] + ",null", ""},
	} {
		s.children(thePage, c[0])
		content := s.read(t, providers.Want{}).Content
		if got := outline(content.Value.Blocks); !content.Known() || got != c[1] {
			t.Errorf("got %q, want %q: %v", got, c[1], content.Problem)
		}
	}
}

func TestText(t *testing.T) {
	var items richText
	err := json.Unmarshal([]byte(strings.ReplaceAll(`[
		{"type":"text","plain_text":"old","annotations":{"strikethrough":true,"code":true}},
		{"type":"text","plain_text":"near","href":"/ID"},
		{"type":"mention","plain_text":"@Kim","mention":{"type":"user","user":{"id":"ID"}}},
		{"type":"mention","plain_text":"Plan","href":"https://www.notion.so/ID","mention":{"type":"page"}},
		{"type":"mention","plain_text":"x","mention":{"type":"date","date":{"start":"2027-03-01T09:00:00.000+08:00","end":null}}},
		{"type":"equation","plain_text":"x^2"}]`, "ID", string(thePage))), &items)
	want := document.Text{
		{Kind: document.InlineCode, Text: "old", Struck: true},
		{Text: "near", Link: thePage.link()},
		{Kind: document.UserMention, Link: string(thePage)},
		{Kind: document.DocMention, Text: "Plan", Link: thePage.link()},
		{Text: "2027-03-01"},
		{Kind: document.Formula, Text: "x^2"},
	}
	if diff := cmp.Diff(want, items.text()); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestWhatAReadShowsOfAPage(t *testing.T) {
	pagePath, parent := "pages/"+thePage.dashed(), idOf(2)
	underParent := fmt.Sprintf(`"parent":{"page_id":%q}`, parent)
	answer := func(path string, answers ...string) func(*stub) { return func(s *stub) { s.Answers[path] = answers } }
	for name, c := range map[string]struct {
		change func(*stub)
		want   string
	}{
		"missing or not shared": {change: answer(pagePath), want: "unseen"},
		"trashed":               {change: func(s *stub) { s.page(thePage, `"in_trash":true`) }, want: "absent"},
		"only archived":         {change: func(s *stub) { s.page(thePage, `"is_archived":true`) }, want: "present"},
		"its parent is trashed": {change: func(s *stub) { s.page(thePage, underParent); s.page(parent, `"archived":true`) }, want: "absent"},
		"its parent is hidden":  {change: func(s *stub) { s.page(thePage, underParent) }, want: "present"},
		"its parent is down": {want: "outage", change: func(s *stub) {
			s.page(thePage, underParent)
			s.Answers["pages/"+parent.dashed()] = []string{refusal(503, "service_unavailable")}
		}},
		"a nested listing is down": {want: "outage", change: func(s *stub) {
			s.children(thePage, s.holding(saying("toggle", "T"), 10))
			s.Answers[childrenPath(idOf(10))] = []string{refusal(500, "internal_server_error")}
		}},
		"a bad token":             {change: answer(pagePath, refusal(401, "unauthorized")), want: "credentials"},
		"no capability":           {change: answer(pagePath, refusal(403, "restricted_resource")), want: "no_scope"},
		"another server's 404":    {change: answer(pagePath, `{"status":404}`), want: "misconfigured"},
		"only an id":              {change: answer(pagePath, `{"object":"page","id":"1"}`), want: "denied"},
		"an error under HTTP 200": {change: answer(pagePath, `{"error":"no upstream"}`), want: "outage"},
		"a listing with no list":  {change: answer(childrenPath(thePage), `{"has_more":false}`), want: "outage"},
		"a block of only an id":   {change: answer(childrenPath(thePage), listingJSON("", `{"object":"block"}`)), want: "inconsistent"},
		"a listing that is none":  {change: answer(childrenPath(thePage), `{"results":[]}`), want: "inconsistent"},
		"throttled, then read": {want: "present",
			change: answer(childrenPath(thePage), refusal(429, "rate_limited"), refusal(529, "service_overload"), listingJSON(""))},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := newStub()
				c.change(s)
				if got := stateOf(s.read(t, providers.Want{}).Content); got != c.want {
					t.Errorf("the content is %s, want %s", got, c.want)
				}
			})
		})
	}
}

func TestAPageWithoutOneOfItsKeysIsUnreadable(t *testing.T) {
	for _, key := range []string{"id", "parent", "created_time", "last_edited_time", "in_trash", "properties", "public_url"} {
		synctest.Test(t, func(t *testing.T) {
			s := newStub()
			page := s.Answers["pages/"+thePage.dashed()]
			page[0] = strings.Replace(page[0], `"`+key+`"`, `"other"`, 1)
			if got := stateOf(s.read(t, providers.Want{}).Content); got != "outage" {
				t.Errorf("without %s the content is %s", key, got)
			}
		})
	}
}

func TestSettingsThatAllowNoRequest(t *testing.T) {
	for config, want := range map[Config]string{
		{}: tokenVariable,
		{Token: "secret", BaseURL: "http://notion.example.org"}: baseURLVariable,
		{Token: "secret", RequestsPerMinute: "many"}:            budgetVariable,
	} {
		s := newStub()
		config.Transport = s
		why := New(config).Read(t.Context(), thePage.ref(), providers.Want{}).Content.Why()
		if why.Settings != want || !why.IsInSetUp() || len(s.Asked) > 0 {
			t.Errorf("%v names %q after %d requests, want %s", why, why.Settings, len(s.Asked), want)
		}
	}
}

func TestTheTokenGoesOnlyToTheBaseURL(t *testing.T) {
	s := newStub()
	ref, _ := parse("https://other.notion.site/" + string(thePage))
	New(Config{Token: "secret", BaseURL: "http://127.0.0.1:1/v1/", Transport: s}).Read(t.Context(), ref, providers.Want{})
	if len(s.Asked) != 2 {
		t.Fatalf("%d requests, want the page and its blocks", len(s.Asked))
	}
	for _, request := range s.Asked {
		isSigned := request.Header.Get("Authorization") == "Bearer secret" && request.Header.Get("Notion-Version") == apiVersion
		if request.URL.Host != "127.0.0.1:1" || request.Method != http.MethodGet || !isSigned {
			t.Errorf("%s %s with %v", request.Method, request.URL, request.Header)
		}
	}
}

// nestedPage has two answers at the top. Each names so many items, and each item holds one that holds another.
func nestedPage(items int) *stub {
	s := newStub()
	var top []string
	for n := 100; n < 100+4*items; n += 2 {
		inner := s.holding(saying("bulleted_list_item", "inner"), n+1, saying("paragraph", "innermost"))
		top = append(top, s.holding(saying("bulleted_list_item", "outer"), n, inner))
	}
	s.Answers[childrenPath(thePage)] = []string{listingJSON("second", top[:items]...)}
	s.Answers[childrenPath(thePage)+"@second"] = []string{listingJSON("", top[items:]...)}
	return s
}

func TestAPageTakesItsLongestChainOfAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := nestedPage(20), time.Now()
		s.Latency = time.Second
		blocks := s.read(t, providers.Want{}).Content.Value.Blocks
		if took := time.Since(began); took != 4*time.Second || len(blocks) != 120 {
			t.Errorf("%d blocks in %v, want 120 in 4 round trips", len(blocks), took)
		}
	})
}

func TestALargePageWaitsForTheNextMinutesBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := nestedPage(50), time.Now()
		content := s.read(t, providers.Want{}).Content
		if took := time.Since(began); took < time.Minute || took > 70*time.Second || !content.Known() {
			t.Errorf("%d requests took %v: %v", len(s.Asked), took, content.Problem)
		}
	})
}

func TestRevisionFollowsOnlyWhatThePageSays(t *testing.T) {
	revision := func(words, signature string) string {
		s := newStub()
		s.children(thePage, saying("paragraph", words), leaf("image", `{"file":{"url":"https://example.org/a.png?`+signature+`"}}`))
		return s.read(t, providers.Want{}).Content.Value.Revision
	}
	if revision("a", "1") != revision("a", "2") || revision("a", "1") == revision("b", "1") {
		t.Error("the revision must change with the words, and not with a file's signature")
	}
}

func TestParentLink(t *testing.T) {
	above := idOf(2)
	for parent, want := range map[string]string{
		fmt.Sprintf(`{"page_id":%q}`, above):     above.link(),
		fmt.Sprintf(`{"database_id":%q}`, above): "",
		`{"workspace":true}`:                     "",
	} {
		s := newStub()
		s.page(thePage, `"parent":`+parent)
		got, err := s.session().ParentLink(t.Context(), &evidence.Document{ID: string(thePage)})
		if got != want || err != nil {
			t.Errorf("under %s: got %q, %v", parent, got, err)
		}
	}
}

func TestFactsAboutAPage(t *testing.T) {
	s, parent, toggle := newStub(), idOf(2), idOf(3)
	s.page(thePage, fmt.Sprintf(`"parent":{"block_id":%q},"last_edited_by":{"id":%q}`, toggle, idOf(7)))
	s.set(blocks, toggle, fmt.Sprintf(`"parent":{"page_id":%q}`, parent))
	s.children(thePage, fmt.Sprintf(`{"last_edited_time":"2027-01-04T10:00:00Z","last_edited_by":{"id":%q},"type":"divider"}`, idOf(8)))
	s.Answers["users/me"] = []string{fmt.Sprintf(`{"id":%q}`, idOf(7))}
	reader := evidence.Reader{Who: "kim@example.com", Can: evidence.View}

	d := s.read(t, providers.Want{Under: parent.ref(), Editor: true, Readers: []evidence.Reader{reader}, Exposure: new(evidence.Closed)})
	if d.Node.Value.Parent != string(parent) {
		t.Errorf("the parent is %+v", d.Node)
	}
	if d.Meta.Value.Modified.Format(time.TimeOnly) != "10:00:59" || !d.EditedByOther {
		t.Errorf("the last edit is %+v, want the block's", d.Meta.Value)
	}
	if access := d.AccessOf(reader); access.Granted() || access.Denied() || !d.Exposure.Value.AtMost {
		t.Errorf("access %+v and exposure %+v are guessed", access, d.Exposure)
	}
	s.page(thePage, `"public_url":"https://acme.notion.site/plan"`)
	if open := s.read(t, providers.Want{Exposure: new(evidence.Closed)}).Exposure.Value; open.Link != evidence.Anyone || open.AtMost {
		t.Errorf("a published page has %+v", open)
	}
}

func TestABlockLeadsToItsPage(t *testing.T) {
	s := newStub()
	s.children(thePage, s.holding(saying("toggle", "T"), 10, saying("paragraph", "in")))
	s.set(blocks, idOf(10), fmt.Sprintf(`"type":"toggle","parent":{"page_id":%q}`, thePage))
	d := s.session().Read(t.Context(), idOf(10).ref(), providers.Want{})
	if d.ID != string(thePage) || outline(d.Content.Value.Blocks) != "paragraph:T ¶ paragraph:in" {
		t.Errorf("read %s: %+v", d.ID, d.Content)
	}
}

func TestSubpagesAreFoundInsideBlocks(t *testing.T) {
	s := newStub()
	s.children(thePage, s.holding(saying("toggle", "T"), 10, s.holding(leaf("child_page", `{"title":"Sub"}`), 11)))
	entries, err := s.session().Children(t.Context(), thePage.ref())
	if diff := cmp.Diff([]evidence.Entry{{ID: string(idOf(11)), Title: "Sub"}}, entries); err != nil || diff != "" {
		t.Error(err, diff)
	}
	delete(s.Answers, childrenPath(idOf(10)))
	if _, err := s.session().Children(t.Context(), thePage.ref()); evidence.CauseOf(err) != evidence.Unseen {
		t.Errorf("a listing with a hidden part gives %v", err)
	}
}

// FuzzAnswers gives any JSON as a block, as a cell and as an address.
func FuzzAnswers(f *testing.F) {
	f.Add(saying("code", "x"))
	f.Add(`{"type":"rollup","rollup":{"type":"array","array":[{"type":"people","people":[{"id":"7"}]}]}}`)
	f.Add(thePage.link())
	f.Fuzz(func(t *testing.T, answer string) {
		bodyOf(&block{children: []*block{readBlock(gjson.Parse(answer))}})
		var cell property
		if json.Unmarshal([]byte(answer), &cell) == nil {
			columns := object{Properties: map[string]property{"x": cell}}
			table{object: columns}.values(columns)
		}
		if ref, _ := parse(answer); ref.ID != string(parseID(ref.ID)) {
			t.Errorf("%q gives the id %q", answer, ref.ID)
		}
	})
}

func BenchmarkNestedPage(b *testing.B) {
	s := nestedPage(20)
	for b.Loop() {
		s.read(b, providers.Want{})
	}
}
