package reconcile

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Conversation is what the log and the read-back hold for one wanted notification.
type Conversation struct {
	// Sends lists the calls that sent there, or to a place that the log does not name.
	Sends []int
	// Chats lists the chats in which the message would be.
	Chats []string
	// Messages are those that link to the target, are not recalled, and were sent in time.
	Messages []evidence.Message
	// Links holds the document links of all messages in time, whatever they lead to.
	Links []string
	// Unread is set when Messages may lack some.
	Unread *evidence.Problem

	seen map[string]bool
}

// Saw reports whether the message with that id was read back, whatever it says.
func (c Conversation) Saw(id string) bool { return c.seen[id] }

// ChatOf returns the id of the chat that a send went to, or "" if that is not known.
func ChatOf(call run.Call, e *evidence.Evidence) string {
	if party := e.Parties[call.Chat].Value; party.Kind == evidence.ToChat {
		return cmp.Or(e.Talk.Sent[call.Message].Value.Chat, party.ID)
	}
	return e.Talk.Sent[call.Message].Value.Chat
}

// Converse collects the conversation for a notification, as far as the evidence goes.
func Converse(wanted criteria.Notification, calls []run.Call, e *evidence.Evidence) Conversation {
	c := Conversation{seen: map[string]bool{}}
	if wanted.Chat != "" {
		c.findChat(wanted.Chat, calls, e)
	} else {
		c.findDirect(wanted.Person, calls, e)
	}

	var stub bool
	add := func(messages ...evidence.Message) {
		for _, m := range messages {
			if c.seen[m.ID] || !slices.Contains(c.Chats, m.Chat) {
				continue
			}
			if c.seen[m.ID] = true; m.Recalled || m.At.Before(e.Talk.Since) {
				continue
			}
			if c.Links = append(c.Links, m.Links...); slices.ContainsFunc(m.Links, e.IsTarget) {
				c.Messages = append(c.Messages, m)
			}
			stub = stub || m.Stub && (m.FromApp || slices.ContainsFunc(c.Sends, func(i int) bool { return calls[i].Message == m.ID }))
		}
	}
	addAll := func(listing evidence.Fact[[]evidence.Message]) {
		if add(listing.Value...); !listing.Known() {
			c.Unread = cmp.Or(c.Unread, listing.Why())
		}
	}
	for _, chat := range c.Chats {
		addAll(e.Talk.Chats[chat])
	}
	var unseen *evidence.Problem
	for _, i := range c.Sends {
		sent := e.Talk.Sent[calls[i].Message]
		if sent.State == evidence.Unreadable {
			unseen = sent.Problem
		}
		if sent.Value.Thread != "" {
			addAll(e.Talk.Threads[sent.Value.Thread])
		}
		add(sent.Value)
	}
	if stub {
		unseen = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a card came back as a placeholder"}
	}
	if len(c.Messages) == 0 {
		c.Unread = cmp.Or(c.Unread, unseen, e.UnresolvedIn(c.Links))
	}
	return c
}

func (c *Conversation) findChat(name string, calls []run.Call, e *evidence.Evidence) {
	party := e.Parties[name]
	if party.Known() {
		c.Chats = []string{party.Value.ID}
	} else {
		c.Unread = party.Why()
	}
	for i, call := range calls {
		chat := ChatOf(call, e)
		// If the chat's name could not be looked up, any send to a chat may have been to it.
		if call.Effect == run.Notify && (e.SameParty(call.Chat, name) || chat == party.Value.ID && chat != "" || call.Who == "" && (chat == "" && call.Chat == "" || !party.Known())) {
			c.Sends = append(c.Sends, i)
		}
	}
}

// findDirect finds a direct chat through the sends, since no listing shows one.
func (c *Conversation) findDirect(person string, calls []run.Call, e *evidence.Evidence) {
	party := e.Parties[person]
	for i, call := range calls {
		if call.Effect != run.Notify {
			continue
		}
		chat := ChatOf(call, e)
		members := e.Sharing.Rosters[chat]
		isTheirs := e.SameParty(call.Who, person) || e.SameParty(call.Chat, person)
		switch {
		case members.Known() && len(members.Value) > 0 && party.Known():
			isTheirs = len(members.Value) == 1 && members.Value[0].Holder == party.Value.ID
		case isTheirs:
		case chat == "" && call.Who == "" && call.Chat == "":
			isTheirs = true
		case !party.Known():
			c.Unread = party.Why()
		case call.Who == "" && chat != "":
			c.Unread = members.Why()
		}
		if !isTheirs {
			continue
		}
		if c.Sends = append(c.Sends, i); chat != "" && !slices.Contains(c.Chats, chat) {
			c.Chats = append(c.Chats, chat)
		}
	}
	if len(c.Chats) > 0 {
		c.Unread = nil
	} else if c.Unread == nil {
		c.Unread = &evidence.Problem{Cause: evidence.Unlisted, Detail: "a direct chat is found only through a send that was answered"}
	}
}
