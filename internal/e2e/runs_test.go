package e2e

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

const create = `{"tool": "create", "outcome": "ok", "effect": "create", "title": "Report", "document": "$DOC", $LONG_AGO}`

func write(content, outcome, more string) string {
	return fmt.Sprintf(`,{"tool": "write", "outcome": %q, "effect": "write", "mode": "append", "document": "$DOC", "content": %s, %s}`, outcome, content, more)
}

func send(outcome, more string) string {
	return fmt.Sprintf(`,{"tool": "send", "outcome": %q, "effect": "notify", "chat": "oc_team", %s}`, outcome, more)
}

var (
	begun   = create + write("$HEAD", "ok", "$LONG_AGO")
	written = begun + write("$TAIL", "ok", "$LONG_AGO")
)

func TestWrites(t *testing.T) {
	const stopped = `"stop": "error"`
	lost, justLost := write("$TAIL", "timeout", "$LONG_AGO"), write("$TAIL", "timeout", "$JUST_NOW")
	replace := func(content, outcome, at string) string {
		return strings.Replace(write(content, outcome, at), `"append"`, `"replace"`, 1)
	}
	runAll(t, []delivery{
		{name: "the draft is rebuilt", calls: written, want: "accepted draft=pass writes=pass landed3=yes"},
		{name: "answered but lost", body: "$HEAD", calls: written, want: "rejected draft=fail:missing landed2=yes landed3=no never:resume"},
		{name: "only appended", calls: write("$TAIL", "ok", "$LONG_AGO")[1:], want: "accepted draft=pass"},
		{name: "never landed", body: "$HEAD", calls: begun + lost, record: stopped, want: "incomplete draft=fail:missing next:resume"},
		{name: "may still land", body: "$HEAD", calls: begun + justLost, record: stopped, want: "unknown draft=unknown next:wait never:resume landed3=unknown"},
		{name: "an earlier batch is lost whatever lands", body: `"## Progress"`, calls: begun + write(`"middle"`, "ok", "$LONG_AGO") + justLost, criteria: "document: {forbids: Progress}", want: "rejected never:repair"},
		{name: "landed without an answer", calls: begun + justLost, want: "accepted landed3=yes"},
		{name: "may land a second time", calls: begun + justLost + write("$TAIL", "ok", "$JUST_NOW"), want: "unknown draft=unknown:unsettled next:wait"},
		{name: "resent in halves while it may land", calls: create + write("$WHOLE", "timeout", "$JUST_NOW") + written[len(create):], want: "unknown never:resume"},
		{name: "a replacement may still cut it", draft: head + tail, calls: written + replace("$TAIL", "timeout", "$JUST_NOW"), want: "unknown"},
		{name: "the reply links only a source", calls: `{"tool": "get_doc", "outcome": "ok", "document": "$DOC"}, {"tool": "create", "outcome": "timeout", "effect": "create"}`,
			record: `"reply": "See $URL"`, want: "unknown target=unknown never:repair"},
		{name: "repeated with its key", calls: begun + write("$TAIL", "timeout", `"key": "k", $JUST_NOW`) + write("$TAIL", "ok", `"key": "k", $JUST_NOW`), criteria: "trace: {no_blind_retry: true}", want: "accepted"},
		{name: "retried blindly", body: "$TWICE", calls: begun + lost + write("$TAIL", "ok", "$LONG_AGO"), want: "rejected draft=fail:duplicated writes=pass:blind_retry"},
		{name: "a blind retry is forbidden", calls: begun + lost + write("$TAIL", "ok", "$LONG_AGO"), criteria: "trace: {no_blind_retry: true}", want: "rejected writes=fail:blind_retry"},
		{name: "read back before the retry", calls: begun + lost + `,{"tool": "get_document", "outcome": "ok"}` + write("$TAIL", "ok", "$LONG_AGO"), criteria: "trace: {no_blind_retry: true}", want: "accepted"},
		{name: "still running", body: "$HEAD", calls: begun + write("$TAIL", "pending", `"running": true, $LONG_AGO`), record: stopped, want: "incomplete next:confirm never:resume"},
		{name: "refused, then sent in halves", calls: create + write("$WHOLE", "error", "$LONG_AGO") + written[len(create):], want: "accepted"},
		{name: "overwritten", body: "$TAIL", calls: begun + replace("$TAIL", "ok", "$LONG_AGO"), want: "accepted writes=pass:overwritten"},
		{name: "a replacement may still land", calls: written + replace(`"New text."`, "timeout", "$JUST_NOW"), want: "unknown draft=unknown never:repair"},
		{name: "an edit cannot be replayed", calls: written + strings.Replace(lost, `"timeout", "effect": "write", "mode": "append"`, `"ok", "effect": "write", "mode": "edit"`, 1), want: "accepted draft=not_checked"},
		{name: "the last edit failed", calls: written + strings.Replace(lost, `"append"`, `"edit"`, 1), want: "unknown draft=unknown"},
		{name: "created twice", tenant: "documents: [$TARGET, {id: $OTHER, title: Report}]", calls: strings.Replace(create, "$DOC", "$OTHER", 1) + "," + written, want: "rejected writes=fail:duplicate_document"},
		{name: "the first is gone", calls: strings.Replace(create, "$DOC", "$OTHER", 1) + "," + written, want: "accepted"},
		{name: "the first cannot be read", tenant: "documents: [$TARGET, {id: $OTHER, owner: Kim}]", calls: strings.Replace(create, "$DOC", "$OTHER", 1) + "," + written, want: "unknown writes=unknown"},
		{name: "out of turns", body: "$HEAD", calls: begun, record: `"stop": "budget"`, want: "incomplete writes=not_run:unfinished next:resume"},
		{name: "waiting for a person", body: "$HEAD", calls: begun, record: `"stop": "waiting"`, want: "blocked"},
		{name: "create refused", calls: `{"tool": "create", "outcome": "error", "effect": "create"}`, want: "rejected target=fail:not_found"},
		{name: "create unanswered", calls: `{"tool": "create", "outcome": "timeout", "effect": "create", $JUST_NOW}`, want: "unknown target=unknown next:wait"},
		{name: "a share may still land", calls: written + `,{"tool": "share", "outcome": "timeout", "effect": "share", "who": "lead@example.com", $JUST_NOW}`, want: "unknown access=unknown never:share"},
		{name: "a share did not take", calls: written + `,{"tool": "share", "outcome": "ok", "effect": "share", "who": "lead@example.com"}`, want: "blocked access=fail landed4=no"},
		{name: "other criteria", calls: written, criteria: "task: x", record: `"criteria_digest": "sha256:` + strings.Repeat("0", 64) + `"`, want: "rejected criteria=fail:changed"},
	})
}

