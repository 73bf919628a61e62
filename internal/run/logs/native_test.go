package logs

import (
	"testing"
)

func TestNativeSpellings(t *testing.T) {
	record := parse(t, `{"Calls": [
		{"Tool": "a", "OUTCOME": " OK", "effect": "Write", "mode": "APPEND", "document": null, "at": "2027/03/01 16:00:05 +08:00"},
		{"tool": "b", "outcome": "ok", "at": 1803888005000}], "Stop": "Waiting", "started_at": 1803888005, "complete": null}`)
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
		"native completed | feishu_doc error write replace d x | feishu_doc ok change | get_job ok read")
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
