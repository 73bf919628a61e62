// Package compare finds the differences between a draft and the stored document.
// It reports one for each fault, and nothing but warnings for a harmless conversion.
//
// # How it works
//
// First both sides are prepared:
//
//  1. Package conversion undoes what the platform's importer is known to do, such as splitting a wide table.
//  2. Each side is cut into units. A unit is a block, or one row of a table (units.go).
//  3. Each unit's text is normalized, and units with the same content get the same id (text.go, links.go).
//
// Then every unit of both sides is accounted for, the surest explanations first:
//
//  4. The common start and end are matched. The start may be the same words cut into other blocks (align.go, regroup.go).
//  5. Units that occur once on each side are matched, as in patience diff. An ordinary diff then matches the repeated
//     units between them (matches.go). What is left is a series of gaps.
//  6. Units that are left on both sides and have the same id were moved (moves.go).
//  7. Within each gap, similar units are paired as changed or restructured (pairs.go, similarity.go).
//  8. Whatever has no partner is missing, extra or duplicated (unpaired.go).
//
// Matched units are still checked for what their content leaves out, such as a lost space (details.go).
// Last, neighbouring differences of one kind are merged, so that a lost section is one finding (difference.go).
//
// If the draft is only a part of the document, its place there is found before step 4 (part.go).
//
// Time is O(n log n) in the number of units. Every search that could take longer has a stated bound.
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
	// Groups may give each block of the draft a number. Faults in neighbouring blocks are then one difference only within a group.
	Groups []int
}

// Identify returns the id of the platform's object that a link or a bare id leads to, and "" for any other address.
// Links to one object are the same link, however each is written.
type Identify func(address string) (id string)

// Result is the outcome of a comparison.
type Result struct {
	// Differences come in the draft's order.
	Differences []Difference
	// Region is the part of the document that was compared: all of it, unless the draft is a part.
	Region []document.Block

	// Alignment accounts for every block and table row of both sides, the equal ones too. Nothing in it is merged.
	Alignment []Difference
}

// Documents compares a draft with the stored document. It changes neither.
// Titles are not compared. The stored title only excuses a missing H1 with the same words.
func Documents(draft, stored document.Document, options Options) Result {
	c := comparison{draft: draft, stored: stored, options: options, links: newLinks(draft.Blocks, stored.Blocks, options)}
	// There may be a few ways to read the pair. Any one without a fault settles it; otherwise the likeliest is reported.
	var results []Result
	for _, reading := range conversion.Readings(draft.Blocks, stored.Blocks, options.Losses) {
		for _, joinTables := range c.waysToJoinTables() {
			result := c.compare(reading, joinTables)
			if result.Holds() {
				return result
			}
			results = append(results, result)
		}
	}
	return results[0]
}

// Holds reports whether the document holds the draft, with none but harmless differences.
func (r Result) Holds() bool { return !slices.ContainsFunc(r.Differences, Difference.IsFault) }

// comparison is what all readings of one pair share.
type comparison struct {
	draft, stored document.Document
	options       Options
	links         *links
}

// waysToJoinTables returns the values to try for [cutter.joinTables].
// A part that starts with a table may stand right after an older table with the same header, and is then no more of it.
func (c comparison) waysToJoinTables() []bool {
	startsWithTable := len(c.draft.Blocks) > 0 && c.draft.Blocks[0].Kind == document.Table
	if c.options.Part && startsWithTable {
		return []bool{true, false}
	}
	return []bool{true}
}

func (c comparison) compare(reading conversion.Reading, joinTables bool) Result {
	cutter := c.newCutter(reading, joinTables)
	a := newAligner(cutter.cut(reading.Draft), cutter.cut(reading.Stored), c.links)
	region := c.stored.Blocks
	if c.options.Part {
		a.alignPart()
		region = a.region(c.stored.Blocks)
	} else {
		a.alignExactly(a.stored.all())
	}
	alignment := a.inOrder()
	differences := a.summarize(alignment, c.options.Groups)
	a.locate(alignment, len(c.draft.Blocks))
	a.locate(differences, len(c.draft.Blocks))
	return Result{Differences: differences, Region: region, Alignment: alignment}
}

func (c comparison) newCutter(reading conversion.Reading, joinTables bool) *cutter {
	isSheet := func(b conversion.Block) bool { return b.Object == document.Sheet }
	isDrawn := func(b conversion.Block) bool { return b.Drawn }
	cutter := &cutter{
		links:            c.links,
		title:            c.stored.Title,
		joinTables:       joinTables,
		sheetsAreEmbeds:  slices.ContainsFunc(reading.Draft, isSheet),
		picturesAreAlike: slices.ContainsFunc(reading.Draft, isDrawn),
		ids:              map[unitKey]int{},
	}
	if c.options.Losses.MarkdownForms && !reading.FootnotesInPlace {
		cutter.footnoteLabels = definedLabels(c.draft.Blocks, c.stored.Blocks)
	}
	return cutter
}
