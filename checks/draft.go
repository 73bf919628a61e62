package checks

import (
	"bytes"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func judgeDraft(d *delivered, r *report) {
	if d.comparison == nil {
		explainNoDraft(d, r)
		return
	}
	blocks := countOfBlocks(len(d.draft.Blocks))
	if d.hasGivenDraft() {
		r.saw(receipt.FromContent, phrase.Of("compared with the draft's %s", blocks))
	} else {
		r.saw(receipt.FromLog, phrase.Of("compared with %s rebuilt from the run's writes", blocks))
	}
	if d.draft.Title != "" && !d.isPart && document.Normalize(d.draft.Title) != document.Normalize(d.title) {
		d.flaw(r, "changed", titleDiffers).shows(d.draft.Title, d.title)
	}
	mayLackText := !d.hasGivenDraft() && (d.hasGap() || d.hasUnseenWriter())
	for _, diff := range d.comparison.Differences {
		isWarning := diff.Harmless || d.Again && diff.OnlyAdds() || diff.Kind == compare.Extra && mayLackText
		reportDifference(d, r, diff, isWarning)
	}
	if statusOf(r.findings) == receipt.Pass {
		d.awaitPending(r)
	}
}

// awaitPending keeps a check unknown while a write could still change what it passed.
func (d *delivered) awaitPending(r *report) {
	if len(d.pending) > 0 {
		d.await(r.unknown("unsettled", phrase.Of("nothing is wrong so far")), d.pending[0].Index).orElse(d.repair()).about(d.Name)
	}
}

func explainNoDraft(d *delivered, r *report) {
	if d.obstacle == nil {
		r.abstain(phrase.Of("no draft was given, and no run says what was written"))
		return
	}
	last := d.writes[len(d.writes)-1]
	if last.Outcome == run.OK {
		r.abstain(phrase.Of("the log does not hold all that %s wrote; give the text with --draft", d.call(d.obstacle.Index)))
		return
	}
	finding := r.unknown("unsettled", phrase.Of("the last write, %s, is not known to have succeeded, and the log does not say what the document should hold", d.call(last.Index)))
	finding.orElse(d.repair()).Unanswered = last.Unanswered()
	if d.isUnsettled(last.Index) {
		finding.advise(d.waitFor(last.Index))
	}
}

var kindNames = map[document.Kind]phrase.Phrase{
	document.Paragraph: phrase.Of("a paragraph"), document.Heading: phrase.Of("a heading"),
	document.Bullet: phrase.Of("a list item"), document.Ordered: phrase.Of("a numbered item"),
	document.Todo: phrase.Of("a checkbox"), document.Code: phrase.Of("code"),
	document.Table: phrase.Of("a table"), document.Image: phrase.Of("an image"),
}

func reportDifference(d *delivered, r *report, diff compare.Difference, isWarning bool) {
	code := string(diff.Kind)
	if isWarning && r.countIfFull(receipt.Pass, code) || !isWarning && !diff.Unsure && r.countIfFull(receipt.Fail, code) {
		return
	}
	section, block := diff.Place()
	drafted, stored := diff.Blocks()
	expected, observed := diff.Texts()
	message, unresolved := describeDifference(diff), d.unresolvedLink(drafted, stored)
	var finding *Finding
	switch {
	case isWarning:
		finding = r.warn(code, message)
	case diff.Kind == compare.Missing || diff.Unsure:
		resumeAt := phrase.Of("%s of the draft (%q)", place(section, block), shortName(expected))
		finding = d.lacks(r, lack{code: code, message: message, hidden: diff.Unsure, text: drafted, from: block, resumeAt: resumeAt})
	case unresolved != nil && diff.Kind == compare.Changed:
		message = phrase.Of("a link differs, and whether both lead to one wiki page could not be read: %s", unresolved.Phrase())
		finding = r.unknown(code, message).because(unresolved)
	default:
		finding = d.flaw(r, code, message)
	}
	finding.at(place(section, block))
	if !diff.Harmless {
		finding.shows(expected, observed)
	}
}

// hasUnseenWriter reports whether a tool whose effect on the document is not known was given its id, and so may have written to it.
func (d *delivered) hasUnseenWriter() bool {
	return d.read.ID != "" && slices.ContainsFunc(d.calls, func(c run.Call) bool {
		isUnknown := c.Effect == "" || c.Effect == run.Change
		return isUnknown && c.Outcome != run.Refused && bytes.Contains(c.Args, []byte(d.read.ID))
	})
}

func describeDifference(diff compare.Difference) phrase.Phrase {
	size := diff.Size()
	switch diff.Kind {
	case compare.Missing:
		return phrase.Of("the document lacks %s of the draft", size)
	case compare.Extra:
		return phrase.Of("the document has %s that the draft does not", size)
	case compare.Moved:
		return phrase.Of("the document has %s in another place", size)
	case compare.Duplicated:
		return phrase.Of("the document repeats %s", size)
	case compare.Changed:
		return phrase.Of("the text differs in %s", size)
	}
	if drafted, stored := diff.Kinds(); drafted != stored {
		return phrase.Of("%s is stored as %s", kindNames[drafted], kindNames[stored])
	}
	return phrase.Of("the same words are arranged differently in %s", size)
}

// unresolvedLink returns why a link to a page could not be followed, if that may be all that sets two texts apart.
func (d *delivered) unresolvedLink(drafted, stored []document.Block) *evidence.Problem {
	if len(drafted) != 1 || len(stored) != 1 || !d.isOnPlatform() {
		return nil
	}
	inDraft, inStored := reconcile.LinkedObjects(drafted, d.Parse), reconcile.LinkedObjects(stored, d.Parse)
	haveSameWords := document.Normalize(drafted[0].String()) == document.Normalize(stored[0].String())
	if !haveSameWords || len(inDraft) == 0 || len(inStored) == 0 {
		return nil
	}
	for _, page := range reconcile.PagesOnOneSide(inDraft, inStored) {
		if resolved := d.Resolved[page.Key()]; !resolved.Settled() {
			return resolved.Why()
		}
	}
	return nil
}
