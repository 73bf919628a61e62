package support

import "slices"

// How much a claim may leave out of the passage that it repeats.
const (
	// widestGap is the [width] that may be missing inside a clause: four Chinese characters, or one word.
	widestGap = 4
	// widestLeap is how many tokens may be missing between two clauses.
	widestLeap = 60
)

// lookAround is how many tokens on each side of a passage are searched for a word that changes its meaning.
const lookAround = 60

// The directions in which to look from a token.
const back, ahead = -1, +1

// match is a stretch of the source that holds a claim, or the start of one. It has the indexes of its first and last token.
type match struct{ first, last int }

// findMatches returns the stretches that hold every token of a claim, in order, with nothing between them that changes the meaning.
// What stands around a stretch is for [Source.isAsserted] to judge.
func (s *Source) findMatches(claim []token) []match {
	if slices.ContainsFunc(claim, s.lacks) {
		return nil
	}
	var matches []match
	for _, at := range s.places[claim[0].text] {
		matches = append(matches, match{first: at, last: at})
	}
	for i := 1; i < len(claim) && len(matches) > 0; i++ {
		matches = s.extend(matches, claim[i-1], claim[i])
	}
	return matches
}

func (s *Source) lacks(t token) bool { return len(s.places[t.text]) == 0 }

// isAsserted reports whether the source states a match outright, with no word around it that negates, hedges or doubts it.
func (s *Source) isAsserted(m match, claim []token) bool {
	if !s.mayOpen(claim[0], m.first) || !s.mayClose(claim[len(claim)-1], m.last) {
		return false
	}
	return !s.isQualified(m.first, back) && !s.isQualified(m.last, ahead)
}

// extend returns the matches that can go on with the claim's next token. Both lists are in the order of their last tokens.
func (s *Source) extend(matches []match, previous, next token) []match {
	reach := widestGap
	if previous.clause != next.clause {
		reach = widestLeap
	}
	var extended []match
	for _, to := range s.places[next.text] {
		before, _ := slices.BinarySearchFunc(matches, to, func(m match, at int) int { return m.last - at })
		for _, m := range slices.Backward(matches[:before]) {
			if skipped := to - m.last - 1; skipped > reach {
				break
			}
			if s.mayJoin(previous, next, m.last, to) {
				extended = append(extended, match{first: m.first, last: to})
				break
			}
		}
	}
	return extended
}

// mayJoin reports whether two neighbours in a claim may be the source's tokens at from and to.
func (s *Source) mayJoin(previous, next token, from, to int) bool {
	skipsTokens := to > from+1
	if skipsTokens && (!s.mayClose(previous, from) || !s.mayOpen(next, to)) {
		return false
	}
	if s.mayStep(from, to) {
		return true
	}
	return previous.clause != next.clause && s.mayLeap(from, to)
}

// mayOpen reports whether the source's token before a matched one may be left out. A Chinese
// filler can be half of a word, so it may not stand in the place of another: 就业 is not 失业.
func (s *Source) mayOpen(t token, at int) bool {
	return !t.afterFiller || s.tokens[at].afterFiller || s.opensClause(at)
}

// mayClose is [Source.mayOpen] for the token after a matched one.
func (s *Source) mayClose(t token, at int) bool {
	return !t.beforeFiller || s.tokens[at].beforeFiller || s.closesClause(at)
}

func (s *Source) opensClause(at int) bool {
	return at == 0 || s.tokens[at-1].clause != s.tokens[at].clause
}

func (s *Source) closesClause(at int) bool {
	return at+1 == len(s.tokens) || s.opensClause(at+1)
}

// mayStep reports whether one clause of a claim may go straight from one token of the source to another.
func (s *Source) mayStep(from, to int) bool {
	a, b, gap := s.tokens[from], s.tokens[to], s.tokens[from+1:to]
	if len(gap) == 0 {
		return a.sentence == b.sentence
	}
	if a.clause != b.clause || width(gap) > widestGap {
		return false
	}
	if a.kind == figure || b.kind == figure { // what stands beside a figure is its unit or its bound
		return false
	}
	return !slices.ContainsFunc(gap, func(t token) bool {
		isOrdinary := t.kind == word || t.kind == character
		return !isOrdinary || t.is(qualifier|doubt)
	})
}

// mayLeap reports whether a claim may end a clause at one token of the source and begin its next clause at another.
// It may enter a clause, or another sentence, only at the start: what it would skip there could be another subject.
func (s *Source) mayLeap(from, to int) bool {
	start := to
	for start > from+1 && !s.opensClause(start) && s.tokens[start-1].is(common|connective) {
		start--
	}
	if !s.opensClause(start) {
		return false
	}
	changesSentence := s.tokens[from].sentence != s.tokens[to].sentence
	opensSentence := s.tokens[start-1].sentence != s.tokens[to].sentence
	if changesSentence && !opensSentence {
		return false
	}
	skipsDoubt := slices.ContainsFunc(s.tokens[from+1:to], func(t token) bool { return t.is(doubt) })
	return !skipsDoubt && !s.isQualified(from, ahead)
}

// isQualified looks from a token, back or ahead, for a qualifier in its clause or a doubt in its sentence.
func (s *Source) isQualified(at, direction int) bool {
	return s.findNear(at, direction, func(t token) bool {
		inClause := t.clause == s.tokens[at].clause
		return t.is(doubt) || inClause && t.is(qualifier)
	})
}

// findNear looks from a token, back or ahead, for another of its sentence that passes a test.
func (s *Source) findNear(at, direction int, test func(token) bool) bool {
	for distance := 1; distance <= lookAround; distance++ {
		i := at + direction*distance
		if i < 0 || i >= len(s.tokens) || s.tokens[i].sentence != s.tokens[at].sentence {
			return false
		}
		if test(s.tokens[i]) {
			return true
		}
	}
	return false
}
