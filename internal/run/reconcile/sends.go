package reconcile

import (
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Send is a call that sent a message, and what the read-back shows of it.
type Send struct {
	// Index is the call's place in the run.
	Index    int
	Provider string
	Fate     Fate
	// Message is the message that it made, if one was found. Twin is a second copy of it.
	Message, Twin evidence.Message
	// Lost is, for [Altered], the words or the link that the message lacks.
	Lost string
	// Problem is set for [Unseen].
	Problem *evidence.Problem
}

// Fate is what became of a message.
type Fate int

// The fates.
const (
	// Unseen is a message whose chat could not be read.
	Unseen Fate = iota
	Arrived
	// NotThere is a message that its chat lacks.
	NotThere
	// Altered lacks some of what the call sent.
	Altered
	// Misplaced stands in another chat than the call named, or than that of the person whom it named.
	Misplaced
	// OutsideThread stands in the right chat, but not in the thread that the call named.
	OutsideThread
	// Doubled arrived twice.
	Doubled
	// Recalled was recalled by somebody else, and Withdrawn by the run itself.
	Recalled
	Withdrawn
)

// Sends traces the sends that the task covers, as far as the evidence goes. It also returns how many are past [MaxDeliverables].
func (c *Chats) Sends() (sends []*Send, excess int) {
	t := tracer{Chats: c, calls: c.task.Calls(), taken: maps.Clone(c.sentBy), changed: map[string]run.Mode{}}
	announced := map[int]bool{}
	for _, a := range c.Announcements() {
		for _, i := range a.Sends {
			announced[i] = true
		}
	}
	for i, call := range t.calls {
		if call.Effect == run.Change && call.Message != "" && call.Outcome != run.Refused {
			t.changed[call.Message] = call.Mode
		}
		if call.Effect == run.Notify && (announced[i] || c.isCovered(call)) {
			sends = append(sends, &Send{Index: i, Provider: c.ProviderOf(call)})
		}
	}
	room := max(MaxDeliverables-len(c.deliverables.Targets), 0)
	excess = max(len(sends)-room, 0)
	sends = sends[excess:]
	t.traceAll(sends)
	return sends, excess
}

// isCovered reports whether a send is part of the task. Where links were given, only a message about one of them is.
func (c *Chats) isCovered(call run.Call) bool {
	if len(c.task.Links) == 0 {
		return true
	}
	if c.namesDocument(slices.Concat(link.Find(call.Content), call.ArgLinks)) {
		return true
	}
	if holdsText(call) || call.File != "" {
		return false
	}
	// The log does not say what the message was about. It was about the links if the run wrote nothing else.
	isLinked := func(w *Written) bool {
		return slices.ContainsFunc(c.linkable, func(t *Target) bool { return t.Written == w })
	}
	wroteOthers := slices.ContainsFunc(c.deliverables.Written, func(w *Written) bool { return !isLinked(w) })
	sent := c.Read(c.ProviderOf(call)).Find(call.Message)
	return len(c.linkable) > 0 && !wroteOthers || !sent.Asked() && call.Message != "" || c.namesDocument(sent.Value.Links)
}

// tracer finds the message of each send.
type tracer struct {
	*Chats
	calls []run.Call
	// taken holds, by id, the messages that belong to a send, with that send.
	taken map[string]run.Call
	// changed holds, by id, the messages that the run went on to edit or recall.
	changed map[string]run.Mode
}

// traceAll lets the successful sends find their messages first, so that a failed one gets only what is left over.
func (t *tracer) traceAll(sends []*Send) {
	for _, succeeded := range []bool{true, false} {
		for _, s := range sends {
			if (t.calls[s.Index].Outcome == run.OK) == succeeded {
				t.trace(s)
			}
		}
	}
	reported := map[string]bool{}
	for _, s := range sends {
		if s.Fate == Arrived && !reported[s.Message.ID] {
			t.lookForTwin(s)
			reported[s.Twin.ID] = true
		}
	}
}

func (t *tracer) trace(s *Send) {
	call, read := t.calls[s.Index], t.Read(s.Provider)
	found := read.Find(call.Message)
	if call.Message == "" {
		found = t.search(call, read)
	}
	s.Message = found.Value
	asked := askedChat(call, read)
	mode, wasChanged := t.changed[call.Message]
	isGone := found.State == evidence.Absent || found.Value.Recalled
	switch {
	case isGone && mode == run.Delete:
		s.Fate = Withdrawn
	case found.State == evidence.Absent:
		s.Fate = NotThere
	case !found.Known():
		s.Fate, s.Problem = Unseen, found.Why()
	case found.Value.Recalled:
		s.Fate = Recalled
	case asked != "" && asked != found.Value.Chat:
		s.Fate = Misplaced
	case slices.Contains(read.StrayReplies, call.Message):
		s.Fate = OutsideThread
	case wasChanged: // its words are no longer the ones that were sent, and the edit answers for them
		s.Fate = Arrived
	default:
		t.compareWords(s, t.withOtherParts(s), call)
	}
	if s.Fate == Arrived && call.Who != "" {
		checkRecipient(s, read, call.Who)
	}
}

// compareWords holds what a call sent to what arrived of it.
func (c *Chats) compareWords(s *Send, arrived evidence.Message, call run.Call) {
	s.Fate, s.Lost = Arrived, c.lostFrom(arrived, call)
	words := s.Message.Words
	switch {
	case IsStreamed(s.Message), s.Lost != "" && words.State == evidence.Unreadable:
		s.Fate, s.Problem = Unseen, words.Problem
	case s.Lost != "":
		s.Fate = Altered
	}
}

// IsStreamed reports whether a message shows the first state of a stream. Nothing then says that it was ever filled.
func IsStreamed(m evidence.Message) bool { return m.Words.Why().Cause == evidence.Streamed }

var errNoNewWords = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log does not account for all of the message's words"}

// TraceEdit holds the call that edited a message to that message as it now stands.
func (c *Chats) TraceEdit(i int) *Send {
	call := c.task.Calls()[i]
	s := &Send{Index: i, Provider: c.ProviderOf(call)}
	found := c.Read(s.Provider).Find(call.Message)
	s.Message = found.Value
	switch {
	case found.State == evidence.Absent:
		s.Fate = NotThere
	case !found.Known():
		s.Problem = found.Why()
	case found.Value.Recalled:
		s.Fate = Recalled
	default:
		c.compareWords(s, s.Message, call)
	}
	// An edit that only takes words away leaves none to look for.
	isShown := holdsText(call) && s.Message.Words.Known() && c.saysNoMoreThan(s.Message, call)
	if s.Fate == Arrived && !isShown {
		s.Fate, s.Problem = Unseen, errNoNewWords
	}
	return s
}

// lookForTwin finds a second copy of a send's message.
func (t *tracer) lookForTwin(s *Send) {
	m := s.Message
	listing := listingAround(m, t.Read(s.Provider))
	// The same words may rightly be sent every day, so only the time of the run counts.
	settle := time.Duration(t.task.Criteria.Settle)
	from, until := m.At.Add(-settle), m.At.Add(settle)
	if !t.began.IsZero() {
		from = t.began.Add(-ClockSkew)
	}
	for _, other := range listing.Value {
		if areCopies(m, other, t.taken) && !other.At.Before(from) && !other.At.After(until) {
			s.Fate, s.Twin = Doubled, other
			return
		}
	}
	if listing.State == evidence.Unreadable && !listing.Problem.Lasting() {
		s.Fate, s.Problem = Unseen, listing.Problem
	}
}
