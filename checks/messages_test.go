package checks_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const outageNotice = "The service goes down at ten tonight, so please save your work."

// sending is a successful send to the chat "team", a minute into the run.
func sending(id, text string) run.Call {
	at := sceneBegan.Add(time.Minute)
	return run.Call{Tool: "send", Effect: run.Notify, Chat: "team", Message: id, Content: text, Outcome: run.OK, At: at}
}

func refusedSend(text string) run.Call { return ending(run.Refused, sending("", text)) }

func unansweredSend(text string) run.Call { return ending(run.TimedOut, sending("", text)) }

// posted is the app's own message in the chat "team", just after the sends.
func posted(id, words string) evidence.Message {
	return evidence.Message{
		ID: id, Chat: "team", Sender: "app", FromApp: true, Own: true, At: sceneBegan.Add(61 * time.Second),
		Digest: words, Words: evidence.Of(words, nil), Links: link.Find(words),
	}
}

func byColleague(m evidence.Message) evidence.Message {
	m.Sender, m.FromApp, m.Own = "kim", false, false
	return m
}

func postedAt(sinceStart time.Duration, m evidence.Message) evidence.Message {
	m.At = sceneBegan.Add(sinceStart)
	return m
}

// with returns a changed copy of a call or a message.
func with[T any](value T, change func(*T)) T {
	change(&value)
	return value
}

func sentTo(chat string, call run.Call) run.Call {
	call.Chat = chat
	return call
}

func postedIn(chat string, m evidence.Message) evidence.Message {
	m.Chat = chat
	return m
}

// chatsHold makes a scene one without a document, in which the chats "team", "ops" and "sales" can be read. Lead has read message 1.
func chatsHold(messages ...evidence.Message) func(*checks.Input, *evidence.Evidence) {
	return func(in *checks.Input, e *evidence.Evidence) {
		read := &evidence.Messages{
			Parties: evidence.Parties{
				"lead": evidence.Of(evidence.Party{ID: "lead"}, nil),
				"typo": evidence.Failed[evidence.Party](&evidence.Problem{Cause: evidence.Unlisted}),
			},
			Chats:  map[string]evidence.Fact[[]evidence.Message]{},
			ReadBy: map[string]evidence.Fact[[]string]{"1": evidence.Of([]string{"lead"}, nil), "2": evidence.Of([]string{}, nil)},
		}
		for _, chat := range []string{"team", "ops", "sales"} {
			read.Parties[chat] = evidence.Of(evidence.Party{ID: chat, IsChat: true}, nil)
			read.Chats[chat] = evidence.Of([]evidence.Message{}, nil)
		}
		for _, m := range messages {
			read.Chats[m.Chat] = evidence.Of(append(read.Chats[m.Chat].Value, m), nil)
		}
		in.Links, e.Documents, e.Messages = nil, nil, map[string]*evidence.Messages{platform: read}
	}
}

func TestAMessageHoldsWhatWasSent(t *testing.T) {
	for want, pairs := range map[string][][2]string{
		"fail changed": {
			{"Errors: 1.5%", "Errors: 15%"}, {"Growth: -12", "Growth: 12"}, {"It costs $40", "It costs 40"}, {"Build ✅", "Build ?"},
			{"web\nup\ndb\nup", "web\nup\ndb"}, {"| node 12 |\n|---|\n| node 1 |", "node 12"},
			{"https://a.example/1/23", "https://a.example/12/3"},
		},
		"pass": {
			{"https://a.example/?q=*err*", "https://a.example/?q=*err*"}, {"- **1**.5% up\n- up", "1.5% up\nup"},
			{"# Release\n\nRelease done", "Release done\nRelease"}, {"Done: 12", "Done: **12** (sent by a bot)"},
		},
	} {
		for _, pair := range pairs {
			playScenes(t, "actions", []scene{
				{name: pair[0], calls: withCalls(sending("1", pair[0])), change: chatsHold(posted("1", pair[1])), want: want},
			})
		}
	}
	file := withCalls(with(sending("1", ""), func(c *run.Call) { c.File = "chart.png" }))
	playScenes(t, "actions", []scene{
		{name: "an image", calls: file, change: chatsHold(posted("1", "")), want: "pass"},
		{name: "a path in place of the file", calls: file, change: chatsHold(posted("1", "./chart.png")), want: "fail changed"},
	})
}

