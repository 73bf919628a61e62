// Package compare finds the differences between a draft and the stored document:
// one for each fault, and none but warnings for a harmless conversion.
//
// Both are cut into units (a block, or a table row) under one normal form. Equal
// units are aligned; what is left over is explained as regrouped, moved, changed,
// duplicated, missing or extra, in that order. Time is O(n log n).
package compare

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Options says how the draft relates to the document.
type Options struct {
	// Part asks only that the draft stand once, unbroken, somewhere in the document.
	Part bool
	// Losses is what the document's platform does not keep of a draft.
	Losses document.Losses
	// Identify may be nil.
	Identify Identify
}

// Identify returns the id of the platform's object that a link or a bare id leads to, and "" for any other address.
// Links to one object are the same link, however each is written.
type Identify func(address string) (id string)

// Kind is a kind of difference, and the code of its finding.
type Kind string

// The kinds of difference.
const (
	Same         Kind = ""
	Missing      Kind = "missing"
	Extra        Kind = "extra"
	Moved        Kind = "moved"
	Duplicated   Kind = "duplicated"
	Changed      Kind = "changed"
	Restructured Kind = "restructured"
)

// Difference is one fault, or one harmless change of structure.
type Difference struct {
	Kind Kind
	// Harmless marks the same words in another arrangement.
	Harmless bool
	// Unsure marks missing text that could stand in content that was not read.
	Unsure bool

	draft, stored []unit
	// i and j are where draft and stored begin among all the units.
	i, j int
}

// Result is the outcome of a comparison.
type Result struct {
	// Differences come in the draft's order.
	Differences []Difference
	// Region is the part of the document that was compared.
	Region []document.Block

	alignment []Difference // every unit of both sides, the equal ones too
}

// Documents compares a draft with the stored document.
func Documents(draft, stored document.Document, options Options) Result {
	result := documents(draft, stored, options, true)
	// A part that starts with a table may stand right after an older table with the same header.
	if options.Part && result.hasFault() && len(draft.Blocks) > 0 && draft.Blocks[0].Kind == document.Table {
		if apart := documents(draft, stored, options, false); !apart.hasFault() {
			return apart
		}
	}
	return result
}

func (r Result) hasFault() bool {
	return slices.ContainsFunc(r.Differences, func(d Difference) bool { return !d.Harmless })
}

func documents(draft, stored document.Document, options Options, joinTables bool) Result {
	form := newForm(draft, stored, options.Identify)
	a := newAligner(form.units(draft, stored.Title, joinTables), form.units(stored, stored.Title, joinTables))
	result := Result{Region: stored.Blocks}
	if options.Part {
		a.alignPart()
		result.Region = a.region(stored.Blocks)
	} else {
		a.align(span{0, len(a.draft)}, span{0, len(a.stored)}, false)
	}
	result.alignment = a.ordered()
	for _, d := range result.alignment {
		last := len(result.Differences) - 1
		switch {
		case d.Kind == Same:
		case last >= 0 && result.Differences[last].isContinuedBy(d):
			result.Differences[last] = a.join(result.Differences[last], d)
		default:
			result.Differences = append(result.Differences, d)
		}
	}
	for n, d := range result.Differences {
		if d.Kind == Changed && len(d.stored) == 1 && slices.ContainsFunc(slices.Concat(d.stored[0].cells...), document.Span.IsUnread) {
			result.Differences[n].Unsure = true
		}
	}
	return result
}

// isContinuedBy reports whether next is more of the same fault.
func (d Difference) isContinuedBy(next Difference) bool {
	followsInDraft, followsInStored := next.i == d.i+len(d.draft), next.j == d.j+len(d.stored)
	switch {
	case d.Kind == Changed || next.Kind == Changed:
		inOneTable := len(d.draft) > 0 && len(next.draft) > 0 && d.draft[0].block == next.draft[0].block
		return inOneTable && followsInDraft && followsInStored && d.Kind != Moved && next.Kind != Moved && !d.Harmless && !next.Harmless
	case d.Kind != next.Kind || d.Harmless != next.Harmless || d.Unsure != next.Unsure:
		return false
	case d.Kind == Missing:
		return followsInDraft
	case d.Kind == Restructured && !d.Harmless && d.draft[0].class != next.draft[0].class:
		return false
	}
	return followsInDraft && followsInStored
}

func (a *aligner) join(d, next Difference) Difference {
	if d.Kind != next.Kind {
		d.Kind, d.Unsure = Changed, false
	}
	d.draft = a.draft[d.i : d.i+len(d.draft)+len(next.draft)]
	d.stored = a.stored[d.j : d.j+len(d.stored)+len(next.stored)]
	return d
}
