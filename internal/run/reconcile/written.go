package reconcile

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Written is a document that a run created or wrote, under however many names.
type Written struct {
	// Address is its id or link, as the log first has it.
	Address string
	Ref     evidence.Ref
	// Calls holds the indexes of the calls that created or wrote it.
	Calls []int
	// Title is the last that the run gave it, and Parent where the run created it. Either may be empty.
	Title, Parent string
	Created       bool
	// Deleted says that the run itself deleted it afterwards.
	Deleted bool
	// Refused says that every call on it was.
	Refused bool
	// Bypassed says that the text of those calls went to another document, and that the log does not show the first id to be a slip.
	Bypassed bool
	// Unread is set if it is no target because its platform is not set up. Only the log then speaks for those calls.
	Unread *evidence.Problem
}

// Log is a run's calls, sorted by the documents that they wrote.
type Log struct {
	// Written lists the documents in the order in which the run first touched them.
	Written []*Written
	// unnamed holds the indexes of the writes whose document no provider recognises, or the log does not name.
	unnamed []int

	calls []run.Call
	e     *evidence.Evidence
	byKey map[string]*Written
}

// NewLog sorts the calls. Two names of one document count as one as far as the evidence shows that they are.
func NewLog(calls []run.Call, e *evidence.Evidence) *Log {
	l := &Log{calls: calls, e: e, byKey: map[string]*Written{}}
	for i, call := range calls {
		if !call.WritesDocument() && !call.Deletes() {
			continue
		}
		ref, isNamed := e.Parse(call.Document)
		switch {
		case call.WritesDocument() && isNamed && ref.MayBeDocument():
			l.noteWrite(i, ref)
		case call.WritesDocument():
			l.unnamed = append(l.unnamed, i)
		case l.Find(ref) != nil && call.Outcome != run.Refused:
			hasSurvived := call.Unanswered() && e.Lookup(ref).Known()
			l.Find(ref).Deleted = l.Find(ref).Deleted || !hasSurvived
		}
	}
	return l
}

// Find returns the written document that a ref leads to, or nil.
func (l *Log) Find(ref evidence.Ref) *Written {
	if written := l.byKey[ref.Key()]; written != nil {
		return written
	}
	return l.byKey[l.e.Resolve(ref).Key()]
}

func (l *Log) noteWrite(i int, ref evidence.Ref) {
	call, written := l.calls[i], l.Find(ref)
	if call.Effect == run.Create && ref.Kind == "" {
		ref.Kind = evidence.KindDocument // what a create returns is the document's own id
	}
	if written == nil {
		written = &Written{Address: call.Document, Ref: ref, Refused: true}
		l.Written = append(l.Written, written)
		l.byKey[ref.Key()], l.byKey[l.e.Resolve(ref).Key()] = written, written
	}
	written.Calls = append(written.Calls, i)
	written.Refused = written.Refused && call.Outcome == run.Refused
	if call.Outcome != run.Refused {
		written.Title = cmp.Or(call.Title, written.Title)
	}
	if call.Effect != run.Create {
		return
	}
	written.Created, written.Parent = true, call.Parent
	// The one link that a create returns may be that of the document's page.
	if links := l.e.Parse.DocumentLinks(call.ResultLinks); len(links) == 1 {
		page, _ := l.e.Parse(links[0])
		l.byKey[page.Key()] = written
	}
}

// wentElsewhere reports whether every write to a document was refused, and a later call put most of that text in another one.
// The run may then have had the wrong id. That is plain if the other is one that it had made for the purpose before.
func (l *Log) wentElsewhere(written *Written) (went, isPlainSlip bool) {
	if !written.Refused {
		return false, false
	}
	last := written.Calls[len(written.Calls)-1]
	tries := 0
	for _, later := range l.calls[last+1:] {
		if !later.WritesDocument() || later.Outcome != run.OK {
			continue
		}
		if CarriesSameText(l.calls[last], later) {
			ref, _ := l.e.Parse(later.Document)
			other := l.Find(ref)
			return true, other != nil && other.Created && other.Calls[0] < last
		}
		if tries++; tries == mostCandidates {
			break
		}
	}
	return false, false
}

// isRemovedTwin reports whether the run created a document twice, under one title and parent, and only the other one is left.
// Deleting one of the two is the very repair that a receipt asks for.
func (l *Log) isRemovedTwin(written *Written) bool {
	stateOf := func(w *Written) evidence.State { return l.e.Lookup(w.Ref).State }
	if !written.Created || written.Title == "" || stateOf(written) != evidence.Absent {
		return false
	}
	return slices.ContainsFunc(l.Written, func(other *Written) bool {
		isTwin := other.Created && l.isSameParent(other.Parent, written.Parent) && document.Fold(other.Title) == document.Fold(written.Title)
		return isTwin && l.e.Lookup(other.Ref).Known()
	})
}

// offeredAmong returns the links that the reply offers as the run's result. A link that the user gave, or that the run
// read, found or put in a local file, is more likely a source. Beside documents that the log shows, so is one that no call returned.
func (l *Log) offeredAmong(links []string, record *run.Record) (offered []string) {
	for n, address := range links {
		names := func(other string) bool { return l.e.Parse.SameObject(other, address) }
		looksAt := func(c run.Call) bool {
			return !c.MayChange() && (names(c.Document) || slices.ContainsFunc(c.ArgLinks, names))
		}
		returnedBy := slices.IndexFunc(l.calls, func(c run.Call) bool { return slices.ContainsFunc(c.ResultLinks, names) })
		if returnedBy < 0 && n < MaxDeliverables { // the agent may have made the link from an id
			id := l.e.Parse.ID(address)
			returnedBy = slices.IndexFunc(l.calls, func(c run.Call) bool { return c.Outcome == run.OK && link.HoldsID(c.Result, id) })
		}
		firstRead := slices.IndexFunc(l.calls, looksAt)
		isMade := returnedBy >= 0 && l.calls[returnedBy].MayChange() && (firstRead < 0 || returnedBy < firstRead)
		isUnexplained := returnedBy < 0 && firstRead < 0 && len(l.Written) == 0
		if !slices.ContainsFunc(record.UserLinks, names) && (isMade || isUnexplained) {
			offered = append(offered, address)
		}
	}
	return offered
}
