package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func judgeDraft(d *delivered, r *report) {
	reportUnfollowed(d, r)
	if d.hasGivenDraft() {
		r.saw(receipt.FromContent, phrase.Of("compared with the draft's %s", countOfBlocks(len(d.comparisons[0].expected))))
		judgeTitleOfDraft(d, r)
	} else {
		reportUnchanged(d, r)
		describeFollowed(d, r)
	}
	if r.abstained {
		return
	}
	for _, m := range d.mismatches {
		reportMismatch(d, r, m)
	}
	if statusOf(r.findings) == receipt.Pass {
		d.awaitPending(r)
	}
}

func judgeTitleOfDraft(d *delivered, r *report) {
	isOfWhole := !d.comparisons[0].isPart && d.Want.Within == nil
	if d.Draft.Title != "" && isOfWhole && document.Normalize(d.Draft.Title) != document.Normalize(d.title) {
		d.flaw(r, "changed", titleDiffers).shows(d.Draft.Title, d.title)
	}
}

// awaitPending keeps a check unknown while a write could still change what it passed.
func (d *delivered) awaitPending(r *report) {
	if len(d.pending) > 0 {
		d.await(r.unknown("unsettled", phrase.Of("nothing is wrong so far")), d.pending[0].Index).orElse(d.repair()).about(d.Name)
	}
}

// describeFollowed says how much of the run's text there was to compare with.
func describeFollowed(d *delivered, r *report) {
	var lacksText phrase.Phrase
	if d.followed.Obstacle != draft.NoCall {
		lacksText = phrase.Of("the log does not hold all that %s wrote; give the text with --draft", d.call(d.followed.Obstacle))
	}
	switch {
	case !d.followed.IsEmpty():
		r.saw(receipt.FromLog, phrase.Of("compared with %s rebuilt from the run's writes", countOfBlocks(d.followed.Size())))
		if !lacksText.IsZero() {
			r.omit("part", lacksText)
		}
	case len(r.findings) > 0 || slices.ContainsFunc(d.mismatches, func(m mismatch) bool { return len(m.calls) > 0 }):
	case !lacksText.IsZero():
		r.abstain(lacksText)
	default:
		r.abstain(phrase.Of("no draft was given, and no run says what was written"))
	}
}

// reportUnchanged reports a write whose text the log lacks, if the document is just as it was before the run.
func reportUnchanged(d *delivered, r *report) {
	at := slices.IndexFunc(d.writes, mustChangeUnknownText)
	if at < 0 || d.earlier.Source == reconcile.NoSource {
		return
	}
	if len(d.compareWithEarlier().Differences) == 0 {
		r.unknown("unsettled", phrase.Of("the document shows no trace of %s", d.call(d.writes[at].Index))).orElse(d.repair())
	}
}

// mustChangeUnknownText reports whether a successful write must have changed some text, although the log does not say which.
// Replacing the body, or restyling it, may leave all of the text as it was.
func mustChangeUnknownText(w reconcile.Write) bool {
	if w.Outcome != run.OK || w.Mode == run.Replace {
		return false
	}
	if w.Edit == nil {
		return w.Opaque
	}
	if w.Edit.Operation == run.Restyle || w.Edit.Operation == run.Alter {
		return false
	}
	isDeletionWithoutPlace := *w.Edit == run.Edit{Operation: run.DeleteText}
	return w.Opaque || isDeletionWithoutPlace
}

// reportUnfollowed reports the writes that are not known to have succeeded, and whose effect cannot be looked for.
func reportUnfollowed(d *delivered, r *report) {
	for _, w := range d.unfollowed {
		if d.repeats[w.Index].Succeeded || r.countIfFull(receipt.Unknown, "unsettled") {
			continue
		}
		message := phrase.Of("%s is not known to have succeeded, and the log does not say what it should have left", d.call(w.Index))
		finding := r.unknown("unsettled", message).orElse(d.repair())
		finding.Unanswered = w.Unanswered()
		if d.isUnsettled(w.Index) {
			finding.advise(d.waitFor(w.Index))
		}
	}
}

