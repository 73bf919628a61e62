package logs

import (
	"strings"
	"testing"
)

func TestACallSendsTheFileThatAnEarlierOneWrote(t *testing.T) {
	const create = `{"command":"lark-cli docs +create --title Notes --markdown @notes.md"}`
	as := func(id, row string) string { return strings.ReplaceAll(row, `id":"1"`, `id":"`+id+`"`) }
	wrote := lines(claudeUser("go"), claudeCall("Write", `{"file_path":"/p/notes.md","content":"One"}`), claudeResult("done"))
	sends := func(folder string) string {
		return lines(as("2", claudeCall("Bash", create, `"cwd":"`+folder+`"`)),
			as("2", claudeResult("", `"toolUseResult":{"backgroundTaskId":"b"}`)),
			claudeUser("<task-notification><task-id>b</task-id><status>completed</status>"), claudeSays("Done."))
	}
	for name, test := range map[string]struct{ log, want string }{
		"in the same request": {log: wrote + sends("/p"), want: "One"},
		"in a later request":  {log: wrote + lines(claudeUser("send it")) + sends("/p"), want: "One"},
		"from another folder": {log: wrote + sends("/q")},
		"after a gap":         {log: wrote + lines(`{"type":"assis`) + sends("/p")},
	} {
		calls := load(t, writeLog(t, test.log), lastRequest).Calls
		if got := calls[len(calls)-1]; got.Content != test.want || got.Lossy != (test.want == "") {
			t.Errorf("%s: the body is %q, lossy: %v", name, got.Content, got.Lossy)
		}
	}
}
