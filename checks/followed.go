package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// mismatch is one way in which the document differs from its draft. At most one of diff, absent and remaining is set.
// With none, it is that a call left no trace.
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

// lastUnseenWriter returns the last call that may have written to the document without the log saying so, or -1.
func (d *delivered) lastUnseenWriter() int {
	if len(d.unseenWriters) == 0 {
		return -1
	}
	return d.unseenWriters[len(d.unseenWriters)-1]
}

// compareWithWrites holds the document against what the run's writes add up to.
func (d *delivered) compareWithWrites() {
	var earlier *document.Document
	if d.earlier.Source != reconcile.NoSource {
		earlier = &d.earlier.Document
	}
	d.followed = d.follow(earlier)
	d.unfollowed = d.followed.Unfollowed
	if d.followed.IsEmpty() && earlier == nil {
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
	d.findEditsWithoutTrace()
}

// findEditsWithoutTrace finds the edits that must have changed some parts, all of which are still as they were.
func (d *delivered) findEditsWithoutTrace() {
	if !d.followed.KnowsStart() {
		return
	}
	leftTrace := map[int]bool{}
	for _, c := range d.comparisons {
		for _, diff := range c.Differences {
			for _, part := range c.partsAround(diff) {
				leftTrace[part.BlurredBy] = true
			}
		}
	}
	for _, call := range d.followed.Unsure {
		hasParts := slices.ContainsFunc(d.followed.Placed.Parts, func(p draft.Part) bool { return p.BlurredBy == call })
		if hasParts && !leftTrace[call] {
			d.mismatches = append(d.mismatches, mismatch{calls: []int{call}, doubt: call})
		}
	}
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
	c.Differences = slices.DeleteFunc(c.Differences, func(diff compare.Difference) bool {
		drafted, stored := diff.Blocks()
		// A picture or a short line may rightly have stood there before. Blocks that went to an unknown place may stand in a table's cell.
		mayBeOlder := diff.Kind == compare.Duplicated && !draft.IsLong(stored) && !d.followed.MayHaveDoubled()
		return mayBeOlder || diff.Kind == compare.Missing && isLoose && words().HoldsExactly(drafted)
	})
	d.addComparison(s, c)
}

func (d *delivered) lookForWords(stretch *draft.Stretch, words draft.Words) {
	for _, part := range stretch.Parts {
		absent := words.Lacks([]document.Block{part.Block})
		if absent == "" {
			absent = cmp.Or(d.firstAbsentLink(part.Block), d.absentTick(part.Block))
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

// absentTick returns a checkbox with its words, if no checkbox of the document has those words in that state. Otherwise it returns "".
func (d *delivered) absentTick(sent document.Block) string {
	isIt := func(b document.Block) bool {
		return b.Kind == document.Todo && b.Done == sent.Done && strings.Contains(document.Letters(b.String()), document.Letters(sent.String()))
	}
	if sent.Kind != document.Todo || slices.ContainsFunc(d.whole, isIt) {
		return ""
	}
	return sent.Tick() + sent.String()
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