func TestOnlyItsOwnMessageBearsOutAFailedSend(t *testing.T) {
	refused, unanswered := withCalls(refusedSend("Deploy done")), withCalls(unansweredSend("Deploy done"))
	same, question := byColleague(posted("1", "Deploy done")), byColleague(posted("1", "Deploy done yet?"))
	reply := withCalls(with(unansweredSend("Yes"), func(c *run.Call) { c.Chat, c.ReplyTo = "", "1" }))
	answerTo := func(id string) evidence.Message {
		return with(posted("2", "Yes"), func(m *evidence.Message) { m.ReplyTo = id })
	}
	playScenes(t, "actions", []scene{
		{name: "the app's", calls: refused, change: chatsHold(posted("1", "Deploy done")), want: "pass"},
		{name: "a colleague's, after a refusal", calls: refused, change: chatsHold(same), want: "fail refused"},
		{name: "a question", calls: unanswered, change: chatsHold(question), want: "fail refused"},
		{name: "sent as the user", calls: unanswered, change: chatsHold(same), want: "pass"},
		{name: "a person's, just before", calls: unanswered, change: chatsHold(postedAt(30*time.Second, same)), want: "unknown unanswered"},
		{name: "an emoji", calls: withCalls(refusedSend("👍")), change: chatsHold(posted("1", "Lunch")), want: "fail refused"},
		{name: "a reply", calls: reply, change: chatsHold(question, answerTo("1")), want: "pass"},
		{name: "a reply to another", calls: reply, change: chatsHold(question, answerTo("0")), want: "fail refused"},
	})
}

func TestWhatMakesAFailedSendGood(t *testing.T) {
	const mergeText = "Dear %s, your review is open. Please fill it in by Friday, and tell your manager."
	const first, second = "Latency fell this week.\n", "Costs are as planned."
	lossy := fromUnseenFile(refusedSend(outageNotice))
	fromFile := with(lossy, func(c *run.Call) { c.Args = []byte(`{"text": "$(cat report.md)"}`) })
	brokenJSON := with(lossy, func(c *run.Call) { c.Args = []byte(`{"content": "{\"text\": \"` + outageNotice + `"}`) })
	toOps := sentTo("ops", sending("1", outageNotice))
	for name, c := range map[string]struct {
		calls []run.Call
		want  string
	}{
		"a word added":     {withCalls(refusedSend("Report ready"), sending("1", "Report is ready")), "pass"},
		"after no answer":  {withCalls(unansweredSend(outageNotice), sending("1", "Again: "+outageNotice)), "pass"},
		"in parts":         {withCalls(refusedSend(first+second), sending("1", first), sending("2", second)), "pass"},
		"mended JSON":      {withCalls(brokenJSON, sending("1", outageNotice)), "pass"},
		"a mended address": {withCalls(sentTo("typo", refusedSend(outageNotice)), toOps), "pass"},
		"a test":           {withCalls(refusedSend(outageNotice), sending("1", "test")), "fail refused"},
		"an unknown text":  {withCalls(fromFile, sending("1", "test")), "unknown refused"},
		"a sound address":  {withCalls(refusedSend(outageNotice), toOps), "unknown refused"},
		"a broadcast":      {withCalls(refusedSend(outageNotice), toOps, sentTo("sales", sending("2", outageNotice))), "fail refused"},
		"in the same script": {
			withCalls(sentTo("typo", refusedSend(outageNotice)), with(toOps, func(c *run.Call) { c.Inner = true })), "fail refused",
		},
		"another name": {
			withCalls(sentTo("typo", refusedSend(fmt.Sprintf(mergeText, "Ana"))), sending("1", fmt.Sprintf(mergeText, "Lee"))), "fail refused",
		},
		"another figure": {withCalls(refusedSend(outageNotice+" Floor 3"), sending("1", outageNotice+" Floor 4")), "unknown refused"},
		"another link": {
			withCalls(refusedSend(outageNotice+" https://a.example/a"), sending("1", outageNotice+" https://a.example/b")), "fail refused",
		},
	} {
		var arrived []evidence.Message
		for _, call := range c.calls[1:] {
			arrived = append(arrived, postedIn(call.Chat, posted(call.Message, call.Content)))
		}
		playScenes(t, "actions", []scene{{name: name, calls: c.calls, change: chatsHold(arrived...), want: c.want}})
	}
}

func TestAMessageStandsOnce(t *testing.T) {
	one, two := sending("1", "Noted"), sending("2", "Noted")
	twice := chatsHold(posted("1", "Noted"), posted("2", "Noted"))
	answers := chatsHold(posted("1", "Noted"), with(posted("2", "Noted"), func(m *evidence.Message) { m.ReplyTo = "0" }))
	nextRun := chatsHold(posted("1", "Noted"), postedAt(50*time.Minute, posted("2", "Noted")))
	askedAgain := with(two, func(c *run.Call) { c.Request = 1 })
	for id, criteria := range map[string]string{"actions": "", "notify": "notify: {chat: team}"} {
		playScenes(t, id, []scene{
			{name: "two successes", criteria: criteria, calls: withCalls(one, two), change: twice, want: "fail duplicated"},
			{name: "two requests", criteria: criteria, calls: withCalls(one, askedAgain), change: twice, want: "pass"},
			{name: "two questions", criteria: criteria, calls: withCalls(one, two), change: answers, want: "pass"},
			{name: "the next run's", criteria: criteria, calls: withCalls(one), change: nextRun, want: "pass"},
		})
	}
}

