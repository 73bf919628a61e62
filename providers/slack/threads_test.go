package slack

import (
	"fmt"
	"slices"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

func TestRepliesAreReadFromActiveThreads(t *testing.T) {
	const idle = first + ` "reply_count": 1, "latest_reply": "1790000000.000100"`
	const recent = "1799990000.000100"
	thread := page("", recent, second+` "thread_ts": "`+recent+`"`)
	history := page("", third, idle, recent+` "reply_count": 1`)
	busy := make([]string, maxThreads+1)
	for i := range busy {
		busy[i] = fmt.Sprintf(`18000001%02d.000100 "reply_count": 1`, i)
	}
	for want, set := range map[string]answers{
		"found, 1 replies in 1 calls":      {methodHistory: history, methodReplies + " " + recent: thread},
		"no_scope, 0 replies in 1 calls":   {methodHistory: history, methodReplies + " " + recent: refusal("missing_scope")},
		"too_large, 0 replies in 40 calls": {methodHistory: page("", busy...)},
	} {
		p, s := serve(t, set)
		replies := evidence.Of(p.Replies(t.Context(), team, since))
		if got := fmt.Sprintf("%s, %d replies in %d calls", outcome(replies), len(replies.Value), s.count(methodReplies)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAReplyOutsideItsThreadIsNoted(t *testing.T) {
	id := messageID(team, third)
	thread := page("", old+inThreadOfOld, first+inThreadOfOld, third+inThreadOfOld)
	inThread := answers{methodHistory: page(""), methodReplies + " " + old: thread, methodReplies + " " + third: thread}
	atTheTop := answers{methodHistory: page("", third)}
	for name, c := range map[string]struct {
		answered string
		answers  answers
		isStray  bool
	}{
		"in the thread":           {answered: old, answers: inThread},
		"after a reply in it":     {answered: first, answers: inThread},
		"in another thread":       {answered: second, answers: inThread, isStray: true},
		"in the channel":          {answered: old, answers: atTheTop, isStray: true},
		"a variable in its place": {answered: "$TS", answers: atTheTop},
	} {
		addresses := map[string]providers.Address{id: {ReplyTo: messageID(team, c.answered)}}
		found, _ := read(t, c.answers, providers.MessageWant{Sent: []string{id}, Addresses: addresses})
		if !found.Find(id).Known() || slices.Contains(found.StrayReplies, id) != c.isStray {
			t.Errorf("%s: it is %s, and the stray replies are %v", name, outcome(found.Find(id)), found.StrayReplies)
		}
	}
}
