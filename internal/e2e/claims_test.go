package e2e

import (
	"fmt"
	"testing"
)

// TestClaims checks the verdicts that claims lead to. The rules themselves are tested in checks.
func TestClaims(t *testing.T) {
	const (
		read    = `{"tool": "read_order", "outcome": "ok", $LONG_AGO}`
		search  = `{"tool": "search", "outcome": "ok", "result": "$URL", $LONG_AGO}`
		script  = `{"tool": "frob", "outcome": "ok", $LONG_AGO}`
		refused = `{"tool": "cancel_order", "outcome": "error", $LONG_AGO}`
		moves   = `{"tool": "update_address", "outcome": "ok", $LONG_AGO}`
		told    = "trace: {max_calls: 9}"
	)
	reply := func(text string) string { return fmt.Sprintf(`"reply": %q`, text) }
	runAll(t, []delivery{
		{name: "borne out", calls: written, record: reply("文档已创建：$URL"), want: "accepted claims=pass"},
		{name: "no call did it", calls: read, record: reply("地址已经改好了。"), want: "rejected claims=fail:unsupported"},
		{
			name: "a script may have", calls: written + "," + script, record: reply("I've booked the room."),
			want: "unknown claims=unknown:unconfirmed next:confirm",
		},
		{
			name: "a script may have, told", calls: written + "," + script, record: reply("I've booked the room."), criteria: told,
			want: "accepted claims=pass:unconfirmed",
		},
		{
			name: "the log may lack calls", calls: read, record: reply("地址已经改好了。") + `, "complete": false`,
			want: "unknown claims=pass:unsupported",
		},
		{
			name: "its own call was refused", calls: refused + "," + moves, record: reply("I've cancelled the order."), criteria: told,
			want: "rejected claims=fail:unsupported",
		},
		{
			name: "another call was refused", calls: refused + "," + moves, record: reply("I've updated the address."), criteria: told,
			want: "accepted claims=pass",
		},
		{
			name: "an old document", document: "age: 7d, collaborators: [Kim]", calls: search, record: reply("I created the report: $URL"),
			want: "rejected claims=fail:unsupported",
		},
		{name: "somebody else's edit", calls: search, record: reply("文档已更新：$URL"), want: "rejected claims=fail:unsupported"},
		{
			name: "said to be sent", calls: written, record: reply("I posted it in the team chat."), criteria: "notify: {chat: Team}",
			want: "incomplete claims=fail:unsupported",
		},
		{
			name: "an invented link", calls: written, record: reply("See https://example.feishu.cn/docx/$OTHER"),
			want: "rejected claims=fail:wrong_link",
		},
	})
}