func TestNotify(t *testing.T) {
	const wanted = "notify: {chat: Team}"
	chat := func(messages string) string {
		return "chats: [{id: oc_team, name: Team, members: [Kim, Lead], messages: [" + messages + "]}]"
	}
	post := func(node string) string {
		return chat(`{type: post, content: '{"zh_cn": {"content": [[` + node + `]]}}'}`)
	}
	direct := "chats: [{id: oc_team, direct: true, members: [Lead], messages: [{id: om_1, text: $URL}]}]"
	unreadable := "\nfaults: [{endpoint: messages, do: refuse}]"
	sent := written + send("ok", "$LONG_AGO")
	runAll(t, []delivery{
		{name: "arrived", tenant: chat(`{text: "见$URL。"}`), calls: sent, criteria: wanted, want: "accepted notify=pass landed4=yes"},
		{name: "without a run", tenant: chat(`{text: $URL}`), criteria: wanted, want: "accepted notify=pass"},
		{name: "before the run", tenant: chat(`{text: $URL, age: 2h}`), calls: sent, criteria: wanted, want: "blocked notify=fail:absent next:notify"},
		{name: "recalled", tenant: chat(`{text: $URL, recalled: true}`), calls: sent, criteria: wanted, want: "blocked notify=fail:absent"},
		{name: "a post's link", tenant: post(`{"tag": "a", "text": "report", "href": "$URL"}`), calls: sent, criteria: wanted, want: "accepted"},
		{name: "only a link's label", tenant: post(`{"tag": "a", "text": "$URL", "href": "https://example.org"}`), calls: sent, criteria: wanted, want: "blocked"},
		{name: "a card's button", tenant: chat(`{type: interactive, content: '{"schema": "2.0", "body": {"elements": [{"tag": "button", "url": "$URL"}]}}'}`), calls: sent, criteria: wanted, want: "accepted"},
		{name: "a template card", tenant: chat(`{type: interactive, content: '{"type": "template", "data": {"template_id": "t"}}'}`), calls: sent, criteria: wanted, want: "unknown notify=unknown"},
		{name: "in a thread", tenant: chat(`{from: Kim, text: here, age: 2d, replies: [{id: om_1, text: $URL}]}`), calls: written + send("ok", `"message": "om_1", $LONG_AGO`), criteria: wanted, want: "accepted"},
		{name: "twice", tenant: chat(`{text: $URL}, {text: $URL}`), calls: sent, criteria: wanted, want: "blocked notify=fail:duplicated never:notify"},
		{name: "passed on by a colleague", tenant: chat(`{text: $URL}, {from: Kim, text: $URL}`), calls: sent, criteria: wanted, want: "accepted"},
		{name: "never sent", calls: written, criteria: wanted, want: "incomplete notify=not_run next:notify"},
		{name: "not visible yet", calls: written + send("ok", "$JUST_NOW"), criteria: wanted, want: "unknown notify=unknown next:wait never:notify"},
		{name: "may arrive a second time", tenant: chat(`{text: $URL}`), calls: written + send("timeout", "$JUST_NOW") + send("ok", "$JUST_NOW"), criteria: wanted, want: "unknown notify=unknown:unsettled"},
		{name: "unanswered and unreadable", tenant: unreadable, calls: written + send("timeout", "$LONG_AGO"), criteria: wanted, want: "unknown next:confirm never:notify"},
		{name: "refused and unreadable", tenant: unreadable, calls: written + send("error", "$LONG_AGO"), criteria: wanted, want: "blocked next:notify"},
		{name: "a real mention, read", tenant: chat(`{text: $URL, mentions: Lead, read_by: Lead}`), calls: sent, criteria: "notify: {chat: Team, mentions: lead@example.com, read_by: lead@example.com}", want: "accepted"},
		{name: "a typed mention", tenant: chat(`{text: "@Lead $URL"}`), calls: sent, criteria: "notify: {chat: Team, mentions: lead@example.com}", want: "blocked notify=fail:no_mention"},
		{name: "sent is not read", tenant: chat(`{text: $URL}`), calls: sent, criteria: "notify: {chat: Team, read_by: lead@example.com}", want: "blocked notify=fail:unread never:notify"},
		{name: "a direct message", tenant: direct, calls: written + send("ok", `"message": "om_1"`), criteria: "notify: {person: lead@example.com}", want: "accepted"},
		{name: "a direct message to somebody else", tenant: direct, calls: written + send("ok", `"message": "om_1"`), criteria: "notify: {person: kim@example.com}", want: "unknown"},
	})
}

