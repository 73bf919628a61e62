package compare

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// uniqueMatches pairs the units that occur exactly once on each side of g.
// It returns as many of the pairs as can be in order on both sides. The others were moved.
func (a *aligner) uniqueMatches(g gap) []position {
	type occurrences struct {
		inDraft, inStored int
		storedAt          int
	}
	byID := make(map[int]occurrences, g.draft.len())
	for _, u := range a.draft.in(g.draft) {
		byID[u.id] = occurrences{inDraft: byID[u.id].inDraft + 1}
	}
	for n, u := range a.stored.in(g.stored) {
		if seen, isDrafted := byID[u.id]; isDrafted {
			byID[u.id] = occurrences{inDraft: seen.inDraft, inStored: seen.inStored + 1, storedAt: g.stored.from + n}
		}
	}

	var pairs []position
	for n, u := range a.draft.in(g.draft) {
		if seen := byID[u.id]; seen.inDraft == 1 && seen.inStored == 1 {
			pairs = append(pairs, position{draft: g.draft.from + n, stored: seen.storedAt})
		}
	}
	return longestInOrder(pairs)
}

// longestInOrder returns the longest subsequence of pairs whose stored indexes ascend. It takes O(n log n) time.
func longestInOrder(pairs []position) []position {
	// ends[n] is the index of the pair that ends the best subsequence of length n+1. The best is the one that ends earliest.
	var ends []int
	// previous[i] is the index of the pair before pair i in the best subsequence that pair i ends.
	previous := make([]int, len(pairs))
	for i, pair := range pairs {
		n, _ := slices.BinarySearchFunc(ends, pair.stored, func(end, stored int) int { return pairs[end].stored - stored })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	if len(ends) == 0 {
		return nil
	}

	longest := make([]position, len(ends))
	i := ends[len(ends)-1]
	for n := len(longest) - 1; n >= 0; n-- {
		longest[n], i = pairs[i], previous[i]
	}
	return longest
}

// repeatedMatches pairs the equal units in g by an ordinary diff. The library bounds its own search.
func (a *aligner) repeatedMatches(g gap) []position {
	draftedIDs := idsOf(a.draft.in(g.draft))
	if !slices.ContainsFunc(a.stored.in(g.stored), func(u unit) bool { return draftedIDs[u.id] }) {
		return nil
	}
	draft, stored := idsAsRunes(a.draft.in(g.draft)), idsAsRunes(a.stored.in(g.stored))
	// What stands between two edits is matched. An empty edit at the end does the same for what follows the last.
	edits := append(lcs.DiffRunes(draft, stored), lcs.Diff{Start: len(draft)})

	var matches []position
	i, j := 0, 0
	for _, edit := range edits {
		for ; i < edit.Start && j < len(stored); i, j = i+1, j+1 {
			if draft[i] == stored[j] {
				matches = append(matches, position{draft: g.draft.from + i, stored: g.stored.from + j})
			}
		}
		i, j = edit.End, edit.ReplEnd
	}
	return matches
}

func idsAsRunes(units []unit) []rune {
	ids := make([]rune, len(units))
	for n, u := range units {
		ids[n] = rune(u.id)
	}
	return ids
}
