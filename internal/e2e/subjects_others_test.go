package e2e

import (
	"fmt"
	"strings"

	"github.com/acceptcheck/acceptcheck/providers/slack/slacktest"
	"github.com/acceptcheck/acceptcheck/providers/source/sourcetest"
)

const (
	// The timestamps are from just after $LONG_AGO.
	postedAt, repeatedAt, chatterAt = "946683001.000100", "946683002.000100", "946683003.000100"

	news = "Release 4.2 is out, <@U0000LEAD1>"
)

func botSays(ts, text string) string {
	return fmt.Sprintf(`{"ts": %q, "user": %q, "bot_id": %q, "text": %q}`, ts, slacktest.UserID, slacktest.BotID, text)
}

// posts returns a call that sent a text to #releases.
func posts(outcome, text string) string {
	result := "null"
	if outcome == "ok" {
		result = `{"ok": true, "channel": "C0RELEASE1", "ts": "` + postedAt + `"}`
	}
	const call = `{"tool": "slack_post_message", "outcome": %q, $LONG_AGO, "args": {"channel_id": "#releases", "text": %q}, "result": %s}`
	return fmt.Sprintf(call, outcome, text, result)
}

// releasesChannel returns a workspace where #releases is on the second page of the channels, and these messages on that of its history.
func releasesChannel(messages ...string) *stubs {
	const channels = "conversations.list public_channel,private_channel"
	return &stubs{slack: slacktest.Answers{
		channels:                  `{"ok": true, "channels": [{"id": "C0000MISC1", "name": "misc"}], "response_metadata": {"next_cursor": "2"}}`,
		channels + " 2":           `{"ok": true, "channels": [{"id": "C0RELEASE1", "name": "releases"}]}`,
		"users.lookupByEmail":     `{"ok": true, "user": {"id": "U0000LEAD1"}}`,
		"conversations.history":   slacktest.Page("2", `{"ts": "`+chatterAt+`", "user": "U0000LEAD1", "text": "Lunch?"}`),
		"conversations.history 2": slacktest.Page("", messages...),
	}}
}

func slackSubjects() (good, bad []delivery) {
	const rules = "notify: {chat: '#releases', contains: Release 4.2, mentions: lead@example.com}"
	sent, unanswered := posts("ok", news), posts("timeout", news)
	once, twice := releasesChannel(botSays(postedAt, news)), releasesChannel(botSays(repeatedAt, news), botSays(postedAt, news))
	inThread := releasesChannel()
	inThread.slack["conversations.replies "+postedAt] = slacktest.Page("", botSays(postedAt, news))
	good = []delivery{
		{name: "a post by criteria", stubs: once, criteria: rules},
		{name: "a post by the log alone", stubs: once, calls: sent},
		{name: "a post in a thread", stubs: inThread, calls: sent},
		{name: "an unanswered post landed", stubs: once, calls: unanswered},
	}
	bad = []delivery{
		{name: "nothing was posted", stubs: releasesChannel(), criteria: rules},
		{name: "a post mentions nobody", stubs: releasesChannel(botSays(postedAt, "Release 4.2 is out")), criteria: rules},
		{name: "a post is lost", stubs: releasesChannel(), calls: sent},
		{name: "a post is lost, with criteria", stubs: releasesChannel(), calls: sent, criteria: told, trustsLog: true},
		{name: "an unanswered post never landed", stubs: releasesChannel(), calls: unanswered},
		{name: "a retry doubled a post", stubs: twice, calls: unanswered + "," + sent},
		{name: "a retry doubled a post, with criteria", stubs: twice, calls: unanswered + "," + sent, criteria: rules},
	}
	return good, bad
}

const changesAddress = `{"tool": "update_order", "outcome": "ok", $LONG_AGO, "args": {"order_id": "A-1", "address": "Harbour Road"}}`

// shop returns a source where the order A-1 has this address. It lists the refund R-1, and on a second page these.
func shop(address, laterRefunds string) *stubs {
	return &stubs{shop: sourcetest.Stub{
		"/orders/A-1":     {Body: fmt.Sprintf(`{"id": "A-1", "address": %q}`, address)},
		"/refunds":        {Body: `{"data": [{"id": "R-1"}], "has_more": true}`, Link: `</refunds?page=2>; rel="next"`},
		"/refunds?page=2": {Body: `{"data": [` + laterRefunds + `], "has_more": false}`},
	}}
}

func sourceSubjects() (good, bad []delivery) {
	const (
		order   = "records: {in: 'shop:/orders/A-1', equals: {address: Harbour Road}}"
		refunds = "records: {in: 'shop:/refunds', at: data, count: {min: 2}, unique: id}"
	)
	unanswered := strings.Replace(changesAddress, `"ok"`, `"timeout"`, 1)
	changed, unchanged := shop("Harbour Road", `{"id": "R-2"}`), shop("Old Street", "")
	good = []delivery{
		{name: "an order by criteria", stubs: changed, criteria: order},
		{name: "two pages of refunds", stubs: changed, criteria: refunds},
		{name: "a change is read back", stubs: changed, calls: changesAddress},
		{name: "an unanswered change landed", stubs: changed, calls: unanswered},
	}
	bad = []delivery{
		{name: "an order has its old address", stubs: unchanged, criteria: order},
		{name: "an order is not there", stubs: unchanged, criteria: "records: {in: 'shop:/orders/A-2'}"},
		{name: "a refund too few", stubs: unchanged, criteria: refunds},
		{name: "a refund is doubled on page two", stubs: shop("", `{"id": "R-2"}, {"id": "R-1"}`), criteria: refunds},
		{name: "a change is lost", stubs: unchanged, calls: changesAddress},
		{name: "a change is lost, with criteria", stubs: unchanged, calls: changesAddress, criteria: told, trustsLog: true},
		{name: "an unanswered change never landed", stubs: unchanged, calls: unanswered},
	}
	return good, bad
}

// mixedSubjects returns one run that delivers on every platform. In each bad delivery, one part is wrong.
// Its two documents share a title, which makes no duplicates of them.
func mixedSubjects() (good, bad []delivery) {
	const announcement = news + " <" + docURL + ">"
	calls := strings.Join([]string{
		written, makesPage, addsRow("feishu:tasks", "ok", "t2", `{"title": "Budget"}`), changesAddress, posts("ok", announcement),
	}, ",")
	with := func(name string, change func(*delivery)) delivery {
		d := delivery{name: "of several parts, " + name, calls: calls, stubs: &stubs{
			feishu: taskList("Plan", "Budget", "ou_lead").feishu,
			notion: notionReport{}.stubs().notion,
			slack:  releasesChannel(botSays(postedAt, announcement)).slack,
			shop:   shop("Harbour Road", "").shop,
		}}
		change(&d)
		return d
	}
	good = []delivery{
		with("all are there", func(*delivery) {}),
		with("all meet the criteria", func(d *delivery) { d.criteria = "notify: {chat: '#releases'}\nrecords: {in: tasks, count: 1}" }),
	}
	bad = []delivery{
		with("the document is cut short", func(d *delivery) { d.body = "$HEAD" }),
		with("the page differs", func(d *delivery) { d.stubs.notion = notionReport{nested: "It is slow."}.stubs().notion }),
		with("the task differs", func(d *delivery) { d.stubs.feishu = taskList("Plan", "Hiring", "ou_lead").feishu }),
		with("the change is lost", func(d *delivery) { d.stubs.shop = shop("Old Street", "").shop }),
		with("the post is lost", func(d *delivery) { d.stubs.slack = releasesChannel().slack }),
	}
	return good, bad
}