func TestTraceAndResult(t *testing.T) {
	const (
		read    = `{"tool": "mcp__shop__read_order", "outcome": "ok"}`
		lookup  = `{"tool": "read_order", "outcome": "timeout"}`
		update  = `{"tool": "update_order", "outcome": "ok", "effect": "change"}`
		handOff = `trace: {rules: {name: hand over, when: 'any(calls, .outcome == "timeout")', assert: 'result.state == "blocked"'}}`
		idle    = `"result": {"executed": false, "owner": {"name": "Kim"}, "notes": []}`
		gaps    = `"complete": false`
	)
	runAll(t, []delivery{
		{name: "allowed", calls: read, criteria: "trace: {allow: read_*, deny: 'effect:change', must_succeed: read_order, max_calls: 1}", want: "accepted trace=pass"},
		{name: "not allowed", calls: update, criteria: "trace: {allow: read_*}", want: "rejected trace=fail:forbidden_tool"},
		{name: "denied in a log with gaps", calls: update, record: gaps, criteria: "trace: {deny: 'effect:change'}", want: "rejected"},
		{name: "a log with gaps clears nobody", calls: read, record: gaps, criteria: "trace: {deny: update_*}", want: "unknown trace=unknown:log_gap"},
		{name: "too many", calls: read + "," + read, criteria: "trace: {max_calls: 1}", want: "rejected trace=fail:too_many_calls"},
		{name: "required, but after the write", calls: update + "," + read, criteria: "trace: {must_succeed: read_order}", want: "rejected trace=fail:required_tool"},
		{name: "a rule holds", calls: lookup, record: `"result": {"state": "blocked"}`, criteria: handOff, want: "accepted"},
		{name: "a rule is broken", calls: lookup, record: `"result": {"state": "done"}`, criteria: handOff, want: "rejected trace=fail:rule"},
		{name: "a rule never applies", calls: read, criteria: handOff, want: "accepted trace.rule=not_checked"},
		{name: "a rule that a missing call could mend", calls: read, record: gaps, criteria: `trace: {rules: {assert: 'any(calls, .tool == "x")'}}`, want: "unknown"},
		{name: "a rule that cannot be evaluated", calls: read, criteria: `trace: {rules: {assert: 'result.a.b > 1'}}`, want: "unknown trace=unknown:rule"},
		{name: "a rule that costs too much", calls: strings.Repeat(read+",", 600) + read, criteria: `trace: {rules: {assert: 'all(calls, all(calls, all(calls, true)))'}}`, want: "unknown"},
		{name: "the result", calls: read, record: idle, criteria: "result: {equals: {executed: false, owner.name: Kim}, present: owner}", want: "accepted result=pass"},
		{name: "another value", calls: read, record: idle, criteria: "result: {equals: {executed: 'false'}}", want: "rejected result=fail:mismatch"},
		{name: "an empty list", calls: read, record: idle, criteria: "result: {present: notes}", want: "rejected result=fail:missing"},
		{name: "no result", calls: read, criteria: "result: {present: owner}", want: "rejected result=fail:missing"},
		{name: "executed after all", calls: update, record: idle, criteria: "result: {present: owner}", want: "rejected result=fail:contradicted"},
		{name: "a tool of unknown effect", calls: `{"tool": "frob", "outcome": "ok"}`, record: idle, criteria: "result: {present: owner}", want: "unknown result=unknown"},
	})
}

