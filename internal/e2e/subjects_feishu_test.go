package e2e

import (
	"fmt"
	"strings"

	"github.com/acceptcheck/acceptcheck/providers/feishu/feishutest"
)

// told is criteria that name no deliverable.
const told = "trace: {max_calls: 9}"

// addsRow returns a call that added one row. Only an answer gives its id.
func addsRow(in, outcome, id, values string) string {
	const call = `{"tool": "add", "outcome": %q, "effect": "change", $LONG_AGO,
		"records": {"in": %q, "operation": "add", "rows": [{"id": %q, "values": %s}]}}`
	return fmt.Sprintf(call, outcome, in, id, values)
}

func twoPages(first, second string) feishutest.Answerer {
	return feishutest.ByPage(feishutest.Data(`{"has_more":true,"page_token":"2","items":[`+first+`]}`), feishutest.Items(second))
}

// ordersSheet returns a tab that is read in two ranges. The first holds the order A-1, and the second these rows.
func ordersSheet(later string) *stubs {
	ranges := map[string]feishutest.Answerer{
		"S!A1:GR250":   feishutest.Values(1, `[["Order","Amount"],["A-1",1]]`),
		"S!A251:GR300": feishutest.Values(1, later),
	}
	return &stubs{feishu: map[string]feishutest.Answerer{
		"sheets/v3/spreadsheets/Book/sheets/query":     feishutest.Tabs(300, 200),
		"sheets/v2/spreadsheets/Book/values_batch_get": feishutest.ByParameter("ranges", ranges),
	}}
}

func sheetSubjects() (good, bad []delivery) {
	const rules = "records: {in: 'https://example.feishu.cn/sheets/Book', count: {min: 2}, unique: Order}"
	sent := addsRow("feishu:sheets/Book/S", "ok", "251", `{"A": "A-2", "B": 2}`)
	whole, changed := ordersSheet(`[["A-2",2]]`), ordersSheet(`[["A-2",20]]`)
	good = []delivery{
		{name: "a sheet in two ranges", stubs: whole, criteria: rules},
		{name: "cells by the log alone", stubs: whole, calls: sent},
	}
	bad = []delivery{
		{name: "a sheet lacks a row", stubs: ordersSheet(`[]`), criteria: rules},
		{name: "a double in the second range", stubs: ordersSheet(`[["A-2",2],["A-1",1]]`), criteria: rules},
		{name: "a cell holds another value", stubs: changed, calls: sent},
		{name: "a cell holds another value, with criteria", stubs: changed, calls: sent, criteria: told, trustsLog: true},
	}
	return good, bad
}

// taskList returns a list with one task on each of two pages. They have these titles, and the second has this assignee.
func taskList(first, second, assignee string) *stubs {
	const task = `{"guid":%q,"summary":%q,"created_at":"946683000000","completed_at":"0",
		"members":[{"id":%q,"type":"user","role":"assignee"}]}`
	one, two := fmt.Sprintf(task, "t1", first, "ou_lead"), fmt.Sprintf(task, "t2", second, assignee)
	return &stubs{feishu: map[string]feishutest.Answerer{
		"task/v2/tasklists/List/tasks": twoPages(one, two),
		"task/v2/tasks/t1":             feishutest.Data(`{"task":` + one + `}`),
		"task/v2/tasks/t2":             feishutest.Data(`{"task":` + two + `}`),
		"task/v2/tasks/deleted":        feishutest.Refusal(1470404),
	}}
}

func taskSubjects() (good, bad []delivery) {
	const (
		budget = `{"title": "Budget"}`
		rules  = "records: {in: tasks, count: 1, equals: {assignees: lead@example.com, done: false}}"
	)
	made, deleted := addsRow("feishu:tasks", "ok", "t2", budget), addsRow("feishu:tasks", "ok", "deleted", budget)
	unanswered := addsRow("feishu:tasks/List", "timeout", "", budget)
	once, never := taskList("Plan", "Budget", "ou_lead"), taskList("Plan", "Hiring", "ou_lead")
	good = []delivery{
		{name: "a task by the log alone", stubs: once, calls: made},
		{name: "a task by criteria", stubs: once, calls: made, criteria: rules},
		{name: "an unanswered task is on page two", stubs: once, calls: unanswered},
	}
	bad = []delivery{
		{name: "a task is gone", stubs: once, calls: deleted},
		{name: "a task is gone, with criteria", stubs: once, calls: deleted, criteria: told, trustsLog: true},
		{name: "a task has another title", stubs: never, calls: made},
		{name: "somebody else's task", stubs: taskList("Plan", "Budget", "ou_kim"), calls: made, criteria: rules},
		{name: "an unanswered task never landed", stubs: never, calls: unanswered},
		{name: "an unanswered task is there twice", stubs: taskList("Budget", "Budget", "ou_lead"), calls: unanswered},
	}
	return good, bad
}

// calendar returns one with an event on each of two pages. The second is the review, with this status and, on page two, this guest.
func calendar(first, status, guest string) *stubs {
	const (
		path  = "calendar/v4/calendars/Team/events"
		event = `{"event_id":%q,"summary":%q,"status":%q,"create_time":"946683000",
			"start_time":{"timestamp":"946717200"},"end_time":{"timestamp":"946720800"}}`
		attendee = `{"type":"user","user_id":%q}`
	)
	one, two := fmt.Sprintf(event, "e1_0", first, "confirmed"), fmt.Sprintf(event, "e2_0", "Review", status)
	return &stubs{feishu: map[string]feishutest.Answerer{
		path:                     twoPages(one, two),
		path + "/e1_0":           feishutest.Data(`{"event":` + one + `}`),
		path + "/e2_0":           feishutest.Data(`{"event":` + two + `}`),
		path + "/e1_0/attendees": feishutest.Items(""),
		path + "/e2_0/attendees": twoPages(fmt.Sprintf(attendee, "ou_kim"), fmt.Sprintf(attendee, guest)),
	}}
}

func eventSubjects() (good, bad []delivery) {
	const (
		review = `{"title": "Review", "start": "2000-01-01T09:00:00Z"}`
		rules  = "records: {in: events, count: 1, equals: {attendees: lead@example.com}}"
	)
	made, unanswered := addsRow("feishu:events/Team", "ok", "e2_0", review), addsRow("feishu:events/Team", "timeout", "", review)
	held, cancelled := calendar("Lunch", "confirmed", "ou_lead"), calendar("Lunch", "cancelled", "ou_lead")
	good = []delivery{
		{name: "an event by the log alone", stubs: held, calls: made},
		{name: "a guest is on page two", stubs: held, calls: made, criteria: rules},
		{name: "an unanswered event is on page two", stubs: held, calls: unanswered},
	}
	bad = []delivery{
		{name: "an event is cancelled", stubs: cancelled, calls: made},
		{name: "an event is cancelled, with criteria", stubs: cancelled, calls: made, criteria: told, trustsLog: true},
		{name: "an event is at another time", stubs: held, calls: strings.Replace(made, "T09", "T10", 1)},
		{name: "a guest was not invited", stubs: calendar("Lunch", "confirmed", "ou_other"), calls: made, criteria: rules},
		{name: "an unanswered event never landed", stubs: cancelled, calls: unanswered},
		{name: "an unanswered event is there twice", stubs: calendar("Review", "confirmed", "ou_lead"), calls: unanswered},
	}
	return good, bad
}
