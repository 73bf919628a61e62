package slack

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// TestLiveWorkspace makes every read against a real workspace. See docs/slack.md for how to run it.
func TestLiveWorkspace(t *testing.T) {
	token, address := cmp.Or(os.Getenv("SLACK_TOKEN"), os.Getenv("SLACK_BOT_TOKEN")), os.Getenv("ACCEPTCHECK_LIVE_SLACK_LINK")
	if token == "" || address == "" {
		t.Skip("SLACK_TOKEN or ACCEPTCHECK_LIVE_SLACK_LINK is not set")
	}
	at, _ := parseLink(address)
	began, isReply := timeOf(at.thread)
	if !isReply {
		t.Fatalf("%s is not the link of a reply in a thread", address)
	}
	// No message is likely to have this timestamp.
	invented := messageID(at.chat, strings.Split(at.ts, ".")[0]+".999998")
	reply, parent := messageID(at.chat, at.ts), messageID(at.chat, at.thread)
	channel, people := os.Getenv("ACCEPTCHECK_LIVE_SLACK_CHANNEL"), strings.Fields(os.Getenv("ACCEPTCHECK_LIVE_SLACK_PEOPLE"))

	found := New(Config{Token: token, BaseURL: os.Getenv("SLACK_BASE_URL")}).Messages(t.Context(), providers.MessageWant{
		Since: began, Chats: []string{at.chat, channel}, People: people, Recipients: people,
		Sent: []string{parent, reply, invented}, Addresses: map[string]providers.Address{reply: {ReplyTo: parent}},
	})
	if listing := found.Chats[at.chat]; !listing.Known() || len(listing.Value) == 0 || listing.Value[0].ID != parent {
		t.Errorf("the history does not begin with the thread: %v", listing.Problem)
	}
	if got := found.Find(reply); got.Value.ReplyTo != parent || got.Value.Words.Value == "" {
		t.Errorf("the reply is %+v: %v", got.Value, got.Problem)
	}
	if got := found.Find(invented); got.State != evidence.Absent {
		t.Errorf("a made-up id gives %v, want not found", got.Problem)
	}
	for name, party := range found.Parties {
		if !party.Known() || !party.Value.IsChat && found.DirectChats[party.Value.ID] == "" {
			t.Errorf("%s, or the direct conversation with them, was not found: %v", name, party.Problem)
		}
	}
}
