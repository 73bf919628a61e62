package e2e

import (
	"fmt"
	"slices"
	"strings"
)

// ordersTable returns a tenant with a base that holds the orders with these numbers. more is further keys of the base.
func ordersTable(more string, numbers ...int) string {
	var rows []string
	for i, n := range numbers {
		rows = append(rows, fmt.Sprintf("{record_id: rec%d, Order: A-%d, Amount: %d, Owner: [{id: Lead}]}", i+1, n, n))
	}
	const fields = "[{name: Order}, {name: Amount, type: number}, {name: Owner, type: people}]"
	return fmt.Sprintf("bases: [{id: $BASE, title: Sales, tables: [{id: tblOrders, name: Orders, fields: %s, rows: [%s]}], %s}]",
		fields, strings.Join(rows, ", "), more)
}

// addsOrders returns a call that sent the orders with these numbers. Only an answer gives their ids.
func addsOrders(outcome string, numbers ...int) string {
	var rows []string
	for i, n := range numbers {
		id := ""
		if outcome == "ok" {
			id = fmt.Sprint("rec", i+1)
		}
		rows = append(rows, fmt.Sprintf(`{"id": %q, "values": {"Order": "A-%d", "Amount": %d}}`, id, n, n))
	}
	const call = `{"tool": "add_rows", "outcome": %q, "effect": "change", $LONG_AGO,
		"records": {"in": "feishu:base/$BASE/Orders", "operation": "add", "rows": [%s]}}`
	return fmt.Sprintf(call, outcome, strings.Join(rows, ", "))
}

// baseSubjects returns rows of a Feishu base.
func baseSubjects() (good, bad []delivery) {
	const (
		byLink   = "records: {in: 'https://example.feishu.cn/base/$BASE?table=tblOrders', %s}"
		byPage   = "records: {in: 'https://example.feishu.cn/wiki/$PAGE', count: 3}"
		wiki     = "\nspaces: [{name: Wiki, members: [app]}]"
		inWiki   = "under: Wiki, page: $PAGE"
		advanced = "advanced: true"
		manyRows = 501 // one more than a page holds
	)
	three := fmt.Sprintf(byLink, "count: 3, unique: Order, equals: {Owner: lead@example.com}")
	many := fmt.Sprintf(byLink, fmt.Sprintf("count: %d, unique: Order", manyRows))
	var numbers []int
	for n := range manyRows - 1 {
		numbers = append(numbers, n+1)
	}
	endingWith := func(last int) string { return ordersTable("", append(slices.Clone(numbers), last)...) }
	sent, unanswered := addsOrders("ok", 1, 2, 3), addsOrders("timeout", 1, 2, 3)
	good = []delivery{
		{name: "three rows", tenant: ordersTable("", 1, 2, 3), criteria: three},
		{name: "two pages of rows", tenant: endingWith(manyRows), criteria: many},
		{name: "rows in a wiki", tenant: ordersTable(inWiki, 1, 2, 3) + wiki, criteria: byPage},
		{name: "rows by the log alone", tenant: ordersTable("", 1, 2, 3), calls: sent},
		{name: "an unanswered batch landed", tenant: ordersTable("", 1, 2, 3), calls: unanswered},
		{name: "a retry added the rows once", tenant: ordersTable("", 1, 2, 3), calls: unanswered + "," + sent},
	}
	bad = []delivery{
		{name: "a row too few", tenant: ordersTable("", 1, 2), criteria: three},
		{name: "a row too many", tenant: ordersTable("", 1, 2, 3, 4), criteria: three},
		{name: "a row too few in a wiki", tenant: ordersTable(inWiki, 1, 2) + wiki, criteria: byPage},
		{name: "a row too few in the app's advanced base", tenant: ordersTable(advanced, 1, 2), criteria: three},
		{name: "a double on page two", tenant: endingWith(1), criteria: many},
		{name: "somebody else's rows", tenant: ordersTable("", 1, 2, 3), criteria: fmt.Sprintf(byLink, "equals: {Owner: kim@example.com}")},
		{name: "a batch dropped a row", tenant: ordersTable("", 1, 2), calls: sent},
		{name: "a row holds other values", tenant: ordersTable("", 1, 2, 4), calls: sent},
		{name: "an unanswered batch never landed", tenant: ordersTable(""), calls: unanswered},
		{name: "a retry doubled the rows", tenant: ordersTable("", 1, 2, 3, 1, 2, 3), calls: unanswered + "," + sent},
	}
	return good, bad
}
