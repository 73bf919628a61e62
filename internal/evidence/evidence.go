// Package evidence is where providers and checks meet. It holds plain facts about the
// outside world, which can be saved and judged again later. It knows no platform.
package evidence

import "time"

// Version is the format version of saved evidence. schemas/evidence.schema.json defines its JSON.
const Version = 2

// Evidence is all that one round of reads found.
//
// Providers fill it in, and checks only read it. Whatever a check wants to know about the world must
// be here, so judging the same evidence twice gives the same verdict, with or without a network.
// Nothing is read that no check asks for. A fact that was not asked for is a zero [Fact], and a
// check that needs it all the same is unknown.
type Evidence struct {
	Version int `json:"version"`
	// Now is when the reads began. Checks have no other clock.
	Now time.Time `json:"now"`
	// Links are the links and paths that the user gave, if any.
	Links []string `json:"links,omitempty"`

	Documents []*Document `json:"documents,omitempty"`
	// Children lists what stands directly under a parent, by the parent's [Ref.Key].
	Children map[string]Fact[[]Entry] `json:"children,omitempty"`
	// Others says, by [Ref.Key], whether documents that are no deliverables exist, and what they are called.
	Others map[string]Fact[Meta] `json:"others,omitempty"`
	// Resolved holds, by a page's [Ref.Key], the id of the document that the page shows.
	Resolved map[string]Fact[string] `json:"resolved,omitempty"`
	// Earlier holds what documents were like before the run.
	Earlier Earlier `json:"earlier,omitzero"`
	// Bound lists the documents that the ledger already holds for the run's intent.
	Bound []Ref `json:"bound,omitempty"`
	// Records holds the tables that were read, each by its [Ref.Key] and the place of its rows.
	Records map[string]Fact[Records] `json:"records,omitempty"`
	// People holds, by provider, those who had to be looked up to be recognised in a table.
	People map[string]Parties `json:"people,omitempty"`
	// Messages holds what was read of chats, by provider.
	Messages map[string]*Messages `json:"messages,omitempty"`
	Sources  Sources              `json:"sources,omitzero"`

	APICalls int `json:"api_calls"`

	// Parse recognises the platforms' links and ids. It is not saved, and must be set before the evidence is judged.
	Parse Parser `json:"-"`
}

// Earlier holds earlier states of documents, each by the [Ref.Key] of the document itself.
type Earlier struct {
	// Snapshots is what the user saved before the run.
	Snapshots map[string]Fact[Snapshot] `json:"snapshots,omitempty"`
	// Revisions is each document at the revision that the run saw before it wrote.
	Revisions map[string]Fact[Snapshot] `json:"revisions,omitempty"`
	// Accepted is the text that the ledger last accepted.
	Accepted map[string]Fact[Snapshot] `json:"accepted,omitempty"`
}

// Document returns what was read of the document that ref leads to, or nil if it was not asked for.
func (e *Evidence) Document(ref Ref) *Document {
	var alias *Document
	for _, d := range e.Documents {
		if d.Ref.Same(ref) {
			return d
		}
		if d.Is(ref) {
			alias = d
		}
	}
	return alias
}

// Resolve returns the document behind a page, as far as that is known. Any other ref stays as it is.
func (e *Evidence) Resolve(ref Ref) Ref {
	if ref.Kind == KindDocument {
		return ref
	}
	if d := e.Document(ref); d != nil && d.ID != "" {
		return Ref{Provider: ref.Provider, Kind: KindDocument, ID: d.ID}
	}
	if resolved := e.Resolved[ref.Key()]; resolved.Known() {
		return Ref{Provider: ref.Provider, Kind: KindDocument, ID: resolved.Value}
	}
	return ref
}

// Identify returns the id of the platform's object that an address leads to, or "" if it leads to none.
// For a page it is the id of the document behind it, as far as that is known.
func (e *Evidence) Identify(address string) string {
	ref, ok := e.Parse(address)
	if !ok {
		return ""
	}
	return e.Resolve(ref).ID
}

// MayLeadTo returns why it is not known whether one of the links leads to a document. It is nil if none can.
func (e *Evidence) MayLeadTo(links []string, d *Document) *Problem {
	if d.Node.State != Unreadable {
		return nil
	}
	for _, address := range links {
		if ref, ok := e.Parse(address); ok && ref.Kind == KindPage {
			return d.Node.Problem
		}
	}
	return nil
}

// Lookup says whether a document exists and what it is called, whether or not it is a deliverable.
func (e *Evidence) Lookup(ref Ref) Fact[Meta] {
	if d := e.Document(ref); d != nil {
		return d.Summary()
	}
	return e.Others[ref.Key()]
}

// AnyParent is the key in [Evidence.Children] of a listing whose parent was not recorded, as in evidence of version 1.
const AnyParent = "*"

// ChildrenOf returns what stands directly under a parent.
func (e *Evidence) ChildrenOf(parent Ref) Fact[[]Entry] {
	if children := e.Children[parent.Key()]; children.Asked() {
		return children
	}
	return e.Children[AnyParent]
}
