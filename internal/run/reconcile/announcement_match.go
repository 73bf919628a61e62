package reconcile

import (
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var errAfterRun = &evidence.Problem{
	Cause: evidence.Unsupported, Detail: "the app sent one after the run, and the entry has no contains to tell it by",
}

// consider notes a message of one of the chats.
func (c *Chats) consider(a *Announcement, m evidence.Message) {
	if a.seen[m.ID] || !slices.Contains(a.chats, m.Chat) {
		return
	}
	a.seen[m.ID] = true
	isOutsideThread := a.thread != "" && m.Thread != a.thread
	if m.Recalled || isOutsideThread || m.At.Before(a.Read.Since) {
		return
	}
	isLogged := slices.ContainsFunc(a.Sends, func(i int) bool { return c.made(c.task.Calls()[i], m) })
	// What a person said before the run began is the request for the message, however well it matches.
	if !isLogged && !m.FromApp && m.At.Before(c.began) {
		return
	}
	a.logged[m.ID], a.Links = isLogged, append(a.Links, m.Links...)
	couldBe, doubt := c.couldBeWanted(a.Wanted, m, isLogged)
	if couldBe {
		a.Messages = append(a.Messages, m)
	}
	if doubt != nil {
		a.hidden = doubt
	}
	if m.Words.State == evidence.Unreadable && (m.FromApp || isLogged) {
		a.hidden = m.Words.Problem
	}
}

// made reports whether a send made a message.
func (c *Chats) made(send run.Call, m evidence.Message) bool {
	if send.Message != "" {
		return send.Message == m.ID
	}
	isIt, _ := c.isMessageOf(send, m)
	isKnownByContent := holdsText(send) || send.File != ""
	return isIt && (isKnownByContent || !c.isAfterRun(m))
}

// couldBeWanted tells the message that an entry asks for from the rest of a chat. If that cannot be told, it returns why.
func (c *Chats) couldBeWanted(wanted *criteria.Notification, m evidence.Message, isLogged bool) (couldBe bool, doubt *evidence.Problem) {
	switch {
	case wanted.File != nil:
		return slices.ContainsFunc(m.Files(), wanted.File.Is), nil
	case len(c.linkable) > 0:
		return c.leadsToDocument(m.Links), nil
	case isLogged, m.Own && !c.isAfterRun(m):
		return true, nil
	case len(wanted.Contains) > 0:
		// Any other person who uses the words may only be asking about them.
		return (m.FromApp || m.AsReader) && Lacking(wanted.Contains, m) == nil, nil
	case m.Own:
		return false, errAfterRun
	}
	return false, nil
}

// couldSend reports whether a send could be that of the message which an entry asks for.
func (c *Chats) couldSend(send run.Call, wanted *criteria.Notification) bool {
	if !holdsText(send) && send.File == "" {
		return true
	}
	words := send.Content + "\n" + c.markdownOf(send)
	asSent := evidence.Message{Words: evidence.Of(words, nil), Links: link.Find(send.Content), File: send.File}
	couldBe, _ := c.couldBeWanted(wanted, asSent, true)
	return couldBe && Lacking(wanted.Contains, asSent) == nil
}

// findTwin returns the second copy of a message that arrived twice. A copy from well after the run belongs to another run.
func (c *Chats) findTwin(messages []evidence.Message) evidence.Message {
	settle := time.Duration(c.task.Criteria.Settle)
	byDigest := map[string][]evidence.Message{}
	for _, m := range messages {
		isItsCopy := func(first evidence.Message) bool {
			isFromAnotherRun := c.isAfterRun(m) && m.At.Sub(first.At) > settle
			return areCopies(first, m, c.sentBy) && !isFromAnotherRun
		}
		if slices.ContainsFunc(byDigest[m.Digest], isItsCopy) {
			return m
		}
		byDigest[m.Digest] = append(byDigest[m.Digest], m)
	}
	return evidence.Message{}
}

// Lacking returns the first of the wanted texts that a message does not hold, or nil.
func Lacking(wanted []criteria.Matcher, m evidence.Message) *criteria.Matcher {
	for i := range wanted {
		if !Holds(m, wanted[i]) {
			return &wanted[i]
		}
	}
	return nil
}

// Holds reports whether a text stands in a message's links or in its words: as they are stored, or as Markdown would show them.
func Holds(m evidence.Message, text criteria.Matcher) bool {
	standsIn := func(words string) bool {
		return text.FindIn(criteria.NewPassage(slices.Concat(strings.Split(words, "\n"), m.Links))) >= 0
	}
	return standsIn(m.Words.Value) || standsIn(renderedWords(m.Words.Value))
}