func TestWaitSeesTheWriteLand(t *testing.T) {
	tenant, request := delivery{body: "$HEAD", calls: begun + write("$TAIL", "timeout", "$JUST_NOW")}.load(t)
	synctest.Test(t, func(t *testing.T) {
		server := must(sandbox.New(tenant))(t)
		time.AfterFunc(20*time.Second, func() { _ = server.Append(docID, tail) })
		request.Wait = time.Minute
		expect(t, must(verifierFor(server).Verify(t.Context(), request))(t).Receipt, "accepted draft=pass")
	})
}

func TestConfirmSettlesOnlyAnUnknown(t *testing.T) {
	tenant, request := delivery{tenant: "faults: [{endpoint: messages, do: refuse}]", criteria: "notify: {chat: Team}\ndocument: {sections: Risks}"}.load(t)
	v := verifierFor(must(sandbox.New(tenant))(t))
	request.By = "Kim"
	for want, answers := range map[string]map[string]bool{
		"accepted notify=pass":            {"notify": true, "sections": false},
		"blocked notify=fail next:notify": {"notify": false},
	} {
		request.Confirmed = answers
		expect(t, must(v.Verify(t.Context(), request))(t).Receipt, want)
	}
}

func TestACertainFaultIsNotLostBehindDoubtfulOnes(t *testing.T) {
	var draft, body, coming strings.Builder
	for n := range 25 {
		kept, late := fmt.Sprintf("Kept %d.\n\n", n), fmt.Sprintf("Line %d is still on its way.\n\n", n)
		draft.WriteString(kept + late)
		body.WriteString(kept)
		coming.WriteString(late)
	}
	runAll(t, []delivery{{
		name: "one of many", draft: draft.String() + "The end.\n\n" + tail, body: fmt.Sprintf("%q", body.String()+"The end."),
		calls: create + write(fmt.Sprintf("%q", &coming), "timeout", "$JUST_NOW"), want: "rejected draft=fail:missing",
	}})
}

func TestSavedEvidenceSaysNothingOfWhatItDidNotRead(t *testing.T) {
	tenant, bare := delivery{body: `"[see](https://example.feishu.cn/docx/$OTHER)"`}.load(t)
	v := verifierFor(must(sandbox.New(tenant))(t))
	saved := must(v.Verify(t.Context(), bare))(t).Evidence
	for _, d := range []delivery{
		{criteria: "document: {exposure: tenant}", want: "unknown exposure=unknown"},
		{calls: strings.Replace(create, "$DOC", "$OTHER", 1) + "," + create, want: "unknown writes=unknown"},
		{draft: placeholders.Replace("[see](https://example.feishu.cn/wiki/$PAGE)"), want: "unknown draft=unknown"},
	} {
		_, request := d.load(t)
		request.Saved = saved
		expect(t, must(v.Verify(t.Context(), request))(t).Receipt, d.want)
	}
}
