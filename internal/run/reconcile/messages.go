package reconcile

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Chats sets a run's sends, and the messages that the criteria ask for, beside the messages that were read.
type Chats struct {
	task         Task
	deliverables *Deliverables
	e            *evidence.Evidence
	// linkable holds the targets that a message could link to.
	linkable []*Target
	// began and ended are the run's start and its last call. Each is zero if the log does not say.
	began, ended time.Time
	// sentBy holds, by the id that it returned, each send that succeeded.
	sentBy map[string]run.Call
	// sentTexts and shownTexts keep, by their source, the texts that have been prepared for comparing.
	sentTexts  map[sentSource]*sentText
	shownTexts map[string]shownText
}

// NewChats prepares to look for the messages of a task.
func NewChats(task Task, deliverables *Deliverables) *Chats {
	c := &Chats{task: task, deliverables: deliverables, e: deliverables.e, sentBy: map[string]run.Call{}}
	c.sentTexts, c.shownTexts = map[sentSource]*sentText{}, map[string]shownText{}
	c.began, c.ended = task.Run.Began(), task.Run.Ended()
	for _, call := range task.Calls() {
		if call.Effect == run.Notify && call.Outcome == run.OK && call.Message != "" {
			c.sentBy[call.Message] = call
		}
	}
	for _, t := range deliverables.Targets {
		_, isWebPage := link.Web(t.Address)
		ref, isOnPlatform := c.e.Parse(t.Address)
		if t.Origin == Missing || isWebPage || isOnPlatform && ref.Same(t.Ref) {
			c.linkable = append(c.linkable, t)
		}
	}
	return c
}

// Linkable lists the documents that a message could link to. A local file is not one.
func (c *Chats) Linkable() []*Target { return c.linkable }

// ProviderOf returns the name of the provider that would hold the message of a send.
func (c *Chats) ProviderOf(call run.Call) string {
	return cmp.Or(call.Platform, c.providerAt(cmp.Or(call.Chat, call.Who)))
}

// ProviderFor returns the name of the provider that would hold the message which an entry asks for.
func (c *Chats) ProviderFor(wanted *criteria.Notification) string {
	return cmp.Or(wanted.Via, c.providerAt(wanted.To()))
}

// providerAt returns the name of the provider that a chat or a person belongs to.
func (c *Chats) providerAt(name string) string {
	for _, provider := range slices.Sorted(maps.Keys(c.task.Dialects)) {
		if c.task.Dialects[provider].OwnsChat(name) {
			return provider
		}
	}
	ref, _ := c.e.Parse(name)
	return cmp.Or(ref.Provider, c.task.Messenger)
}

// Read returns what was read of a provider's chats. If nothing was, all its facts are zero.
func (c *Chats) Read(provider string) *evidence.Messages {
	return cmp.Or(c.e.Messages[provider], &evidence.Messages{})
}

// chatOf returns the id of the chat that a send went to, or "" if that is not known.
func chatOf(call run.Call, read *evidence.Messages) string {
	if sent := read.Find(call.Message); sent.Known() {
		return sent.Value.Chat
	}
	return askedChat(call, read)
}

// askedChat returns the id of the chat that a send named or answered in, or "" if that is not known.
func askedChat(call run.Call, read *evidence.Messages) string {
	if party := read.Parties[call.Chat].Value; party.IsChat {
		return party.ID
	}
	if call.ReplyTo == "" {
		return ""
	}
	return read.Find(call.ReplyTo).Value.Chat
}

// listingAround returns the messages of a message's chat, and those of its thread.
func listingAround(m evidence.Message, read *evidence.Messages) evidence.Fact[[]evidence.Message] {
	chat, thread := read.Chats[m.Chat], read.Threads[m.Thread]
	if m.Thread == "" {
		return chat
	}
	both := chat
	if chat.Known() {
		both = thread
	}
	both.Value = slices.Concat(chat.Value, thread.Value)
	return both
}

// areCopies reports whether two messages are one that arrived twice. sentBy holds the sends that made them, as far as those are known.
// The same words may rightly answer two questions, and the user may ask for them again.
func areCopies(a, b evidence.Message, sentBy map[string]run.Call) bool {
	if a.ID == b.ID || a.Sender != b.Sender || a.Digest != b.Digest || a.ReplyTo != b.ReplyTo || a.Recalled || b.Recalled {
		return false
	}
	first, second := sentBy[a.ID], sentBy[b.ID]
	bothSucceeded := first.Outcome == run.OK && second.Outcome == run.OK
	return !bothSucceeded || first.Request == second.Request && first.ReplyTo == second.ReplyTo
}

// isAfterRun reports whether a message came when all of the run's calls had had their time.
func (c *Chats) isAfterRun(m evidence.Message) bool {
	return !c.ended.IsZero() && m.At.After(c.ended.Add(time.Duration(c.task.Criteria.Settle)+ClockSkew))
}
