package logs

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func TestNativeSpellings(t *testing.T) {
	record := parse(t, `{"Calls": [
		{"Tool": "a", "OUTCOME": " OK", "effect": "Write", "mode": "APPEND", "document": null, "at": "2027/03/01 16:00:05 +08:00"},
		{"tool": "b", "outcome": "ok", "at": 1803888005000}], "Stop": "Ｗａｉｔｉｎｇ", "started_at": 1803888005, "complete": null}`)
	expect(t, record, "native waiting | a ok write append | b ok")
	if !record.Calls[0].At.Equal(second(5)) || !record.Calls[1].At.Equal(second(5)) || !record.StartedAt.Equal(second(5)) {
		t.Errorf("times are %v, %v and %v", record.Calls[0].At, record.Calls[1].At, record.StartedAt)
	}
}

func TestNativeCallsKeepWhatTheySay(t *testing.T) {
	expect(t, parse(t, `{"calls": [
		{"tool": "feishu_doc", "outcome": "ok", "args": {"action": "write", "doc_token": "d", "content": "x"}, "result": {"error": "no"}},
		{"tool": "feishu_doc", "outcome": "ok", "effect": "change", "args": {"action": "write", "doc_token": "d"}},
		{"tool": "get_job", "outcome": "ok", "result": {"error": "the job's own"}}]}`),
		"native completed | feishu_doc error write replace d x | feishu_doc ok | get_job ok")
}

// fullRecord states every field that a record has.
const fullRecord = `{"version": 1, "intent": "i", "criteria_digest": "d", "started_at": "2027-03-01T08:00:00Z", "stop": "waiting",
	"complete": false, "gaps": [{"kind": "packed_row", "line": 3}],
	"calls": [
		{"tool": "a", "aliases": ["b"], "args": {"n": 1}, "outcome": "pending", "running": true, "result": "r", "at": "2027-03-01T08:00:01Z",
		 "request": 1, "effect": "write", "document": "d", "title": "t", "parent": "p", "mode": "edit", "revision": "7", "content": "c",
		 "edit": {"operation": "insert_after", "text": "x", "until": "y", "everywhere": true, "heading": "# h", "blocks": "b"},
		 "lossy": true, "who": "w", "chat": "c", "message": "m", "key": "k", "file": "f", "platform": "slack", "repeatable": true,
		 "reply_to": "q", "level": "edit", "is_document": true, "object": "o", "values": "v",
		 "records": {"in": "shop:/a", "at": "b", "operation": "add", "fields": ["c"], "lossy": true,
		             "rows": [{"id": "1", "where": {"d": 2}, "values": {"e": [true]}, "untold": ["f"]}]},
		 "arg_links": ["https://a.example"], "result_links": ["https://b.example"], "args_cut": true, "result_cut": true, "inner": true},
		{"tool": "e", "outcome": "ok", "effect": "local"}, {"tool": "f", "outcome": "ok", "effect": "change", "mode": "delete"}],
	"turns": [{"text": "So far so good.", "after": 1, "request": 1}],
	"reply": "Done.", "reply_request": 2, "result": {"a": 1}, "user_links": ["https://c.example"]}`

func TestEveryFieldOfANativeRecordIsKept(t *testing.T) {
	written, err := json.Marshal(parse(t, fullRecord))
	var got, want any
	if err := errors.Join(err, json.Unmarshal(written, &got), json.Unmarshal([]byte(fullRecord), &want)); err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAStatedFieldWinsOverTheCatalogue(t *testing.T) {
	own := []tools.Tool{{
		Name: []string{"post"}, Effect: run.Write, Mode: run.Append,
		Document: tools.Paths{"args.id"}, Title: tools.Paths{"args.title"}, Content: tools.Paths{"args.body"},
	}}
	const args = `"args": {"id": "d", "title": "T", "body": "text"}`
	for stated, want := range map[string]string{
		args:                                "post ok write append d T text",
		args + `, "document": "e"`:          "post ok write append e T text",
		args + `, "document": null`:         "post ok write append d T text",
		args + `, "title": ""`:              "post ok write append d text",
		args + `, "mode": "Replace"`:        "post ok write replace d T text",
		args + `, "lossy": true`:            "post ok write append d T lossy",
		args + `, "effect": "local"`:        "post ok",
		`"args": {}, "content": "its text"`: "post ok write append its text",
		`"args": {}, "lossy": false`:        "post ok write append",
	} {
		log := `{"calls": [{"tool": "post", "outcome": "ok", ` + stated + "}]}"
		record, err := Load("-", strings.NewReader(log), Options{Tools: own})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, record, "native completed | "+want)
	}
}

