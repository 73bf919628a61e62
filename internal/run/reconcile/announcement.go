package reconcile

import (
	"cmp"
	"iter"
	"slices"
	"strings"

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
	// Messages are those that could be the one asked for. They are not recalled, and were sent in time.
	Messages []evidence.Message
	// Links holds the links of all messages in time, whatever they lead to.
	Links []string
	// Unread is set when Messages may lack some.
	Unread *evidence.Problem

	// chats lists the chats in which the message would be.
	chats []string
	seen  map[string]bool
	// hidden is why a message that could be the one did not show its words.
	hidden *evidence.Problem
}

// Saw reports whether the message with that id was read back, whatever it says.
func (a *Announcement) Saw(id string) bool { return a.seen[id] }

// Announcements looks for each message that the criteria ask for, as far as the evidence goes.
func (c *Chats) Announcements() (all []*Announcement) {
	for i := range c.task.Criteria.Notify {
		wanted := &c.task.Criteria.Notify[i]
		a := &Announcement{Wanted: wanted, Provider: c.ProviderAt(wanted.To()), seen: map[string]bool{}}
		a.Read = c.Read(a.Provider)
		if wanted.Chat != "" {
			c.findChat(a)
		} else {
			c.findDirectChats(a)
		}
		c.collect(a)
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
		a.chats = []string{party.Value.ID}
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

// findDirectChats finds a person's direct chat through the sends, since no listing shows one.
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
	a.Unread = cmp.Or(a.Unread, errNoDirectChat)
}

var errNoDirectChat = &evidence.Problem{Cause: evidence.Unlisted, Detail: "a direct chat is found only through a send that was answered"}

// isToPerson reports whether a send went to the wanted person. If that cannot be told, it returns why.
func (a *Announcement) isToPerson(call run.Call, chat string) (isTheirs bool, doubt *evidence.Problem) {
	parties, members := a.Read.Parties, a.Read.Members[chat]
	person := parties[a.Wanted.Person]
	namesNobody := chat == "" && call.Who == "" && call.Chat == ""
	switch {
	case members.Known() && len(members.Value) > 0 && person.Known():
		return slices.Equal(members.Value, []string{person.Value.ID}), nil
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
		sent := a.Read.Sent[c.task.Calls()[i].Message]
		if sent.State == evidence.Unreadable {
			a.hidden = sent.Problem
		}
		if sent.Value.Thread != "" {
			addAll(a.Read.Threads[sent.Value.Thread])
		}
		c.consider(a, sent.Value)
	}
	if len(a.Messages) == 0 {
		a.Unread = cmp.Or(a.Unread, a.hidden, c.mayLeadToDocument(a.Links))
	}
}

func (c *Chats) consider(a *Announcement, m evidence.Message) {
	if a.seen[m.ID] || !slices.Contains(a.chats, m.Chat) {
		return
	}
	a.seen[m.ID] = true
	if m.Recalled || m.At.Before(a.Read.Since) {
		return
	}
	a.Links = append(a.Links, m.Links...)
	isLogged := slices.ContainsFunc(a.Sends, func(i int) bool { return c.task.Calls()[i].Message == m.ID })
	if c.couldBeWanted(a.Wanted, m, isLogged) {
		a.Messages = append(a.Messages, m)
	}
	if m.Words.State == evidence.Unreadable && (m.FromApp || isLogged) {
		a.hidden = m.Words.Problem
	}
}

// couldBeWanted tells the message that an entry asks for from the rest of a chat.
func (c *Chats) couldBeWanted(wanted *criteria.Notification, m evidence.Message, isLogged bool) bool {
	switch {
	case wanted.File != nil:
		return m.File != "" && wanted.File.Is(m.File)
	case len(c.linkable) > 0:
		return c.leadsToDocument(m.Links)
	case isLogged || m.Own:
		return true
	}
	// Anybody else's message counts only by what it says.
	return len(wanted.Contains) > 0 && Lacking(wanted.Contains, m) == nil
}

// Lacking returns the first of the wanted texts that a message does not hold, or nil.
func Lacking(wanted []criteria.Matcher, m evidence.Message) *criteria.Matcher {
	passage := Passage(m)
	for i := range wanted {
		if wanted[i].FindIn(passage) < 0 {
			return &wanted[i]
		}
	}
	return nil
}

// Passage returns all that a message shows or links to, for matchers.
func Passage(m evidence.Message) criteria.Passage {
	return criteria.NewPassage(slices.Concat(strings.Split(m.Words.Value, "\n"), m.Links))
}