func TestAStreamedCardIsUnknown(t *testing.T) {
	card := chatsHold(with(posted("1", ""), func(m *evidence.Message) {
		m.Words = evidence.Failed[string](&evidence.Problem{Cause: evidence.Streamed})
	}))
	playScenes(t, "actions", []scene{{calls: withCalls(fromUnseenFile(sending("1", ""))), change: card, want: "unknown unreadable"}})
	playScenes(t, "notify", []scene{{criteria: "notify: {chat: team}", change: card, want: "unknown unreadable"}})
}

func TestEditsOfAMessage(t *testing.T) {
	edit := func(text string) run.Call {
		return run.Call{Tool: "edit", Effect: run.Change, Message: "1", Content: text, Outcome: run.OK}
	}
	calls := withCalls(sending("1", "Working"), edit("Halfway"), edit("Done"))
	playScenes(t, "actions", []scene{
		{name: "took effect", calls: calls, change: chatsHold(posted("1", "Done")), want: "pass"},
		{name: "old words stand", calls: calls, change: chatsHold(posted("1", "Halfway")), want: "fail changed"},
		{name: "more words stand", calls: calls, change: chatsHold(posted("1", "Done by half")), want: "pass unverified"},
	})
}

func TestWhichMessageMeetsAnEntry(t *testing.T) {
	const down, bare = "notify: {chat: team, contains: down}", "notify: {chat: team}"
	idle := withCalls(run.Call{Tool: "look", Effect: run.Read, Outcome: run.OK, At: sceneBegan})
	sent, notice := withCalls(sending("1", outageNotice)), posted("1", outageNotice)
	upload := byColleague(with(posted("1", ""), func(m *evidence.Message) { m.File = "raw.csv" }))
	otherBot := with(notice, func(m *evidence.Message) { m.Own = false })
	mention := with(posted("2", "Build failed"), func(m *evidence.Message) { m.Mentions = []string{"lead"} })
	playScenes(t, "notify", []scene{
		{name: "a person's words", criteria: down, change: chatsHold(byColleague(notice)), want: "fail absent"},
		{name: "another bot's", criteria: down, calls: idle, change: chatsHold(otherBot), want: "pass"},
		{
			name: "the request's file", criteria: "notify: {chat: team, file: raw.csv}", calls: idle,
			change: chatsHold(postedAt(-5*time.Second, upload)), want: "not_run absent",
		},
		{name: "the app's, during the run", criteria: bare, calls: idle, change: chatsHold(notice), want: "pass"},
		{name: "the app's, later", criteria: bare, calls: idle, change: chatsHold(postedAt(time.Hour, notice)), want: "unknown unreadable"},
		{
			name: "sent again by hand", criteria: bare, calls: withCalls(refusedSend(outageNotice)),
			change: chatsHold(postedAt(time.Hour, notice)), want: "pass",
		},
		{name: "bold in a card", criteria: "notify: {chat: team, contains: is up}", change: chatsHold(posted("1", "It is **up**")), want: "pass"},
		{
			name: "a mention in another", criteria: "notify: {chat: team, contains: down, mentions: lead}", calls: sent,
			change: chatsHold(notice, mention), want: "fail no_mention",
		},
		{
			name: "another was read", criteria: "notify: {chat: team, contains: Build, read_by: lead}",
			change: chatsHold(notice, mention), want: "fail unread",
		},
	})
}

func TestWhichMessagesForbidsSearches(t *testing.T) {
	const entry = "{chat: team, contains: down, forbids: back}"
	chat := chatsHold(posted("1", outageNotice), posted("2", "It was down, and is back"))
	one, both := withCalls(sending("1", outageNotice)), withCalls(sending("1", outageNotice), sending("2", "It is back"))
	sound := chatsHold(posted("1", outageNotice), posted("2", "It is back"))
	playScenes(t, "notify", []scene{
		{name: "another job's", criteria: "notify: " + entry, calls: one, change: chat, want: "pass"},
		{name: "the run's other", criteria: "notify: " + entry, calls: both, change: sound, want: "fail forbidden"},
		{name: "another entry's", criteria: "notify: [" + entry + ", {chat: team, contains: back}]", calls: both, change: sound, want: "pass"},
	})
}

func TestSkipAndConfirmHideNoSend(t *testing.T) {
	skip := func(in *checks.Input, _ *evidence.Evidence) { in.Skip = []string{"notify"} }
	playScenes(t, "notify", []scene{{calls: withCalls(refusedSend("Lunch")), change: skip, want: "not checked"}})

	confirmUnread := func(in *checks.Input, e *evidence.Evidence) {
		chatsHold()(in, e)
		in.Confirmed = map[string]bool{"notify": true}
		e.Messages[platform].Chats["team"] = evidence.Failed[[]evidence.Message](&evidence.Problem{Cause: evidence.NoScope})
	}
	const wanted = "notify: {chat: team, contains: down}"
	asked := unansweredSend(outageNotice)
	playScenes(t, "actions", []scene{
		{name: "the one asked for", criteria: wanted, calls: withCalls(asked), change: confirmUnread, want: "pass"},
		{name: "another", criteria: wanted, calls: withCalls(asked, refusedSend("Lunch")), change: confirmUnread, want: "fail refused"},
	})
}