func TestANativeGapMakesARecordIncomplete(t *testing.T) {
	expect(t, parse(t, `{"calls": [], "complete": true, "gaps": [{"Kind": "Torn_Line"}]}`), "native completed incomplete torn_line@0")
}

func TestNativeTurnsKeepTheirPlaces(t *testing.T) {
	const log = `{"calls": [
		{"tool": "bash", "outcome": "ok", "at": "2027-03-01T08:00:01Z", "args": {"command": "lark-cli docs +create --title T; ./job"}},
		{"tool": "a", "outcome": "ok", "at": "2027-03-01T08:00:03Z", "request": 1}],
		"turns": [{"text": "one", "after": 0}, {"text": "two", "after": 1}, {"text": "three", "after": 9, "request": 1}],
		"reply": "four", "reply_request": 1}`
	for _, test := range []struct {
		opts Options
		want string
	}{
		{want: "0:one 0:bash 0:bash 0:two 1:a 1:three 1:four"},
		{opts: Options{Since: second(2)}, want: "0:two 1:a 1:three 1:four"},
		{opts: Options{LastRequest: true}, want: "0:a 0:three 0:four"},
	} {
		expectStory(t, log, test.opts, test.want)
	}
}

func TestFaultsInANativeRecord(t *testing.T) {
	const (
		start = `{"calls": [` + "\n"
		good  = `{"tool": "a", "outcome": "ok"},` + "\n"
	)
	// third makes a call the third of a record, on line 4.
	third := func(call string) string { return start + good + good + call + "]}" }
	for _, test := range []struct{ log, want string }{
		{log: `{"version": 1, "cals": []}`, want: `:1: unknown key "cals"; the nearest known key is "calls"`},
		{log: third(`{"tool": "a", "outcome": "ok",` + "\n" + `"efect": "read"}`), want: `:5: unknown key "efect"; the nearest known key`},
		{log: third(`{"tool": "a", "outcome": "fine"}`), want: `:4: calls.2.outcome cannot be "fine"`},
		{log: third(`{"args": {"a": 1,` + "\n" + `"a": 2}, "tool": "a", "outcome": 1}`), want: `:5: calls.2.outcome cannot be "1"`},
		{log: third(`{"tool": "a"}`), want: `:4: calls.2 lacks "outcome"`},
		{log: third(`{"tool": "", "outcome": "ok"}`), want: `:4: calls.2.tool is empty`},
		{log: third(`{"tool": "a", "outcome": "ok", "effect": ""}`), want: `:4: calls.2.effect cannot be ""`},
		{log: third(`{"tool": "a", "outcome": "ok", "mode": "add"}`), want: `:4: calls.2.mode cannot be "add"`},
		{log: third(`{"tool": "a", "outcome": "ok", "lossy": "no"}`), want: `:4: calls.2.lossy is of the wrong kind`},
		{log: third(`{"tool": "a", "outcome": "ok", "request": -1}`), want: `:4: calls.2.request is not valid`},
		{log: third(`{"tool": "a", "outcome": "ok", "edit": {}}`), want: `:4: calls.2.edit lacks "operation"`},
		{log: third(`{"tool": "a", "outcome": "ok", "edit": {"operation": "delete", "txt": ""}}`), want: `:4: unknown key "txt"`},
		{log: third(`{"tool": "a", "outcome": "ok", "at": "soon"}`), want: `:4: "soon" is not a time`},
		{log: third(`"b"`), want: ":4: the list holds something other than an object"},
		{log: third(`{"tool": "a",}`), want: ":4: invalid character '}'"},
		{log: start + good, want: ":2: the file ends in the middle of its JSON; write the whole record again"},
		{log: start + good + `{"tool": "a", "outcome": "ok"}],` + "\n" + `"stops": "error"}`, want: `:4: unknown key "stops"`},
		{log: `{"calls": [{"tool": "a", "outcome": "ok", "new": 1}], "version": 2}`, want: "version 2, and this program reads version 1"},
		{log: "{\"calls\": []}\n{\"calls\": []}", want: ":2: the file holds many runs"},
		{log: `[{"tol": "a", "result": "ok"}]`, want: `the nearest known key is "tool"`},
	} {
		expectRefusal(t, test.log, test.want)
	}
}
