package checks

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// judgeHealth finds what is wrong with any document, whatever it was meant to say.
func judgeHealth(d *delivered, r *report) {
	blocks, isPart := d.runsOwnBlocks()
	if isPart {
		r.saw(receipt.FromContent, phrase.Of("only the delivered part was examined"))
	}
	// A part that is not there at all is the draft check's to report, and an edit may rightly change only a heading.
	wasEdited := d.landing.lastEdit >= 0
	if isEmpty(d.body) || len(blocks) > 0 && isEmpty(blocks) && !wasEdited {
		message := phrase.Of("%s is empty", d.scopeName())
		if slices.ContainsFunc(blocks, isHeading) {
			message = phrase.Of("nothing but headings was written")
		}
		d.lacks(r, lack{code: "empty", message: message, hidden: hides(d.body, document.Paragraph), from: 1, resumeAt: phrase.Of("the start")})
	}
	if standIn := cmp.Or(unexpandedBody(blocks), d.unexpandedAppend()); standIn != "" {
		d.flaw(r, "unexpanded", phrase.Of("the body is only a placeholder, a file's name or source code")).shows("", standIn)
	}
	if d.isOnPlatform() && isUntitled(d.title) {
		r.warn("untitled", phrase.Of("the document has no title of its own"))
	}
	for _, s := range symptoms {
		reportSymptom(d, r, d.sinceAcceptance(s), blocks)
	}
	if at := firstRepeat(blocks); at >= 0 && !d.draftRepeatsToo() && !d.acceptedTextRepeatsToo() {
		d.flaw(r, "duplicated", phrase.Of("a run of blocks stands twice")).at(placeOf(blocks, at)).shows("", blocks[at].String())
	}
}

func reportSymptom(d *delivered, r *report, s symptom, blocks []document.Block) {
	first, count := s.find(blocks)
	if count == 0 {
		return
	}
	finding := r.warn(s.code, phrase.Of("%s, in %s", s.message, countOfBlocks(count)))
	finding.at(placeOf(blocks, first)).shows("", blocks[first].String())
	if !s.isWarning {
		finding.Status, finding.Next = receipt.Fail, d.repair()
	}
}

// sinceAcceptance narrows a symptom to the blocks that did not show it when the document was accepted.
// Those that did were somebody else's, or the document would not have been accepted.
func (d *delivered) sinceAcceptance(s symptom) symptom {
	if d.Accepted == nil {
		return s
	}
	shownBy, old := s.shownBy, map[string]bool{}
	for _, block := range d.Accepted.Blocks {
		if shownBy(block) {
			old[block.String()] = true
		}
	}
	s.shownBy = func(block document.Block) bool { return shownBy(block) && !old[block.String()] }
	return s
}

func (d *delivered) acceptedTextRepeatsToo() bool {
	return d.Accepted != nil && firstRepeat(d.Accepted.Blocks) >= 0
}

// draftRepeatsToo reports whether the document's repeats are those of a draft that the user gave.
func (d *delivered) draftRepeatsToo() bool {
	if !d.hasGivenDraft() {
		return false
	}
	has := func(kind compare.Kind) bool {
		return slices.ContainsFunc(d.comparisons[0].Differences, func(diff compare.Difference) bool { return diff.Kind == kind })
	}
	if has(compare.Duplicated) {
		return false
	}
	return !has(compare.Extra) || firstRepeat(d.comparisons[0].expected) >= 0
}

// hasBodyToAnswerFor is false for a document that the run only renamed, and that the user said nothing of. A table's row may have no body.
func hasBodyToAnswerFor(d *delivered) bool {
	changesBody := func(w reconcile.Write) bool { return !isRename(w.Call) }
	wasOnlyRenamed := !d.IsAskedFor() && len(d.writes) > 0 && !slices.ContainsFunc(d.writes, changesBody)
	return isTheRunsWork(d) && !wasOnlyRenamed
}
