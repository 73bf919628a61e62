package slack

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

const inThreadOfOld = ` "thread_ts": "` + old + `"`

const directWithLead = `{"ok": true, "channels": [{"id": "D0000LEAD1", "is_im": true, "user": "U0000LEAD1"}]}`

func TestOneHistoryCallServesEverySend(t *testing.T) {
	sent := []string{messageID(team, first), messageID(team, second)}
	history := page("", third+` "subtype": "channel_join"`, second+` "bot_id": "B00000BOT1"`, first+` "bot_id": "B0000OTHER"`)
	found, s := read(t, answers{methodHistory: history}, providers.MessageWant{Chats: []string{team}, Sent: sent})
	if len(s.Asked) != 2 || s.count(methodHistory) != 1 {
		t.Errorf("it asked %v", s.Asked)
	}
	listed := found.Chats[team].Value
	if len(listed) != 2 || listed[0].ID != sent[0] || listed[0].Own || !listed[1].Own {
		t.Errorf("it listed %+v", listed)
	}
}

func TestWhoSentIt(t *testing.T) {
	history := page("", first+` "user": "U0000LEAD1"`, second+` "user": "U0000LEAD1", "bot_id": "B00000APP1"`, third+` "user": "U00000KIM1"`)
	asLead := answers{methodWhoAmI: `{"ok": true, "user_id": "U0000LEAD1"}`, methodHistory: history}
	found, _ := read(t, asLead, providers.MessageWant{Chats: []string{team}})
	var got [][2]bool
	for _, m := range found.Chats[team].Value {
		got = append(got, [2]bool{m.Own, m.AsReader})
	}
	if want := [][2]bool{{false, true}, {true, false}, {false, false}}; !slices.Equal(got, want) {
		t.Errorf("own and as the reader: got %v, want %v", got, want)
	}
}

