package checks_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// chatsAre is [chatsHold], with more that was read of the chats.
func chatsAre(m evidence.Message, change func(*evidence.Messages)) func(*checks.Input, *evidence.Evidence) {
	return func(in *checks.Input, e *evidence.Evidence) {
		chatsHold(m)(in, e)
		change(e.Messages[platform])
	}
}

func TestADirectMessageStandsInItsRecipientsChat(t *testing.T) {
	toLead := func(c *run.Call) { c.Who, c.Chat = "lead", "" }
	sent, unanswered := withCalls(with(sending("1", outageNotice), toLead)), withCalls(with(unansweredSend(outageNotice), toLead))
	message := posted("1", outageNotice)
	members := func(fact evidence.Fact[[]string]) func(*checks.Input, *evidence.Evidence) {
		return chatsAre(message, func(read *evidence.Messages) { read.Members = map[string]evidence.Fact[[]string]{"team": fact} })
	}
	people := func(ids ...string) evidence.Fact[[]string] { return evidence.Of(ids, nil) }
	hidden := func(cause evidence.Cause) evidence.Fact[[]string] {
		return evidence.Failed[[]string](&evidence.Problem{Cause: cause})
	}
	isGroup := func(read *evidence.Messages) { read.Groups = []string{"team"} }
	isOwn := func(read *evidence.Messages) { read.DirectChats = map[string]string{"lead": "team"} }
	playScenes(t, "actions", []scene{
		{name: "theirs", calls: sent, change: members(people("lead")), want: "pass"},
		{name: "a group with them", calls: sent, change: members(people("lead", "kim")), want: "fail changed"},
		{name: "a known group", calls: sent, change: chatsAre(message, isGroup), want: "fail changed"},
		{name: "somebody else's", calls: sent, change: members(people("kim")), want: "fail changed"},
		{name: "never told", calls: sent, change: members(hidden(evidence.Refused)), want: "pass"},
		{name: "an outage", calls: sent, change: members(hidden(evidence.Outage)), want: "unknown unreadable"},
		{name: "no answer, but there", calls: unanswered, change: chatsAre(message, isOwn), want: "pass"},
		{name: "no answer, perhaps elsewhere", calls: unanswered, change: chatsAre(posted("1", "Hi"), isOwn), want: "unknown unanswered"},
	})
}

func TestALongMessageMayArriveInParts(t *testing.T) {
	var text strings.Builder
	for n := range 200 {
		fmt.Fprintf(&text, "Step %d is done. ", n)
	}
	whole := text.String()
	start, end, sent := posted("0", whole[:2000]), posted("1", whole[2000:]), withCalls(sending("1", whole))
	playScenes(t, "actions", []scene{
		{name: "both", calls: sent, change: chatsHold(start, end), want: "pass"},
		{name: "one", calls: sent, change: chatsHold(end), want: "fail changed"},
		{name: "a colleague's", calls: sent, change: chatsHold(byColleague(start), end), want: "fail changed"},
		{name: "much earlier", calls: sent, change: chatsHold(postedAt(-time.Hour, start), end), want: "fail changed"},
	})
}

func TestAnyAttachmentOfAMessageCounts(t *testing.T) {
	sent := withCalls(with(sending("1", ""), func(c *run.Call) { c.File = "b.csv" }))
	carrying := func(more ...string) evidence.Message {
		return with(posted("1", ""), func(m *evidence.Message) { m.File, m.MoreFiles = "a.csv", more })
	}
	playScenes(t, "actions", []scene{
		{name: "the second", calls: sent, change: chatsHold(carrying("b.csv")), want: "pass"},
		{name: "none", calls: sent, change: chatsHold(carrying()), want: "fail changed"},
	})
}
