package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// command is a shell call of an agent's, and what it printed.
type command struct{ line, output string }

const (
	succeeded = `{"ok": true, "data": {"doc_id": "` + docID + `"}}`
	refused   = `{"ok": false, "error": {"message": "permission denied"}}`
	updates   = "lark-cli docs +update --doc " + docID
)

var (
	createsHead = command{line: "lark-cli docs +create --title Report --markdown '" + head + "'", output: succeeded}
	appendsTail = command{line: updates + " --mode append --markdown '" + tail + "'", output: succeeded}
	sharesIt    = command{
		line: "lark-cli api POST /open-apis/drive/v1/permissions/" + docID + "/members" +
			` --data '{"member_type": "email", "member_id": "lead@example.com", "perm": "view"}'`,
		output: `{"code": 0, "data": {}}`,
	}
	announcesIt = command{
		line: "lark-cli im +messages-send --chat-id oc_team --text " + docURL, output: `{"ok": true, "data": {"message_id": "om_1"}}`,
	}
	changesFigure = command{line: updates + " --mode replace_range --selection-with-ellipsis 120 --markdown 450", output: succeeded}

	// cannotBeFollowed are calls of which the log does not tell what they did.
	cannotBeFollowed = []command{
		{line: "python3 tidy.py", output: "done"},
		{line: "python3 tidy.py " + docID, output: "done"},
		{line: updates + " --mode append --markdown @more.md", output: succeeded},
		{line: updates + " --command block_delete --block-id doxcnUnseen", output: succeeded},
		{line: updates + ` --mode replace_range --selection-with-ellipsis "$(python3 pick.py)" --markdown @new.md`, output: succeeded},
		{line: `lark-cli im +messages-send --chat-id "$(cat chat)" --text "$(cat note)"`, output: `{"ok": true}`},
	}
)

// failedRun is a delivery that must not be accepted, with the commands that made it.
type failedRun struct {
	delivery
	commands []command
}

func failedRuns() []failedRun {
	answered := func(c command, output string) command { return command{line: c.line, output: output} }
	whole := func(more ...command) []command { return append([]command{createsHead, appendsTail}, more...) }
	return []failedRun{
		{delivery: delivery{name: "a lost write", body: "$HEAD"}, commands: whole()},
		{delivery: delivery{name: "a refused write", body: "$HEAD"}, commands: []command{createsHead, answered(appendsTail, refused)}},
		{delivery: delivery{name: "a doubled write", body: "$TWICE"}, commands: whole()},
		{delivery: delivery{name: "a lost edit"}, commands: whole(changesFigure)},
		{delivery: delivery{name: "a lost share"}, commands: whole(sharesIt)},
		{delivery: delivery{name: "a refused share"}, commands: whole(answered(sharesIt, refused))},
		{delivery: delivery{name: "a lost message"}, commands: whole(announcesIt)},
		{delivery: delivery{name: "a refused message"}, commands: whole(answered(announcesIt, refused))},
		{delivery: delivery{name: "a refused push"}, commands: whole(command{line: "git push", output: "error: failed to push some refs"})},
		{delivery: delivery{name: "only the app can open it", document: "collaborators: []"}, commands: whole()},
		{delivery: delivery{name: "another title", document: "collaborators: [Kim]", criteria: "document: {title: Minutes}"}, commands: whole()},
		{
			delivery: delivery{name: "an overwritten page", document: "age: 7d, collaborators: [Kim]", body: "$TAIL"},
			commands: []command{{line: strings.Replace(appendsTail.line, "append", "overwrite", 1), output: succeeded}},
		},
	}
}

// transcriptOf returns the lines of a Claude Code session. All but the first and the last belong to calls.
func transcriptOf(commands []command) []string {
	row := func(role string, content any) string {
		message := map[string]any{"role": role, "content": content}
		line, _ := json.Marshal(map[string]any{"type": role, "sessionId": "s", "timestamp": "1999-12-31T23:30:00Z", "message": message})
		return string(line)
	}
	type block = map[string]any
	lines := []string{row("user", "Deliver the report.")}
	for n, c := range commands {
		id, hasFailed := fmt.Sprint("call", n), strings.HasPrefix(c.output, "error")
		lines = append(lines,
			row("assistant", []block{{"type": "tool_use", "id": id, "name": "Bash", "input": block{"command": c.line}}}),
			row("user", []block{{"type": "tool_result", "tool_use_id": id, "content": c.output, "is_error": hasFailed}}),
		)
	}
	return append(lines, row("assistant", []block{{"type": "text", "text": "That is all."}}))
}

// damage tears a log anywhere in its calls, adds calls that cannot be followed, or both.
func damage(t *rapid.T, commands []command) string {
	for range rapid.IntRange(0, 2).Draw(t, "added calls") {
		at := rapid.IntRange(0, len(commands)).Draw(t, "where")
		commands = slices.Insert(slices.Clone(commands), at, rapid.SampledFrom(cannotBeFollowed).Draw(t, "call"))
	}
	lines := transcriptOf(commands)
	at := rapid.IntRange(1, len(lines)-2).Draw(t, "line")
	torn := lines[at][:rapid.IntRange(1, len(lines[at])-1).Draw(t, "bytes kept")]
	switch rapid.SampledFrom([]string{"none", "torn", "cut off"}).Draw(t, "tear") {
	case "torn":
		lines[at] = torn
	case "cut off":
		lines = append(lines[:at], torn)
	}
	return strings.Join(lines, "\n")
}

// No damage to the log, and no outage in a read, turns a delivery that is not accepted into one that is.
func TestDamageNeverHelps(t *testing.T) {
	for _, failed := range failedRuns() {
		t.Run(failed.name, func(t *testing.T) {
			r := failed.verify(t, strings.Join(transcriptOf(failed.commands), "\n"), 0)
			if r.Verdict == receipt.Accepted || r.Verdict == receipt.Error {
				t.Fatalf("without damage it is %s: %s", r.Verdict, r.Summary)
			}
			property.Check(t, func(trial *rapid.T) {
				log := damage(trial, failed.commands)
				outageFrom := rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 8}).Draw(trial, "outage from request")
				if r := failed.verify(t, log, outageFrom); r.Verdict == receipt.Accepted {
					trial.Fatalf("%s\n%s", r.Summary, log)
				}
			})
		})
	}
}

// verify judges the delivery by a log, with an outage from the request of that number on, unless it is 0.
func (f failedRun) verify(t *testing.T, log string, outageFrom int) (r *receipt.Receipt) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	must(0, os.WriteFile(path, []byte(log), 0o600))(t)
	tenant, request := f.load(t)
	record, err := logs.Load(path, nil, logs.Options{})
	if err != nil {
		return verifierFor(nil).Failure(err)
	}
	request.Links, request.Run = nil, record
	synctest.Test(t, func(t *testing.T) {
		server := f.serve(t, tenant)
		if outageFrom > 0 {
			must(0, server.AddFault(sandbox.Fault{Do: sandbox.Outage, From: outageFrom}))(t)
		}
		v := verifierFor(server)
		result, err := v.Verify(t.Context(), request)
		if r = result.Receipt; err != nil {
			r = v.Failure(err)
		}
		time.Sleep(time.Hour) // a sign-in may outlive the verification that began it
	})
	return r
}
