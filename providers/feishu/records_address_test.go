package feishu

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

var recordAddresses = map[string]evidence.Ref{
	"https://acme.feishu.cn/base/App?table=tbl1&view=vew1":      refTo(evidence.KindTable, "base/App/tbl1"),
	"acme.larksuite.com/base/App":                               refTo(evidence.KindTable, "base/App"),
	"https://acme.feishu.cn/sheets/Book?sheet=Q7#A1":            refTo(evidence.KindTable, "sheets/Book/Q7"),
	"https://acme.feishu.cn/wiki/Node?table=tbl1":               refTo(evidence.KindTable, "wiki/Node/tbl1"),
	"https://acme.feishu.cn/wiki/Node?from=chat":                refTo(evidence.KindPage, "Node"),
	"https://docs.corp.example/base/" + docID:                   refTo(evidence.KindTable, "base/"+docID),
	"feishu:base/App/a%2Fb":                                     refTo(evidence.KindTable, "base/App/a%2Fb"),
	"feishu:sheets/Book/三月":                                     refTo(evidence.KindTable, "sheets/Book/%E4%B8%89%E6%9C%88"),
	"feishu:tasks":                                              refTo(evidence.KindTasks, "tasks"),
	"https://applink.feishu.cn/client/todo/task_list?guid=ab-1": refTo(evidence.KindTasks, "tasks/ab-1"),
	"https://applink.feishu.cn/client/todo/detail?guid=ab-1":    refTo(evidence.KindTasks, "task/ab-1"),
	"feishu:events/feishu.cn_x%40group.calendar.feishu.cn":      refTo(evidence.KindEvents, "events/feishu.cn_x@group.calendar.feishu.cn"),

	"https://applink.feishu.cn/client/calendar/event/detail?calendarId=7&key=ab&originalTime=0": refTo(evidence.KindEvents, "event/ab_0"),

	"https://acme.feishu.cn/docx/" + docID:           {},
	"https://example.com/base/App":                   {},
	"https://example.com/client/todo/detail?guid=ab": {},
	"https://feishu.cn@example.com/base/" + docID:    {},
	"https://applink.feishu.cn/client/todo/detail":   {},
	docID:                 {},
	"feishu:base":         {},
	"feishu:base/../x":    {},
	"feishu:base/App/%zz": {},
	"feishu:events":       {},
	"feishu:tasks/a/b":    {},
	"feishu:/orders":      {},
}

func TestParseRecords(t *testing.T) {
	for address, want := range recordAddresses {
		if got, ok := ParseRecords(address); got != want || ok != (want.ID != "") {
			t.Errorf("%s is %+v, %t; want %+v", address, got, ok, want)
		}
	}
}

func FuzzParseRecords(f *testing.F) {
	for address := range recordAddresses {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ref, ok := ParseRecords(text)
		if !ok {
			return
		}
		if again, _ := ParseRecords(Name + ":" + addressOf(ref).String()); again != ref {
			t.Errorf("%q is %+v, and its short form is %+v", text, ref, again)
		}
	})
}
