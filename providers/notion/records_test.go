package notion

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
)

var (
	theDatabase, theSource = idOf(50), idOf(51)
	theQuery               = "data_sources/" + theSource.dashed() + "/query"
)

func rowMembers(order string) string {
	cells := `"Order":{"type":"title","title":` + rich(order) + `},"Client":{"type":"relation","relation":[]}`
	return fmt.Sprintf(`"parent":{"data_source_id":%q,"database_id":%q},"properties":{%s}`, theSource, theDatabase, cells)
}

// withOrders has a database whose query gives two answers. The second repeats a row.
func withOrders() *stub {
	s := newStub()
	s.Answers["pages/"+theDatabase.dashed()] = []string{refusal(http.StatusBadRequest, "validation_error")}
	s.set(databases, theDatabase, fmt.Sprintf(`"data_sources":[{"id":%q}]`, theSource))
	columns := fmt.Sprintf(`"Order":{"type":"title"},"Client":{"type":"relation","relation":{"data_source_id":%q}}`, idOf(59))
	s.set(dataSources, theSource, fmt.Sprintf(`"parent":{"database_id":%q},"properties":{%s}`, theDatabase, columns))
	first, second := objectJSON(idOf(61), rowMembers("A-1")), objectJSON(idOf(62), rowMembers("A-2"))
	s.Answers[theQuery], s.Answers[theQuery+"@more"] = []string{listingJSON("more", first)}, []string{listingJSON("", first, second)}
	s.set(pages, idOf(61), rowMembers("A-1"))
	return s
}

func (s *stub) rows(t *testing.T, address string, want providers.RecordsWant) (found evidence.Records, orders string) {
	t.Helper()
	ref, _ := parseRecords(address)
	found, err := s.session().ReadRecords(t.Context(), ref, want)
	if err != nil {
		return found, string(evidence.CauseOf(err))
	}
	for _, row := range found.Rows {
		orders += row.Values["Order"].String() + ";"
	}
	return found, orders
}

func TestTablesByEachAddress(t *testing.T) {
	for address, want := range map[string]string{
		theDatabase.link():                   "A-1;A-2;",
		"collection://" + theSource.dashed(): "A-1;A-2;",
		"notion:page/" + string(idOf(61)):    "A-1;A-2;",
		idOf(61).link():                      "A-1;",
		thePage.link():                       "unsupported",
		idOf(99).link():                      "unseen",
	} {
		found, got := withOrders().rows(t, address, providers.RecordsWant{All: true})
		if got != want || len(found.Rows) > 0 && found.ID != string(theSource) {
			t.Errorf("%s gives %s of %s, want %s", address, got, found.ID, want)
		}
	}
	if d := withOrders().session().Read(t.Context(), theDatabase.ref(), providers.Want{}); !d.HoldsRecords {
		t.Errorf("a database is read as a document: %+v", d.Content)
	}
}

func TestWhatATableDoesNotShow(t *testing.T) {
	s := withOrders()
	s.Answers[theQuery+"@more"] = []string{`{"results":[],"has_more":false,"request_status":{"type":"incomplete"}}`}
	s.set(pages, idOf(63), `"in_trash":true,`+rowMembers("A-3"))
	s.set(pages, idOf(64), rowMembers("A-4"))
	trashed, unlisted, unseen := string(idOf(63)), string(idOf(64)), string(idOf(65))
	found, orders := s.rows(t, theDatabase.link(), providers.RecordsWant{All: true, IDs: []string{trashed, unlisted, unseen}})
	if orders != "A-1;A-4;" || found.Hidden == nil {
		t.Fatalf("got %s, and hidden %v", orders, found.Hidden)
	}
	if found.Unread[trashed].Cause != evidence.NotFound || found.Unread[unseen].Cause != evidence.Unseen {
		t.Errorf("the unread rows are %v", found.Unread)
	}
	if client := found.Rows[0].Values["Client"]; client.Kind != records.Unread {
		t.Errorf("a relation to a table that is not shared is %+v", client)
	}
}

func TestValues(t *testing.T) {
	crowd := "[" + strings.Repeat(`{"name":"Kim"},`, maxReferences-1) + `{"name":"Lee"}]`
	for cell, want := range map[string]string{
		leaf("number", `12345678901234567890`):                     "number 12345678901234567890",
		leaf("number", `null`):                                     " ",
		leaf("rich_text", rich("007")):                             "text 007",
		leaf("checkbox", `false`):                                  "bool false",
		leaf("status", `{"name":"Done"}`):                          "text Done",
		leaf("multi_select", `[{"name":"a"},{"name":"b"}]`):        "list a, b",
		leaf("date", `{"start":"2027-03-01"}`):                     "day 2027-03-01",
		leaf("date", `{"start":"2027-03-01T07:00:00.000+08:00"}`):  "time 2027-03-01T07:00:00+08:00",
		leaf("people", `[{"name":"Kim"}]`):                         "list Kim",
		leaf("people", crowd):                                      "unread ",
		leaf("formula", leaf("boolean", `true`)):                   "bool true",
		leaf("rollup", leaf("array", "["+leaf("number", "2")+"]")): "list 2",
		leaf("rollup", leaf("incomplete", `{}`)):                   "unread ",
		leaf("unique_id", `{"prefix":"BUG","number":7}`):           "text BUG-7",
		leaf("hologram", `{}`):                                     "unread ",
	} {
		if value := typedValue(gjson.Parse(cell)); string(value.Kind)+" "+value.String() != want {
			t.Errorf("%s gives %+v, want %s", cell, value, want)
		}
	}
}

func TestSomebodyWhoIsNotListedMayBeAGuest(t *testing.T) {
	s := newStub()
	s.Answers["users"] = []string{listingJSON("", fmt.Sprintf(`{"id":%q,"person":{"email":"Kim@example.com"}}`, idOf(7)))}
	people := s.session().People(t.Context(), []string{"kim@example.com", "guest@example.com"})
	if people["kim@example.com"].Value.ID != idOf(7).dashed() || stateOf(people["guest@example.com"]) != "unlisted" {
		t.Errorf("found %+v", people)
	}
}
