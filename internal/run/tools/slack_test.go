package tools

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

const slackPosted = `{"ok":true,"channel":"C0123ABCD","ts":"1800000002.000100"}`

// briefly writes the fields of a call that say where a message went, and what it said.
func briefly(call run.Call) string {
	text := fmt.Sprintln(call.Effect, call.Mode, call.Outcome, call.Platform, call.Who, call.Chat, call.Message, call.ReplyTo, call.Content)
	return strings.Join(strings.Fields(text), " ")
}

func TestSlackTools(t *testing.T) {
	const sent = "notify ok slack C0123ABCD C0123ABCD/1800000002.000100 "
	for _, c := range []struct{ tool, args, result, want string }{
		{
			"mcp__claude_ai_Slack__slack_send_message", `{"channel_id":"U0123ABCD","message":"Hi"}`,
			`{"message_context":{"channel_id":"D0123ABCD","message_ts":"1800000002.000100"}}`,
			"notify ok slack U0123ABCD D0123ABCD D0123ABCD/1800000002.000100 Hi",
		},
		{"slack_reply_to_thread", `{"channel_id":"C0123ABCD","thread_ts":"1.1","text":"Hi"}`, slackPosted, sent + "C0123ABCD/1.1 Hi"},
		{"SLACK_SEND_MESSAGE", `{"channel":"C0123ABCD","markdown_text":"Hi"}`, `{"data":` + slackPosted + `}`, sent + "Hi"},
		{"slack_post_message", `{"channel_id":"team","text":"Hi"}`, `{"ok":false,"error":"not_in_channel"}`, "notify error slack team Hi"},
		{"conversations_add_message", `{"channel_id":"#team","payload":"Hi"}`, `"MsgID,UserID"`, "notify ok slack #team Hi"},
		{"slack_send_message_draft", `{"channel_id":"C0123ABCD","message":"Hi"}`, `{}`, "change ok"},
		{"slack_schedule_message", `{"channel_id":"C0123ABCD","message":"Hi"}`, `{}`, "change ok"},
		{"conversations_replies", `{}`, `{}`, "read ok"},
		{"send_message", `{"channel":"C0123ABCD","text":"Hi"}`, slackPosted, "notify ok slack C0123ABCD 1800000002.000100 Hi"},
		{"discord_send_message", `{"channel":"#team","text":"Hi"}`, `{}`, "notify ok unknown #team Hi"},
		{
			"message", `{"action":"send","channel":"slack","target":"channel:C0123ABCD","message":"Hi"}`,
			`{"result":{"messageId":"1800000002.000100","channelId":"C0123ABCD"}}`, sent + "Hi",
		},
		{
			"message", `{"action":"delete","target":"channel:C0123ABCD","messageId":"1800000002.000100"}`, `{"ok":true}`,
			"change delete ok slack C0123ABCD/1800000002.000100",
		},
	} {
		if got := briefly(describe(t, Use{Tool: c.tool, Args: c.args, Result: c.result, Outcome: run.OK}).Calls[0]); got != c.want {
			t.Errorf("%s %s\n got %s\nwant %s", c.tool, c.args, got, c.want)
		}
	}
}

func TestSlackCommands(t *testing.T) {
	const api, sent = "https://slack.com/api/", "notify ok slack C0123ABCD C0123ABCD/1800000002.000100"
	const button = `{"type":"actions","elements":[{"type":"button","url":"https://a.example","text":{"type":"plain_text","text":"Open"}}]}`
	for command, want := range map[string]string{
		"curl " + api + `chat.postMessage -d '{"channel":"C0123ABCD","text":"a=b"}'`:                       sent + " a=b",
		"curl " + api + "chat.postMessage -d channel=C0123ABCD -d 'text=a+b&mrkdwn=true'":                  sent + " a b",
		"curl " + api + "chat.postMessage -F channel=C0123ABCD --data-urlencode 'text=a+b&c'":              sent + " a+b&c",
		"curl " + api + `chat.postMessage -d channel=C0123ABCD -d "text=$WORDS"`:                           sent,
		`curl "$SLACK_BASE_URL/chat.postMessage?channel=C0123ABCD&text=Hi"`:                                sent + " Hi",
		"slack api chat.postMessage channel=C0123ABCD text=Hidden blocks='[" + button + "]'":               sent + " <https://a.example|Open>",
		`slack api chat.postMessage --json '{"channel":"C0123ABCD","blocks":[{"type":"table"}]}'`:          sent,
		"slack api chat.update channel=C1 ts=1.1 text=New":                                                 "change ok slack C0123ABCD/1.1 New",
		"openclaw message send --channel slack --target user:U0123ABCD --message Hi":                       "notify ok slack U0123ABCD Hi",
		"curl " + api + "chat.scheduleMessage -d channel=C0123ABCD":                                        "change ok",
		"curl " + api + "conversations.history -d channel=C0123ABCD":                                       "read ok",
		`curl https://hooks.slack.com/services/T1/B1/key -d '{"text":"Hi","attachments":[{"text":"Up"}]}'`: "notify ok unknown Hi Up",
	} {
		calls := bash(t, command, slackPosted).Calls
		if got := briefly(calls[0]); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}
