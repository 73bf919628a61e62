package reconcile

import (
	"cmp"
	"iter"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Announcement is what the log and the read-back hold for one message that the criteria ask for.
type Announcement struct {
	Wanted *criteria.Notification
	// Provider is the platform that it goes through, and Read all that was read there.
	Provider string
	Read     *evidence.Messages
	// Sends lists the calls that sent there, or to a place that the log does not name.
	Sends []int
	// Attempts lists those of them that could have sent this message, going by what they say.
	Attempts []int
	// Messages are those that could be the one asked for. They are not recalled, and were sent in time.
	Messages []evidence.Message
	// Twin is the second copy of one of them, if it arrived twice.
	Twin evidence.Message
	// Links holds the links of all messages in time, whatever they lead to.
	Links []string
	// Unread is set when Messages may lack some.
	Unread *evidence.Problem

	// chats lists the chats in which the message would be.
	chats []string
	// thread is set if only one thread of the chat was asked for.
	thread string
	seen   map[string]bool
	// logged holds the ids of the messages that one of the sends made.
	logged map[string]bool
	// hidden is why it cannot be told whether some other message is the one.
	hidden *evidence.Problem
}

// Saw reports whether the message with that id was read back, whatever it says.
func (a *Announcement) Saw(id string) bool { return a.seen[id] }

// IsLogged reports whether one of the run's sends made the message.
func (a *Announcement) IsLogged(m evidence.Message) bool { return a.logged[m.ID] }

// Announcements looks for each message that the criteria ask for, as far as the evidence goes.
func (c *Chats) Announcements() (all []*Announcement) {
	for i := range c.task.Criteria.Notify {
		wanted := &c.task.Criteria.Notify[i]
		a := &Announcement{Wanted: wanted, Provider: c.ProviderFor(wanted), seen: map[string]bool{}, logged: map[string]bool{}}
		a.Read = c.Read(a.Provider)
		if wanted.Chat != "" {
			c.findChat(a)
		} else {
			c.findDirectChats(a)
		}
		c.collect(a)
		a.Twin = c.findTwin(a.Messages)
		a.Attempts = slices.DeleteFunc(slices.Clone(a.Sends), func(i int) bool { return !c.couldSend(c.task.Calls()[i], wanted) })
		all = append(all, a)
	}
	return all
}

// sendsThrough yields the sends that went through a provider, or through a tool that does not say where it sends.
func (c *Chats) sendsThrough(provider string) iter.Seq2[int, run.Call] {
	return func(yield func(int, run.Call) bool) {
		for i, call := range c.task.Calls() {
			if call.Effect != run.Notify {
				continue
			}
			mayBeThrough := c.ProviderOf(call) == provider || call.Platform == run.UnknownPlatform && call.Who == "" && call.Chat == ""
			if mayBeThrough && !yield(i, call) {
				return
			}
		}
	}
}

func (c *Chats) findChat(a *Announcement) {
	party := a.Read.Parties[a.Wanted.Chat]
	if party.Known() {
		a.chats, a.thread = []string{party.Value.ID}, party.Value.Thread
	} else {
		a.Unread = party.Why()
	}
	for i, call := range c.sendsThrough(a.Provider) {
		chat := chatOf(call, a.Read)
		wentThere := a.Read.Parties.Same(call.Chat, a.Wanted.Chat) || chat != "" && chat == party.Value.ID
		namesNoChat := chat == "" && call.Chat == ""
		// If the chat's name could not be looked up, any send to a chat may have been to it.
		mayHaveGoneThere := call.Who == "" && (namesNoChat || !party.Known())
		if wentThere || mayHaveGoneThere {
			a.Sends = append(a.Sends, i)
		}
	}
}

// findDirectChats finds a person's direct chat through the sends, or else takes that of the identity which reads.
func (c *Chats) findDirectChats(a *Announcement) {
	for i, call := range c.sendsThrough(a.Provider) {
		chat := chatOf(call, a.Read)
		isTheirs, doubt := a.isToPerson(call, chat)
		a.Unread = cmp.Or(doubt, a.Unread)
		if !isTheirs {
			continue
		}
		a.Sends = append(a.Sends, i)
		if chat != "" && !slices.Contains(a.chats, chat) {
			a.chats = append(a.chats, chat)
		}
	}
	if len(a.chats) > 0 {
		a.Unread = nil
		return
	}
	own := ownDirectChat(a.Read, a.Wanted.Person)
	if own == "" {
		a.Unread = cmp.Or(a.Unread, whyNoPerson(a), errNoDirectChat)
		return
	}
	a.chats, a.hidden, a.Unread = []string{own}, a.Unread, nil
	if len(a.Sends) > 0 {
		a.hidden = errNoDirectChat
	}
}

// whyNoPerson returns the fault in the settings that kept the wanted person from being looked up, or nil.
func whyNoPerson(a *Announcement) *evidence.Problem {
	if why := a.Read.Parties[a.Wanted.Person].Why(); why.IsInSetUp() {
		return why
	}
	return nil
}

var errNoDirectChat = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a direct chat is found only through a send that was answered"}

// isToPerson reports whether a send went to the wanted person. If that cannot be told, it returns why.
func (a *Announcement) isToPerson(call run.Call, chat string) (isTheirs bool, doubt *evidence.Problem) {
	parties, members := a.Read.Parties, a.Read.Members[chat]
	person := parties[a.Wanted.Person]
	namesNobody := chat == "" && call.Who == "" && call.Chat == ""
	isTheirs, isKnown := isDirectChatOf(a.Read, chat, a.Wanted.Person, a.Read.Find(call.Message).Value.Sender)
	switch {
	case isKnown:
		return isTheirs, nil
	case parties.Same(call.Who, a.Wanted.Person), parties.Same(call.Chat, a.Wanted.Person), namesNobody:
		return true, nil
	case !person.Known():
		return false, person.Why()
	case call.Who == "" && chat != "":
		return false, members.Why()
	}
	return false, nil
}

// collect goes through the chats, and through the messages and threads that the sends lead to.
func (c *Chats) collect(a *Announcement) {
	addAll := func(listing evidence.Fact[[]evidence.Message]) {
		for _, message := range listing.Value {
			c.consider(a, message)
		}
		if !listing.Known() {
			a.Unread = cmp.Or(a.Unread, listing.Why())
		}
	}
	for _, chat := range a.chats {
		addAll(a.Read.Chats[chat])
	}
	for _, i := range a.Sends {
		call := c.task.Calls()[i]
		if question := a.Read.Find(call.ReplyTo).Value; call.Message == "" && question.Thread != "" {
			addAll(a.Read.Threads[question.Thread])
		}
		sent := a.Read.Sent[call.Message]
		if sent.State == evidence.Unreadable {
			a.hidden = sent.Problem
		}
		if sent.Value.Thread != "" {
			addAll(a.Read.Threads[sent.Value.Thread])
		}
		c.consider(a, sent.Value)
	}
	c.collectReplies(a)
	if len(a.Messages) == 0 {
		a.Unread = cmp.Or(a.Unread, a.hidden, c.mayLeadToDocument(a.Links))
	}
}

// collectReplies goes through the replies of the chats, if the message may be among them.
func (c *Chats) collectReplies(a *Announcement) {
	for _, chat := range a.ChatsToSearch() {
		replies := a.Read.Replies[chat]
		for _, message := range replies.Value {
			c.consider(a, message)
		}
		if replies.State == evidence.Unreadable && !a.isFound() {
			a.Unread = replies.Problem
		}
	}
}

// ChatsToSearch lists the chats whose threads may hold the message, since it was found nowhere else and no send leads to it.
func (a *Announcement) ChatsToSearch() []string {
	if a.isFound() || a.Unread != nil || len(a.Sends) > 0 || a.thread != "" {
		return nil
	}
	return a.chats
}

// isFound reports whether one of the messages so far has the wanted words and mentions.
func (a *Announcement) isFound() bool {
	return slices.ContainsFunc(a.Messages, func(m evidence.Message) bool {
		isLeftOut := func(person string) bool { return !a.Mentions(m, person) }
		return Lacking(a.Wanted.Contains, m) == nil && !slices.ContainsFunc(a.Wanted.Mentions, isLeftOut)
	})
}

// Mentions reports whether a message is known to mention a person.
func (a *Announcement) Mentions(m evidence.Message, person string) bool {
	return slices.ContainsFunc(m.Mentions, func(id string) bool { return a.Read.Parties.Same(id, person) })
}
