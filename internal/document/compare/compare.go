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
	"github.com/acceptcheck/acceptcheck/internal/document/compare/internal/conversion"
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
	i, j  int
	links *links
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
	readings := conversion.Readings(draft.Blocks, stored.Blocks, options.Losses)
	// A part that starts with a table may stand right after an older table with the same header.
	joins := []bool{true}
	if options.Part && len(draft.Blocks) > 0 && draft.Blocks[0].Kind == document.Table {
		joins = append(joins, false)
	}
	var results []Result
	for _, reading := range readings {
		for _, joinTables := range joins {
			result := documents(draft, stored, reading, options, joinTables)
			if !result.hasFault() {
				return result
			}
			results = append(results, result)
		}
	}
	return results[0]
}

func (r Result) hasFault() bool {
	return slices.ContainsFunc(r.Differences, func(d Difference) bool { return !d.Harmless })
}

func documents(draft, stored document.Document, reading conversion.Reading, options Options, joinTables bool) Result {
	c := cutter{
		links: newLinks(draft.Blocks, stored.Blocks, options), title: stored.Title, joinTables: joinTables, ids: map[string]int{},
		sheetsAreEmbeds:  slices.ContainsFunc(draft.Blocks, func(b document.Block) bool { return b.Object == document.Sheet }),
		picturesAreAlike: slices.ContainsFunc(reading.Draft, func(b conversion.Block) bool { return b.Drawn }),
	}
	if options.Losses.MarkdownForms && !reading.FootnotesInPlace {
		c.footnoteLabels = definedLabels(draft.Blocks, stored.Blocks)
	}
	a := newAligner(c.cut(reading.Draft), c.cut(reading.Stored), c.links)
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
	case d.Kind == Restructured && !d.Harmless && d.draft[0].kind != next.draft[0].kind:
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
