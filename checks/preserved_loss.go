package checks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// lossTest returns [isLoss] for differences between the earlier state and some blocks of today's.
// An export differs from its document in marks and kinds of block, so those do not count.
func (d *delivered) lossTest(now []document.Block) func(compare.Difference) bool {
	if !d.earlier.IsExport() {
		return isLoss
	}
	lettersBefore, lettersNow := reconcile.LettersOf(d.earlier.Blocks), reconcile.LettersOf(now)
	return func(diff compare.Difference) bool {
		return isLoss(diff) && d.isLossOfExport(diff, lettersBefore, lettersNow)
	}
}

func (d *delivered) isLossOfExport(diff compare.Difference, lettersBefore, lettersNow string) bool {
	drafted, stored := diff.Blocks()
	switch diff.Kind {
	case compare.Missing:
		lost := reconcile.LettersOf(drafted)
		if lost == "" {
			return d.lostAnObject(d.earlier.Blocks)
		}
		return strings.Count(lettersNow, lost) < max(strings.Count(lettersBefore, lost), 1)
	case compare.Moved:
		return true
	}
	return !saysTheSame(drafted, stored)
}

var wordOrFigure = regexp.MustCompile(`\d+(?:\.\d+)?|\p{L}`)

// saysTheSame reports whether an export has the words, the figures and the ticks of stored blocks. It may write a mention out by name.
func saysTheSame(exported, stored []document.Block) bool {
	before, _ := gist(exported)
	after, hasMention := gist(stored)
	if !hasMention {
		return slices.Equal(before, after)
	}
	for _, word := range after {
		at := slices.Index(before, word)
		if at < 0 {
			return false
		}
		before = before[at+1:]
	}
	return true
}

// gist returns the letters, figures and ticks of some blocks, without their mentions, and whether there are any.
func gist(blocks []document.Block) (words []string, hasMention bool) {
	var text strings.Builder
	for _, block := range blocks {
		for _, span := range block.AsCellText() {
			isMention := span.Kind == document.UserMention || span.Kind == document.DocMention || span.Kind == document.Widget
			hasMention = hasMention || isMention
			if !isMention {
				text.WriteString(span.Text)
			}
		}
	}
	return wordOrFigure.FindAllString(document.Normalize(text.String()), -1), hasMention
}

// reportLoss reports a change to the earlier text. doubt is a call that cannot be followed and may have asked for it, or [draft.NoCall].
// It returns nil if there was no room for the finding.
func (d *delivered) reportLoss(r *report, diff compare.Difference, doubt int) *Finding {
	if doubt == draft.NoCall && !diff.Unsure && r.countIfFull(receipt.Fail, "lost") {
		return nil
	}
	message := describeLoss(diff)
	finding := r.fail("lost", message).advise(d.restore()).at(place(diff.Place())).shows(diff.Texts())
	switch {
	case doubt != draft.NoCall:
		d.leaveToPerson(r, finding, d.mayBeExplainedBy(message, doubt))
	case diff.Unsure:
		d.leaveToPerson(r, finding, phrase.Of("%s, but may stand in embedded content that was not read", message))
	case mayShowOtherwise(diff):
		d.leaveToPerson(r, finding, phrase.Of("%s, but that was embedded content which was not read then", message))
	case d.wasEditedByOther():
		d.leaveToPerson(r, finding, phrase.Of("%s, but somebody else has edited the document since the run began", message))
	}
	return finding
}

// mayShowOtherwise reports whether a difference is only of blocks that were not read before the run, and that may have been now.
// A synced block that is read gives way to its text. Any other stays a block, and is lost if none stands in its place.
func mayShowOtherwise(diff compare.Difference) bool {
	before, now := diff.Blocks()
	isCertain := func(b document.Block) bool { return !b.IsUnread() || len(now) == 0 && b.Object != document.Synced }
	return len(before) > 0 && !slices.ContainsFunc(before, isCertain)
}

// leaveToPerson turns a failure into an unknown. Its advice then holds if a person answers no.
func (d *delivered) leaveToPerson(r *report, finding *Finding, message phrase.Phrase) {
	finding.Status, finding.Message = receipt.Unknown, message
	finding.orElse(finding.Next).advise(r.askPerson(message))
}

func describeLoss(diff compare.Difference) phrase.Phrase {
	switch diff.Kind {
	case compare.Missing:
		return phrase.Of("the document has lost %s that it held before the run", diff.Size())
	case compare.Extra, compare.Duplicated:
		return phrase.Of("the document has gained %s outside the task's section", diff.Size())
	case compare.Moved:
		return phrase.Of("the document has %s in another place than before the run", diff.Size())
	}
	return phrase.Of("what the document held before the run is changed in %s", diff.Size())
}

func (d *delivered) earlierName() phrase.Phrase {
	if d.earlier.Revision == "" {
		return sourceNames[d.earlier.Source]
	}
	return phrase.Of("%s (revision %s)", sourceNames[d.earlier.Source], d.earlier.Revision)
}

// restore is the advice for lost text. Writing it again from memory would lose its pictures, its comments and its exact words.
func (d *delivered) restore() Advice {
	message := phrase.Of("Restore the earlier text of %s from its version history. Do not write it anew.", d.label())
	if d.earlier.IsKept() {
		message = phrase.Of("Restore the earlier text of %s from revision %s, which still holds it. Do not write it anew.",
			d.label(), d.earlier.Revision)
	}
	return Advice{Action: receipt.Repair, Message: message}
}
