package checks

import (
	"bytes"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func judgeDraft(f *facts, r *report) {
	if f.comparison == nil {
		explainNoDraft(f, r)
		return
	}
	blocks := phrase.Count(len(f.draft.Blocks), "%d block", "%d blocks")
	if f.Draft == nil {
		r.saw(receipt.FromLog, phrase.Of("compared with %s rebuilt from the run's writes", blocks))
	} else {
		r.saw(receipt.FromContent, phrase.Of("compared with the draft's %s", blocks))
	}
	if title := f.Document.Value.Title; f.draft.Title != "" && !f.part && document.Normalize(f.draft.Title) != document.Normalize(title) {
		f.flaw(r, "changed", phrase.Of("the title differs")).shows(f.draft.Title, title)
	}
	for _, d := range f.comparison.Differences {
		reportDifference(f, r, d)
	}
	if statusOf(r.findings) == receipt.Pass {
		f.awaitPending(r)
	}
}

// awaitPending keeps a check unknown while a write could still change what it passed.
func (f *facts) awaitPending(r *report) {
	if len(f.pending) > 0 {
		f.await(r.unknown("unsettled", phrase.Of("nothing is wrong so far")), f.pending[0].Index).otherwise = f.repair()
	}
}

func explainNoDraft(f *facts, r *report) {
	if f.obstacle == nil {
		r.abstain(phrase.Of("no draft was given, and no run says what was written"))
		return
	}
	last := f.writes[len(f.writes)-1]
	if last.Outcome == run.OK {
		r.abstain(phrase.Of("the log does not hold all that %s wrote; give the text with --draft", f.call(f.obstacle.Index)))
		return
	}
	finding := r.unknown("unsettled", phrase.Of("the last write, %s, is not known to have succeeded, and the log does not say what the document should hold", f.call(last.Index)))
	finding.Unanswered, finding.otherwise = last.Unanswered(), f.repair()
	if f.isUnsettled(last.Index) {
		finding.then(receipt.Wait, f.waitFor(last.Index))
	}
}

var kindNames = map[document.Kind]phrase.Phrase{
	document.Paragraph: phrase.Of("a paragraph"), document.Heading: phrase.Of("a heading"),
	document.Bullet: phrase.Of("a list item"), document.Ordered: phrase.Of("a numbered item"),
	document.Todo: phrase.Of("a checkbox"), document.Code: phrase.Of("code"),
	document.Table: phrase.Of("a table"), document.Image: phrase.Of("an image"),
}

func reportDifference(f *facts, r *report, d compare.Difference) {
	code, isWarning := string(d.Kind), d.Harmless || f.Again && d.OnlyAdds() || d.Kind == compare.Extra && f.hasUnseenWriter()
	if isWarning && r.overflows(receipt.Pass, code) || !isWarning && !d.Unsure && r.overflows(receipt.Fail, code) {
		return
	}
	section, block := d.Place()
	drafted, stored := d.Blocks()
	expected, observed := d.Texts()
	message := describe(d)

	var finding *Finding
	switch unresolved := f.unresolvedLink(drafted, stored); {
	case isWarning:
		finding = r.warn(code, message)
	case d.Kind == compare.Missing || d.Unsure:
		resumeAt := phrase.Of("%s of the draft (%q)", place(section, block), phrase.Excerpt(expected, 40))
		finding = f.lacks(r, lack{code: code, message: message, hidden: d.Unsure, text: drafted, from: block, resumeAt: resumeAt})
	case unresolved != nil && d.Kind == compare.Changed:
		finding = r.unknown(code, phrase.Of("a link differs, and whether both lead to one wiki page could not be read: %s", unresolved.Phrase())).because(unresolved)
	default:
		finding = f.flaw(r, code, message)
	}
	if finding.at(place(section, block)); !d.Harmless {
		finding.shows(expected, observed)
	}
}

// hasUnseenWriter reports whether a rebuilt draft may lack what a tool of unknown effect, given the document, wrote.
func (f *facts) hasUnseenWriter() bool {
	return f.Draft == nil && slices.ContainsFunc(f.calls, func(c run.Call) bool {
		return c.Effect == "" && !c.Inner && c.Outcome != run.Refused && f.Target.ID != "" && bytes.Contains(c.Args, []byte(f.Target.ID))
	})
}

func describe(d compare.Difference) phrase.Phrase {
	size := d.Size()
	switch d.Kind {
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
	if drafted, stored := d.Kinds(); drafted != stored {
		return phrase.Of("%s is stored as %s", kindNames[drafted], kindNames[stored])
	}
	return phrase.Of("the same words are arranged differently in %s", size)
}

// unresolvedLink returns why a wiki link could not be followed, if that may be all that sets two texts apart.
func (f *facts) unresolvedLink(drafted, stored []document.Block) *evidence.Problem {
	if len(drafted) != 1 || len(stored) != 1 || document.Normalize(drafted[0].String()) != document.Normalize(stored[0].String()) {
		return nil
	}
	var refs [2][]link.Ref
	for side, blocks := range [][]document.Block{drafted, stored} {
		for span := range document.Links(blocks) {
			ref, _ := link.Parse(span.Link)
			refs[side] = append(refs[side], ref)
		}
	}
	for side, own := range refs {
		for _, ref := range own {
			if fact := f.Resolved[ref.Token]; f.isFeishu() && ref.Kind == link.Wiki && !fact.Known() && fact.State != evidence.Absent &&
				slices.ContainsFunc(refs[1-side], func(other link.Ref) bool { return other.Token != "" }) && !slices.Contains(refs[1-side], ref) {
				return fact.Why()
			}
		}
	}
	return nil
}