func TestOnlyAWholeListingIsKnown(t *testing.T) {
	for name, c := range map[string]struct {
		answers answers
		want    string
	}{
		"a short page":    {answers{methodHistory: page("a"), methodHistory + " a": page("", first)}, "found"},
		"past the span":   {answers{methodHistory: page("a", first, old)}, "found"},
		"a page fails":    {answers{methodHistory: page("a", second), methodHistory + " a": refusal("invalid_cursor")}, "inconsistent"},
		"more, but where": {answers{methodHistory: `{"ok": true, "messages": [], "has_more": true}`}, "inconsistent"},
		"no list":         {answers{methodHistory: `{"ok": true}`}, "inconsistent"},
		"no timestamp":    {answers{methodHistory: page("", "soon")}, "inconsistent"},
		"a free plan":     {answers{methodHistory: `{"ok": true, "messages": [], "is_limited": true}`}, "denied"},
		"not a member":    {answers{methodHistory: refusal("not_in_channel")}, "denied"},
		"hidden or gone":  {answers{methodHistory: refusal("channel_not_found")}, "unlisted"},
		"a scope":         {answers{methodHistory: refusal("missing_scope")}, "no_scope"},
		"a bad token":     {answers{methodHistory: refusal("invalid_auth")}, "credentials"},
		"a new error":     {answers{methodHistory: refusal("not_today")}, "refused"},
		"a wrong address": {answers{methodHistory: "404"}, "misconfigured"},
		"a proxy's page":  {answers{methodHistory: "<html>"}, "outage"},
		"cut off":         {answers{methodHistory: `{"ok": true, "messages": [`}, "outage"},
		"throttled":       {answers{methodHistory: "429"}, "throttled"},
		"no identity":     {answers{methodHistory: page("", first), methodWhoAmI: refusal("token_expired")}, "credentials"},
	} {
		synctest.Test(t, func(t *testing.T) {
			found, _ := read(t, c.answers, providers.MessageWant{Chats: []string{team}})
			if got := outcome(found.Chats[team]); got != c.want {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		})
	}
}

func TestFindingASentMessage(t *testing.T) {
	id, empty := messageID(team, second), page("")
	reply := providers.Address{ReplyTo: messageID(team, old)}
	thread := page("", old+inThreadOfOld, second+inThreadOfOld)
	const permalink = "https://a.slack.com/archives/" + team + "/p1800000002000100"
	for name, c := range map[string]struct {
		id      string
		address providers.Address
		answers answers
		want    string
	}{
		"only its neighbours": {id: id, answers: answers{methodHistory: page("", third, first)}, want: "not_found"},
		"a reply":             {id: id, address: reply, answers: answers{methodHistory: empty, methodReplies + " " + old: thread}, want: "found"},
		"an unlogged thread":  {id: id, answers: answers{methodHistory: empty, methodReplies + " " + second: thread}, want: "found"},
		"threads are closed": {
			id: id, address: reply, answers: answers{methodHistory: empty, methodReplies + " " + old: refusal("missing_scope")}, want: "no_scope",
		},
		"no history":      {id: id, answers: answers{methodHistory: refusal("not_in_channel")}, want: "denied"},
		"before the span": {id: messageID(team, old), answers: answers{methodHistory: page("", old)}, want: "found"},
		"a bare id":       {id: second, address: providers.Address{Chat: team}, answers: answers{methodHistory: page("", second)}, want: "found"},
		"a link":          {id: permalink, answers: answers{methodHistory: thread}, want: "found"},
		"nowhere":         {id: second, want: "unsupported"},
		"a file's id":     {id: messageID(team, "F0000FILE1"), answers: answers{methodHistory: empty}, want: "unsupported"},
		"to a person, perhaps as somebody else": {
			id: second, address: providers.Address{Person: "U0000LEAD1"},
			answers: answers{methodHistory: empty, methodConversations + " im": directWithLead}, want: "unsupported",
		},
	} {
		want := providers.MessageWant{Sent: []string{c.id}, Addresses: map[string]providers.Address{c.id: c.address}}
		found, _ := read(t, c.answers, want)
		message := found.Find(c.id)
		if outcome(message) != c.want || message.Known() && message.Value.ID != c.id {
			t.Errorf("%s: got %s with the id %q, want %s", name, outcome(message), message.Value.ID, c.want)
		}
	}
}

func TestALinkIntoAThreadListsItsReplies(t *testing.T) {
	set := answers{methodHistory: page("", first), methodReplies + " " + old: page("", old+inThreadOfOld, second+inThreadOfOld)}
	found, _ := read(t, set, providers.MessageWant{Chats: []string{"https://a.slack.com/archives/" + team + "/p1700000000000100"}})
	if reply := found.Find(messageID(team, second)).Value; reply.ReplyTo != messageID(team, old) {
		t.Errorf("the reply is %+v", reply)
	}
}

func TestNames(t *testing.T) {
	set := answers{
		methodHistory: page(""),
		methodConversations + " public_channel,private_channel": refusal("missing_scope"),
		methodConversations + " public_channel":                 `{"ok": true, "channels": [{"id": "` + team + `", "name": "team"}]}`,
		methodConversations + " private_channel":                refusal("missing_scope"),
		methodConversations + " im":                             directWithLead,
		methodUserByEmail:                                       `{"ok": true, "user": {"id": "U0000LEAD1"}}`,
		methodUsers: `{"ok": true, "members": [{"id": "U00000KIM1", "name": "kim", "profile": {"real_name": "Kim Lee"}},
			{"id": "U00000KIM2", "name": "klee", "profile": {"real_name": "Kim Lee"}}, {"id": "U0000GONE1", "name": "gone", "deleted": true}]}`,
	}
	found, _ := read(t, set, providers.MessageWant{
		Chats: []string{"#Team", "leads"}, People: []string{"lead@example.com", "@kim", "Kim Lee", "gone", "@here"},
		Recipients: []string{"lead@example.com"},
	})
	got := map[string]string{}
	for name, party := range found.Parties {
		got[name] = outcome(party) + " " + party.Value.ID
	}
	want := map[string]string{
		"#Team": "found " + team, "leads": "no_scope ", "lead@example.com": "found U0000LEAD1", "@kim": "found U00000KIM1",
		"Kim Lee": "ambiguous ", "gone": "unlisted ", "@here": "found !here",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if found.DirectChats["U0000LEAD1"] != "D0000LEAD1" || !slices.Equal(found.Groups, []string{team}) {
		t.Errorf("direct chats %v, groups %v", found.DirectChats, found.Groups)
	}
	if members := found.Members["D0000LEAD1"].Value; !slices.Equal(members, []string{"U0000LEAD1"}) {
		t.Errorf("the direct chat is with %v", members)
	}
}

func TestNothingIsSentWithBadSettingsOrToAWrite(t *testing.T) {
	s := &stub{t: t}
	for want, config := range map[evidence.Cause]Config{
		evidence.NoCredentials: {Transport: s},
		evidence.Misconfigured: {Transport: s, Token: testToken, BaseURL: "http://slack.example/api"},
		evidence.Refused:       {Transport: s, Token: testToken},
	} {
		if _, err := New(config).client.call(t.Context(), "chat.postMessage", nil); evidence.CauseOf(err) != want || s.Asked != nil {
			t.Errorf("got %v after %v, want %s", err, s.Asked, want)
		}
	}
}

func TestDoctorGoesByTheListedScopes(t *testing.T) {
	p, _ := serve(t, answers{"scopes": "channels:history, users:read", methodUsers: refusal("missing_scope")})
	checkup := p.Checkup()
	if err := checkup.SignIn(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, probe := range checkup.Scopes {
		if isMissing := evidence.CauseOf(probe.Try(t.Context())) == evidence.NoScope; isMissing == (probe.Scope == "channels:history") {
			t.Errorf("%s is missing: %v", probe.Scope, isMissing)
		}
	}
}
