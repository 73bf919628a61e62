package checks

import (
	"bytes"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// mismatch is one way in which the document differs from its draft. Exactly one of diff, absent and remaining is set.
type mismatch struct {
	diff *compare.Difference
	// absent is words that an edit sent to a place that is not known, and remaining is words that one took away.
	absent, remaining string
	// calls are the writes whose text it is about.
	calls []int

	isWarning bool
	// doubt is a call that cannot be followed and may explain it, or [draft.NoCall].
	doubt int
}

// maxStretches bounds the stretches that are each compared with the whole document. Of the rest, only the words are looked for.
const maxStretches = 50

// follow replays the run's writes on an earlier state, or on none.
func (d *delivered) follow(earlier *document.Document) *draft.Draft {
	followed := draft.Follow(d.writes, earlier)
	followed.BlurAllBefore(d.lastUnseenWriter())
	return followed
}

// lastUnseenWriter returns the last call of an unknown effect that was given the document's id, and so may have written to it, or -1.
func (d *delivered) lastUnseenWriter() int {
	return d.lastCall(func(c run.Call) bool {
		mayWrite := c.Effect == "" || c.Effect == run.Change
		return mayWrite && c.Outcome != run.Refused && d.read.ID != "" && bytes.Contains(c.Args, []byte(d.read.ID))
	})
}

// compareWithWrites holds the document against what the run's writes add up to.
func (d *delivered) compareWithWrites() {
	var earlier *document.Document
	if d.earlier.IsExact() {
		earlier = &d.earlier.Document
	}
	d.followed = d.follow(earlier)
	if d.followed.IsEmpty() {
		return
	}
	s := newSorter(d, d.followed)
	if d.followed.KnowsStart() && (d.Want.DraftMode != criteria.Part || earlier != nil) {
		d.addComparison(s, d.compare(comparison{parts: d.followed.Placed.Parts}, d.whole))
	} else {
		for _, stretch := range d.followed.Between() {
			d.lookFor(s, stretch, false)
		}
	}
	for _, stretch := range d.followed.Loose {
		d.lookFor(s, stretch, true)
	}
	d.findRemaining(s)
}

func (d *delivered) addComparison(s *sorter, c comparison) {
	d.comparisons = append(d.comparisons, c)
	for _, diff := range c.Differences {
		if m, isTheRuns := s.sort(c, diff); isTheRuns {
			d.mismatches = append(d.mismatches, m)
		}
	}
}

// lookFor searches the document for a stretch of the run's text.
func (d *delivered) lookFor(s *sorter, stretch *draft.Stretch, isLoose bool) {
	blocks := draft.Blocks(stretch.Parts)
	searched, words := d.body, s.bodyWords
	if d.Want.Within != nil {
		if _, holdsHeading := d.findSectionIn(blocks); holdsHeading {
			searched, words = d.whole, s.wholeWords
		}
	}
	if stretch.IsInline || stretch.IsDoubtful || len(d.comparisons) >= maxStretches {
		d.lookForWords(stretch, words())
		return
	}
	c := d.compare(comparison{parts: stretch.Parts, isPart: true}, searched)
	if isLoose {
		// Blocks that went to an unknown place may stand in a table's cell, and short ones may rightly stand elsewhere too.
		wasRepeated := d.wasSentTwice(stretch.Parts[0].Call)
		c.Differences = slices.DeleteFunc(c.Differences, func(diff compare.Difference) bool {
			drafted, _ := diff.Blocks()
			isElsewhere := diff.Kind == compare.Missing && words().HoldsExactly(drafted)
			return isElsewhere || diff.Kind == compare.Duplicated && !wasRepeated
		})
	}
	d.addComparison(s, c)
}

// wasSentTwice reports whether another write, which was not refused, has the same text as a call.
func (d *delivered) wasSentTwice(call int) bool {
	return slices.ContainsFunc(d.writes, func(w reconcile.Write) bool {
		return w.Index != call && w.Outcome != run.Refused && w.Content == d.calls[call].Content && samePlace(w.Edit, d.calls[call].Edit)
	})
}

func samePlace(a, b *run.Edit) bool { return a == b || a != nil && b != nil && *a == *b }

func (d *delivered) lookForWords(stretch *draft.Stretch, words draft.Words) {
	for _, part := range stretch.Parts {
		absent := words.Lacks([]document.Block{part.Block})
		if absent == "" {
			absent = d.firstAbsentLink(part.Block)
		}
		if absent == "" {
			continue
		}
		m := mismatch{absent: absent, calls: []int{part.Call}, doubt: part.BlurredBy}
		if stretch.IsDoubtful && d.calls[part.Call].Outcome == run.OK {
			m.doubt = part.Call
		}
		d.mismatches = append(d.mismatches, m)
		return
	}
}

// firstAbsentLink returns a link to the web that a block has and the document lacks, or "".
func (d *delivered) firstAbsentLink(block document.Block) string {
	for sent := range document.Links([]document.Block{block}) {
		if _, isWeb := link.Web(sent.Link); !isWeb || d.Parse.ID(sent.Link) != "" {
			continue // a platform may store a link to one of its own objects under another id
		}
		isSame := func(stored document.Span) bool { return citation.Key(stored.Link, nil) == citation.Key(sent.Link, nil) }
		if !slices.ContainsFunc(slices.Collect(document.Links(d.whole)), isSame) {
			return sent.Link
		}
	}
	return ""
}

// findRemaining looks for text that an edit took from a place that is not known.
func (d *delivered) findRemaining(s *sorter) {
	for _, removal := range d.followed.Removed {
		if !removal.IsUnplaced || !d.stillHas(s, removal) || s.ownWords().HoldsExactly(removal.Blocks) {
			continue
		}
		m := mismatch{remaining: removal.Blocks[0].String(), calls: []int{removal.Call}, doubt: s.unknownTextAfter(removal.Call)}
		if !removal.IsOnlyCopy {
			m.doubt, m.isWarning = removal.Call, !draft.IsTelling(removal.Blocks) && d.calls[removal.Call].Outcome == run.OK
		}
		d.mismatches = append(d.mismatches, m)
	}
}

func (d *delivered) stillHas(s *sorter, removal draft.Removal) bool {
	if !removal.IsHeading {
		return s.wholeWords().HoldsExactly(removal.Blocks)
	}
	return len(removal.Blocks) > 0 && slices.ContainsFunc(d.whole, func(b document.Block) bool {
		selected := removal.Blocks[0]
		return isHeading(b) && (selected.Level == 0 || selected.Level == b.Level) && b.String() == selected.String()
	})
}
