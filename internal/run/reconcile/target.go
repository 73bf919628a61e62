package reconcile

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// MaxDeliverables is how many documents and messages are read back for one verdict.
const MaxDeliverables = 200

// Target is a document to read back and judge.
type Target struct {
	// Name tells it from the other deliverables: the name in the criteria, or else its id.
	Name string
	// Address is the link, id or path as it was given or logged. It is empty, as is Ref, if no document was found.
	Address string
	Ref     evidence.Ref
	// ID is how a receipt refers to it: a platform's id, or else the address.
	ID     string
	Origin Origin

	// Entry is the index of the criteria's entry that describes it, or -1. Want is that entry, or an empty one.
	Entry int
	Want  *criteria.Document
	// Draft is the given text that it must hold, if any.
	Draft *document.Document
	// Written is nil unless the run is known to have written it.
	Written *Written
	// Hidden is set if it was not found, but could be a document whose title could not be read.
	Hidden *evidence.Problem
}

// Origin says what made a document a target.
type Origin int

// The origins.
const (
	// Missing is a document that is asked for, or that the run tried to make, and that nothing names.
	Missing Origin = iota
	// Given is named by a link or by the criteria.
	Given
	// Logged was created or written by the run.
	Logged
	// Offered is linked by the reply as the run's result.
	Offered
	// Searched was found by its title under its parent.
	Searched
	// OnlyShared was shared by the run, and is no more its work than that.
	OnlyShared
)

// IsDescribed reports whether the user said anything about the document.
func (t *Target) IsDescribed() bool { return t.Entry >= 0 || t.Draft != nil }

// IsAskedFor reports whether a link or the criteria name the document, and not only the run.
func (t *Target) IsAskedFor() bool { return t.Origin == Given || t.IsDescribed() }

// NeedsCredentials reports whether it is an error if a target cannot be read for want of credentials.
func (d *Deliverables) NeedsCredentials(t *Target) bool {
	return t.Origin != OnlyShared && (t.IsAskedFor() || !d.Evidence(t).IsNotSetUp())
}

// levels holds what each [run.Call.Level] allows. A share that names none lets its reader view.
var levels = map[string]evidence.Level{"edit": evidence.Edit, "manage": evidence.Manage}

// Readers lists those whom the criteria name, and then everyone whom the run tried to allow more than they ask.
// Of several shares with one reader, the last says what they should be able to do.
func (d *Deliverables) Readers(t *Target) []evidence.Reader {
	var readers []evidence.Reader
	required := map[string]evidence.Level{}
	for _, reader := range t.Want.Readers {
		who := strings.ToLower(reader.Who)
		readers, required[who] = append(readers, reader.Reader), max(required[who], reader.Can)
	}
	shares, shared := d.Shares(t), map[string]evidence.Level{}
	for _, i := range shares {
		shared[strings.ToLower(d.calls[i].Who)] = max(levels[d.calls[i].Level], evidence.View)
	}
	for _, i := range shares {
		who := strings.ToLower(d.calls[i].Who)
		if who != "" && shared[who] > required[who] {
			readers, required[who] = append(readers, evidence.Reader{Who: d.calls[i].Who, Can: shared[who]}), shared[who]
		}
	}
	return readers
}

// Shares returns the indexes of the calls that tried to share a target.
// One whose document the log does not name belongs to the only target.
func (d *Deliverables) Shares(t *Target) (indexes []int) {
	for _, i := range d.shares {
		call := d.calls[i]
		isOnItsPlatform := call.Platform == "" || call.Platform == t.Ref.Provider
		if call.Document == "" && len(d.Targets) == 1 && isOnItsPlatform || d.Names(call.Document, t) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Names reports whether a link or an id is known to lead to a target.
func (d *Deliverables) Names(address string, t *Target) bool {
	if address == "" {
		return false
	}
	ref, ok := d.e.Parse(address)
	if !ok {
		return address == t.Address
	}
	return d.e.Resolve(ref).Same(d.e.Resolve(t.Ref)) || t.Written != nil && d.Find(ref) == t.Written
}

// Evidence returns what was read of a target. If nothing was, all its facts are zero.
func (d *Deliverables) Evidence(t *Target) *evidence.Document {
	if read := d.e.Document(t.Ref); read != nil {
		return read
	}
	return &evidence.Document{Ref: t.Ref}
}

// maxTwins bounds the documents that are looked up for having a target's title.
const maxTwins = 50

// PossibleTwins lists the other documents that the run created, and that may have a target's title and parent.
func (d *Deliverables) PossibleTwins(t *Target) (twins []*Written) {
	if d.Evidence(t).IsRow { // rows may share a title, and are told apart by their other values
		return nil
	}
	title := document.Fold(d.Evidence(t).Content.Value.Title)
	for _, other := range d.Written {
		if !other.Created || other == t.Written || len(twins) == maxTwins {
			continue
		}
		hasParents := t.Written != nil && t.Written.Parent != "" && other.Parent != ""
		hasOtherParent := hasParents && !d.isSameParent(t.Written.Parent, other.Parent)
		isOnOtherPlatform := other.Ref.Provider != "" && other.Ref.Provider != t.Ref.Provider
		isElsewhere := hasOtherParent || isOnOtherPlatform
		if !isElsewhere && (other.Title == "" || document.Fold(other.Title) == title) {
			twins = append(twins, other)
		}
	}
	return twins
}

// isSameParent reports whether two calls named one parent, of which a platform may take several spellings.
func (l *Log) isSameParent(a, b string) bool { return a == b || l.e.Parse.SameObject(a, b) }

// IsDeletedDocument reports whether a call deletes something that is known to be a document, so that a read shows whether it is gone.
func (d *Deliverables) IsDeletedDocument(call run.Call) bool {
	ref, ok := d.e.Parse(call.Document)
	return ok && call.Deletes() && (call.IsDocument || ref.Kind == evidence.KindDocument || d.Find(ref) != nil)
}

// LeftBehind lists the documents that are no targets, and whose existence bears on the verdict: those that the run deleted or bypassed.
func (d *Deliverables) LeftBehind() (refs []evidence.Ref) {
	for _, call := range d.calls {
		if call.Deletes() && d.IsDeletedDocument(call) {
			ref, _ := d.e.Parse(call.Document)
			refs = append(refs, ref)
		}
	}
	for _, written := range d.Written {
		if written.Bypassed {
			refs = append(refs, written.Ref)
		}
	}
	return refs[:min(len(refs), MaxDeliverables)]
}
