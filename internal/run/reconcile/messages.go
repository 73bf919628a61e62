package reconcile

import (
	"cmp"
	"slices"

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
}

// NewChats prepares to look for the messages of a task.
func NewChats(task Task, deliverables *Deliverables) *Chats {
	c := &Chats{task: task, deliverables: deliverables, e: deliverables.e}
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
	return cmp.Or(call.Platform, c.ProviderAt(cmp.Or(call.Chat, call.Who)))
}

// ProviderAt returns the name of the provider that a chat or a person belongs to.
func (c *Chats) ProviderAt(name string) string {
	ref, _ := c.e.Parse(name)
	return cmp.Or(ref.Provider, c.task.Messenger)
}

// Read returns what was read of a provider's chats. If nothing was, all its facts are zero.
func (c *Chats) Read(provider string) *evidence.Messages {
	return cmp.Or(c.e.Messages[provider], &evidence.Messages{})
}

// leadsToDocument reports whether one of the links leads to a deliverable.
func (c *Chats) leadsToDocument(links []string) bool {
	for _, t := range c.linkable {
		if slices.ContainsFunc(links, func(address string) bool { return c.deliverables.Names(address, t) }) {
			return true
		}
	}
	return false
}

// mayLeadToDocument returns why it is not known whether one of the links leads to a deliverable. It is nil if none can.
func (c *Chats) mayLeadToDocument(links []string) (why *evidence.Problem) {
	for _, t := range c.linkable {
		why = cmp.Or(why, c.e.MayLeadTo(links, c.deliverables.Evidence(t)))
	}
	return why
}

// chatOf returns the id of the chat that a send went to, or "" if that is not known.
func chatOf(call run.Call, read *evidence.Messages) string {
	if sent := read.Find(call.Message); sent.Known() {
		return sent.Value.Chat
	}
	return askedChat(call, read)
}

// askedChat returns the id of the chat that a send named, or "" if it named none that is known.
func askedChat(call run.Call, read *evidence.Messages) string {
	if party := read.Parties[call.Chat].Value; party.IsChat {
		return party.ID
	}
	return ""
}
