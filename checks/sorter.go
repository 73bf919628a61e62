package checks

import (
	"slices"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// sorter says of each difference from a followed draft whose it is: the run's own text, for
// the draft check, or text that was there before, for the preserved check.
type sorter struct {
	*delivered
	followed *draft.Draft
	// unseenWriter and lastBlur are the last call that may have written unseen, and the last that blurred a part. Each may be -1.
	unseenWriter, lastBlur int
	// hasEarlier says that the draft holds the document's earlier state, to which other people may have added.
	hasEarlier bool
	// looseLetters is how much of the added text the loose stretches can still explain.
	looseLetters int

	bodyWords, wholeWords, ownWords func() draft.Words
	looseText, ownText              func() reconcile.Text
	// removedBy holds, by the identity of a block or a row, the call that took it away.
	removedBy   func() map[string]int
	removedText func() reconcile.Shingles
}

func newSorter(d *delivered, followed *draft.Draft) *sorter {
	s := &sorter{delivered: d, followed: followed, unseenWriter: d.lastUnseenWriter(), lastBlur: draft.NoCall}
	var loose []document.Block
	for _, stretch := range followed.Loose {
		loose = append(loose, draft.Blocks(stretch.Parts)...)
	}
	for _, part := range followed.Placed.Parts {
		s.lastBlur = max(s.lastBlur, part.BlurredBy)
	}
	s.hasEarlier = followed.KnowsStart() && !slices.ContainsFunc(d.writes, startsOver)
	s.looseLetters = len(reconcile.LettersOf(loose))

	own := sync.OnceValue(func() []document.Block {
		isOthers := func(p draft.Part) bool { return !p.IsRunsWork() }
		return append(draft.Blocks(slices.DeleteFunc(slices.Clone(followed.Placed.Parts), isOthers)), loose...)
	})
	s.bodyWords = sync.OnceValue(func() draft.Words { return draft.WordsOf(d.body) })
	s.wholeWords = sync.OnceValue(func() draft.Words { return draft.WordsOf(d.whole) })
	s.ownWords = sync.OnceValue(func() draft.Words { return draft.WordsOf(own()) })
	s.looseText = sync.OnceValue(func() reconcile.Text { return reconcile.TextOf(loose) })
	s.ownText = sync.OnceValue(func() reconcile.Text { return reconcile.TextOf(own()) })
	s.removedBy = sync.OnceValue(s.indexRemovals)
	s.removedText = sync.OnceValue(func() reconcile.Shingles {
		var removed []document.Block
		for _, removal := range followed.Removed {
			removed = append(removed, removal.Blocks...)
		}
		return reconcile.ShinglesOf(removed)
	})
	return s
}

func startsOver(w reconcile.Write) bool { return w.StartsOver() && !w.Superseded }

func (s *sorter) indexRemovals() map[string]int {
	calls := map[string]int{}
	for _, removal := range s.followed.Removed {
		for _, identity := range rowIdentities(removal.Blocks) {
			calls[identity] = removal.Call
		}
	}
	return calls
}

// rowIdentities returns what tells apart each block, and each row of a table. Any two pictures are alike.
func rowIdentities(blocks []document.Block) (identities []string) {
	for _, block := range blocks {
		for _, row := range block.Rows {
			identities = append(identities, identity(document.Block{Kind: document.Table, Rows: [][]document.Text{withoutBlanks(row)}}))
		}
		if block.Kind != document.Table && !block.IsBlank() {
			identities = append(identities, identity(block))
		}
	}
	return identities
}

func withoutBlanks(cells []document.Text) []document.Text {
	return slices.DeleteFunc(slices.Clone(cells), document.Text.IsBlank)
}

// sort returns a difference as a mismatch, and whether it is one for the draft check.
func (s *sorter) sort(c comparison, diff compare.Difference) (m mismatch, isTheRuns bool) {
	m = mismatch{diff: &diff, isWarning: diff.Harmless, doubt: draft.NoCall}
	if diff.Kind == compare.Extra || diff.Kind == compare.Duplicated {
		return s.sortAddition(c, m)
	}
	parts := c.partsOf(diff)
	for _, part := range parts {
		m.doubt = max(m.doubt, part.BlurredBy)
		m.isWarning = m.isWarning || part.KindIsGuessed && differsOnlyInKind(diff)
		if part.IsRunsWork() {
			m.calls = append(m.calls, part.Call)
		}
	}
	return m, slices.ContainsFunc(parts, func(part draft.Part) bool { return s.isRunsFault(part, diff) })
}

func differsOnlyInKind(diff compare.Difference) bool {
	drafted, stored := diff.Blocks()
	words := func(blocks []document.Block) (all string) {
		for _, block := range blocks {
			all += document.Normalize(block.String())
		}
		return all
	}
	return diff.Kind == compare.Restructured && words(drafted) == words(stored)
}

// isRunsFault reports whether a difference in a part concerns what the run sent.
func (s *sorter) isRunsFault(part draft.Part, diff compare.Difference) bool {
	if part.Origin != draft.Edited {
		return part.IsRunsWork()
	}
	drafted, stored := diff.Blocks()
	asItWas := rowIdentities(part.Was)
	isAsItWas := func(blocks []document.Block) bool {
		return len(blocks) > 0 && !slices.ContainsFunc(rowIdentities(blocks), func(row string) bool { return !slices.Contains(asItWas, row) })
	}
	if isAsItWas(drafted) { // a row that the edit did not touch
		return false
	}
	mayKeepRemoved := diff.OnlyAdds() && !s.wasEditedByOther()
	missedTable := part.Kind == document.Table && !slices.ContainsFunc(stored, func(b document.Block) bool { return b.Kind == document.Table })
	lacksEdit := isAsItWas(stored) || mayKeepRemoved || missedTable || lacksSome(stored, part.Added)
	return lacksEdit || s.skips("preserved")
}

// lacksSome reports whether stored blocks lack words or links of added ones.
func lacksSome(stored, added []document.Block) bool {
	hasFewerLinks := len(slices.Collect(document.Links(stored))) < len(slices.Collect(document.Links(added)))
	return hasFewerLinks || draft.WordsOf(stored).Lacks(added) != ""
}

// sortAddition sorts text that the document has and the draft does not.
func (s *sorter) sortAddition(c comparison, m mismatch) (_ mismatch, isTheRuns bool) {
	_, stored := m.diff.Blocks()
	isExtra := m.diff.Kind == compare.Extra
	if isExtra && s.isUnknownText(c.partsOf(*m.diff)) {
		return m, false
	}
	// In the whole document, loose text may rightly repeat other text. Beside a part, a repeat is a second copy of that part.
	if (isExtra || !c.isPart) && s.takeFromLoose(stored) {
		return m, false
	}
	if call := s.removerOf(stored); call != draft.NoCall {
		m.calls, m.doubt = []int{call}, s.unknownTextAfter(call)
		return m, true
	}
	repeatsOwnText := m.diff.Kind == compare.Duplicated && s.ownText().Holds(stored)
	mayBeByOthers := (s.hasEarlier || s.wasEditedByOther()) && !repeatsOwnText
	// With a gap in the log, the verdict cannot be an acceptance whatever is made of this.
	m.isWarning = mayBeByOthers || isExtra && s.hasGap()
	m.doubt = max(s.followed.Obstacle, s.unseenWriter)
	if isExtra {
		m.doubt = max(m.doubt, s.lastBlur) // it may be what a blurred part has become
	}
	return m, true
}

// removerOf returns a call that was to take away one of some blocks, or most of its words. Otherwise it returns [draft.NoCall].
func (s *sorter) removerOf(blocks []document.Block) int {
	for _, identity := range rowIdentities(blocks) {
		if call, wasRemoved := s.removedBy()[identity]; wasRemoved {
			return call
		}
	}
	for i := range blocks {
		if s.removedText().Share(blocks[i:i+1]) <= 0.5 {
			continue
		}
		for _, removal := range slices.Backward(s.followed.Removed) {
			if reconcile.Share(blocks[i:i+1], removal.Blocks) > 0 {
				return removal.Call
			}
		}
	}
	return draft.NoCall
}

// isUnknownText reports whether a call whose text the log lacks wrote at a place, which is given by the parts that stand there.
func (s *sorter) isUnknownText(atPlace []draft.Part) bool {
	return s.followed.AddedAnywhere != draft.NoCall || slices.ContainsFunc(atPlace, draft.Part.IsGap)
}

// takeFromLoose reports whether added blocks are loose text that has found its place. Each letter of that explains only one.
func (s *sorter) takeFromLoose(added []document.Block) bool {
	letters := len(reconcile.LettersOf(added))
	if len(s.followed.Loose) == 0 || letters > s.looseLetters || !s.looseText().Holds(added) {
		return false
	}
	s.looseLetters -= letters
	return true
}

// unknownTextAfter returns a later call that may have written any text, or [draft.NoCall].
func (s *sorter) unknownTextAfter(call int) int {
	if last := max(s.followed.Obstacle, s.unseenWriter); last > call {
		return last
	}
	return draft.NoCall
}
