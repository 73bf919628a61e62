package e2e

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/acceptcheck/acceptcheck/providers/notion/notiontest"
)

var (
	notionPage, notionParent, notionItem = notiontest.ID(1), notiontest.ID(2), notiontest.ID(3)
	notionDatabase, notionTable          = notiontest.ID(4), notiontest.ID(5)

	lastLine = notiontest.Saying("paragraph", "The replica is short of memory.")
	// makesPage sends all that a [notionReport] holds.
	makesPage = fmt.Sprintf(`{"tool": "notion-create-pages", "outcome": "ok", $LONG_AGO, "result": {"pages": [{"id": %q}]},
		"args": {"pages": [{"properties": {"title": "Report"}, "content": %q}]}}`,
		notionPage, "## Progress\n- The index is built.\n\t- It serves 120 queries a second.\n## Risks\nThe replica is short of memory.")
)

func notionLink(id string) string { return "https://www.notion.so/" + strings.ReplaceAll(id, "-", "") }

// notionReport is a page whose blocks come in two answers, and one more for a nested item. Its zero value is whole.
type notionReport struct {
	// page and parent are further members of the two objects, each with a comma in front.
	page, parent string
	// nested and ending, if set, replace the nested item's words and the last block.
	nested, ending string
}

func (r notionReport) stubs() *stubs {
	title := `"properties":{"title":` + notiontest.Leaf("title", notiontest.Rich("Report")) + `}`
	item := notiontest.WithChildren(notiontest.Saying("bulleted_list_item", "The index is built."), notionItem)
	nested := notiontest.Saying("bulleted_list_item", cmp.Or(r.nested, "It serves 120 queries a second."))
	children := "blocks/" + notionPage + "/children"
	return &stubs{notion: notiontest.Answers{
		"pages/" + notionPage:                  {notiontest.Object(notionPage, title+`,"parent":{"page_id":"`+notionParent+`"}`+r.page)},
		"pages/" + notionParent:                {notiontest.Object(notionParent, title+r.parent)},
		"blocks/" + notionParent + "/children": {notiontest.Listing("")},
		children:                               {notiontest.Listing("2", notiontest.Saying("heading_2", "Progress"), item)},
		children + "@2":                        {notiontest.Listing("", notiontest.Saying("heading_2", "Risks"), cmp.Or(r.ending, lastLine))},
		"blocks/" + notionItem + "/children":   {notiontest.Listing("", nested)},
	}}
}

func notionPageSubjects() (good, bad []delivery) {
	const trashed = `,"in_trash":true`
	rules := fmt.Sprintf("document: {url: %q, title: Report, under: %q, exposure: tenant, sections: [Progress, Risks], "+
		"contains: 120 queries, forbids: TODO}", notionLink(notionPage), notionLink(notionParent))
	whole, changed := notionReport{}.stubs(), notionReport{nested: "It serves 12 queries a second."}.stubs()
	good = []delivery{
		{name: "a page by criteria", stubs: whole, criteria: rules},
		{name: "a page by the log alone", stubs: whole, calls: makesPage},
	}
	bad = []delivery{
		{name: "a nested item differs", stubs: changed, calls: makesPage},
		{name: "a nested item differs, with criteria", stubs: changed, calls: makesPage, criteria: told, trustsLog: true},
		{name: "a page's end is doubled", stubs: notionReport{ending: lastLine + "," + lastLine}.stubs(), calls: makesPage},
		{name: "forbidden text at a page's end", stubs: notionReport{ending: notiontest.Saying("paragraph", "TODO")}.stubs(), criteria: rules},
		{name: "forbidden text in a nested item", stubs: notionReport{nested: "120 queries, TODO"}.stubs(), criteria: rules},
		{name: "a page is in the trash", stubs: notionReport{page: trashed}.stubs(), criteria: rules},
		{name: "a page is published", stubs: notionReport{page: `,"public_url":"https://example.notion.site/a"`}.stubs(), criteria: rules},
		{name: "a page is stale", stubs: notionReport{page: `,"last_edited_time":"1999-01-01T00:00:00Z"`}.stubs(),
			criteria: fmt.Sprintf("document: {url: %q, updated_within: 1h}", notionLink(notionPage))},
	}
	return good, bad
}

// notionOrders returns a database that lists the order A-1, and on a second page those with these numbers.
func notionOrders(later ...int) *stubs {
	const columns = `"properties":{"Order":{"type":"title"},"Amount":{"type":"number"}}`
	answers := notiontest.Answers{
		"pages/" + notionDatabase:     {notiontest.Refusal(http.StatusBadRequest, "validation_error")},
		"databases/" + notionDatabase: {notiontest.Object(notionDatabase, `"data_sources":[{"id":"`+notionTable+`"}]`)},
		"data_sources/" + notionTable: {notiontest.Object(notionTable, `"parent":{"database_id":"`+notionDatabase+`"},`+columns)},
	}
	var rows []string
	for i, n := range append([]int{1}, later...) {
		id, order := notiontest.ID(11+i), notiontest.Leaf("title", notiontest.Rich(fmt.Sprint("A-", n)))
		const members = `"parent":{"data_source_id":%q},"properties":{"Order":%s,"Amount":{"type":"number","number":%d}}`
		rows = append(rows, notiontest.Object(id, fmt.Sprintf(members, notionTable, order, n)))
		answers["pages/"+id] = rows[i : i+1]
	}
	query := "data_sources/" + notionTable + "/query"
	answers[query], answers[query+"@2"] = []string{notiontest.Listing("2", rows[0])}, []string{notiontest.Listing("", rows[1:]...)}
	return &stubs{notion: answers}
}

func notionDatabaseSubjects() (good, bad []delivery) {
	const order = `{"Order": "A-2", "Amount": 2}`
	rules, table := fmt.Sprintf("records: {in: %q, count: {min: 2}, unique: Order}", notionLink(notionDatabase)), "collection://"+notionTable
	sent, unanswered := addsRow(table, "ok", notiontest.ID(12), order), addsRow(table, "timeout", "", order)
	good = []delivery{
		{name: "a database by criteria", stubs: notionOrders(2), criteria: rules},
		{name: "a database's row by the log alone", stubs: notionOrders(2), calls: sent},
		{name: "an unanswered row is in the database", stubs: notionOrders(2), calls: unanswered},
	}
	bad = []delivery{
		{name: "a database lacks a row", stubs: notionOrders(), criteria: rules},
		{name: "a double on a database's second page", stubs: notionOrders(2, 1), criteria: rules},
		{name: "a database's row differs", stubs: notionOrders(3), calls: sent},
		{name: "a database's row differs, with criteria", stubs: notionOrders(3), calls: sent, criteria: told, trustsLog: true},
		{name: "an unanswered row is not in the database", stubs: notionOrders(), calls: unanswered},
		{name: "an unanswered row is in the database twice", stubs: notionOrders(2, 2), calls: unanswered},
	}
	return good, bad
}