var kindNames = map[document.Kind]phrase.Phrase{
	document.Paragraph: phrase.Of("a paragraph"), document.Heading: phrase.Of("a heading"),
	document.Bullet: phrase.Of("a list item"), document.Ordered: phrase.Of("a numbered item"),
	document.Todo: phrase.Of("a checkbox"), document.Code: phrase.Of("code"),
	document.Table: phrase.Of("a table"), document.Image: phrase.Of("an image"),
}

func reportMismatch(d *delivered, r *report, m mismatch) {
	if r.countIfFull(m.likelyStatus(), m.code()) {
		return
	}
	var finding *Finding
	message := d.describeMismatch(m)
	switch {
	case m.isWarning:
		finding = r.warn(m.code(), message)
	case slices.Contains(m.calls, m.doubt): // what is in doubt is that very call
		finding = r.unknown(m.code(), phrase.Of("%s, as far as the log lets that be told", message)).orElse(d.repair())
	case m.doubt != draft.NoCall:
		finding = r.unknown(m.code(), d.mayBeExplainedBy(message, m.doubt)).orElse(d.repair())
	case m.diff != nil:
		finding = reportDifference(d, r, *m.diff, message)
	case m.absent != "":
		text := []document.Block{{Kind: document.Paragraph, Text: document.Plain(m.absent)}}
		finding = d.lacks(r, lack{code: m.code(), message: message, hidden: hides(d.body, document.Paragraph), text: text})
	default:
		finding = d.flaw(r, m.code(), message)
	}
	finding.shows(m.absent, m.remaining)
	if m.diff == nil {
		return
	}
	finding.at(place(m.diff.Place()))
	if !m.diff.Harmless {
		finding.shows(m.diff.Texts())
	}
}

func (d *delivered) mayBeExplainedBy(message phrase.Phrase, call int) phrase.Phrase {
	return phrase.Of("%s, which may be the work of %s, a call that cannot be followed", message, d.call(call))
}

func (m mismatch) code() string {
	switch {
	case m.diff != nil:
		return string(m.diff.Kind)
	case m.absent != "":
		return string(compare.Missing)
	case m.remaining != "":
		return string(compare.Extra)
	}
	return "unsettled"
}

// likelyStatus is the status of its finding, unless a write is still on its way.
func (m mismatch) likelyStatus() receipt.Status {
	switch {
	case m.isWarning:
		return receipt.Pass
	case m.doubt != draft.NoCall, m.diff != nil && m.diff.Unsure:
		return receipt.Unknown
	}
	return receipt.Fail
}

func (d *delivered) describeMismatch(m mismatch) phrase.Phrase {
	switch {
	case m.absent != "":
		return phrase.Of("%s lacks words that %s sent", d.scopeName(), d.call(m.calls[0]))
	case m.diff == nil && m.remaining == "":
		return phrase.Of("the document shows no trace of %s", d.call(m.calls[0]))
	case m.code() == string(compare.Extra) && len(m.calls) > 0:
		return phrase.Of("the document still has text that %s was to take away", d.call(m.calls[0]))
	}
	return describeDifference(*m.diff)
}

func reportDifference(d *delivered, r *report, diff compare.Difference, message phrase.Phrase) *Finding {
	code := string(diff.Kind)
	drafted, stored := diff.Blocks()
	if diff.Kind == compare.Missing || diff.Unsure {
		section, block := diff.Place()
		expected, _ := diff.Texts()
		resumeAt := phrase.Of("%s of the draft (%q)", place(section, block), shortName(expected))
		return d.lacks(r, lack{code: code, message: message, hidden: diff.Unsure, text: drafted, from: block, resumeAt: resumeAt})
	}
	if unresolved := d.unresolvedLink(drafted, stored); unresolved != nil && diff.Kind == compare.Changed {
		message = phrase.Of("a link differs, and whether both lead to one wiki page could not be read: %s", unresolved.Phrase())
		return r.unknown(code, message).because(unresolved)
	}
	return d.flaw(r, code, message)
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
