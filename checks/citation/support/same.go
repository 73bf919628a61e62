package support

import "slices"

// How much a claim may leave out of the passage that it repeats.
const (
	// Inside a clause: four Chinese characters, or one word.
	widestGap, wordWidth = 4, 3
	// Between two clauses, in tokens.
	widestLeap = 60
	// How far the words around a passage are searched for a qualifier or a doubt, in tokens.
	context = 60
)

// match is a way to lay the claim so far over the source, by its first and last token.
type match struct{ first, last int }

// repeats finds a passage that holds every essential token of the claim, in
// order, and in which nothing that the claim leaves out changes the meaning.
func (s *Source) repeats(claim []token) (match, bool) {
	if slices.ContainsFunc(claim, func(t token) bool { return len(s.places[t.text]) == 0 }) {
		return match{}, false
	}
	var matches []match
	for _, at := range s.places[claim[0].text] {
		if !s.qualifiedFrom(at, -1) && s.mayOpen(claim[0], at) {
			matches = append(matches, match{at, at})
		}
	}
	for i := 1; i < len(claim) && len(matches) > 0; i++ {
		matches = s.extend(matches, claim[i-1], claim[i])
	}
	for _, m := range matches {
		if !s.qualifiedFrom(m.last, +1) && s.mayClose(claim[len(claim)-1], m.last) {
			return m, true
		}
	}
	return match{}, false
}

// extend returns the matches that can go on with the claim's next token.
func (s *Source) extend(matches []match, previous, next token) []match {
	newClause, reach := previous.clause != next.clause, widestGap
	if newClause {
		reach = widestLeap
	}
	var extended []match
	for _, at := range s.places[next.text] {
		end, _ := slices.BinarySearchFunc(matches, at, func(m match, at int) int { return m.last - at })
		for i := end - 1; i >= 0 && at-matches[i].last-1 <= reach; i-- {
			from := matches[i].last
			joins := at == from+1 || s.mayClose(previous, from) && s.mayOpen(next, at)
			if joins && (s.mayStep(from, at) || newClause && s.mayLeap(from, at)) {
				extended = append(extended, match{matches[i].first, at})
				break
			}
		}
	}
	return extended
}

// mayOpen reports whether the source's token before a matched one may be left out. A Chinese
// filler can be half of a word, so it may not stand in the place of another: 就业 is not 失业.
func (s *Source) mayOpen(t token, at int) bool {
	return !t.afterFiller || s.tokens[at].afterFiller || at == 0 || s.tokens[at-1].clause != s.tokens[at].clause
}

// mayClose is [Source.mayOpen] for the token after a matched one.
func (s *Source) mayClose(t token, at int) bool {
	return !t.beforeFiller || s.tokens[at].beforeFiller || at+1 == len(s.tokens) || s.tokens[at+1].clause != s.tokens[at].clause
}

// mayStep reports whether one clause of a claim may go straight from one token of the source to another.
func (s *Source) mayStep(from, to int) bool {
	a, b := s.tokens[from], s.tokens[to]
	if to == from+1 {
		return a.sentence == b.sentence
	}
	gap := s.tokens[from+1 : to]
	matters := func(t token) bool { return t.is(qualifier|doubt) || t.kind != word && t.kind != character }
	// What stands beside a figure is its unit or its bound.
	return a.clause == b.clause && a.kind != figure && b.kind != figure && width(gap) <= widestGap && !slices.ContainsFunc(gap, matters)
}

// mayLeap reports whether a claim may end a clause at one token and begin the next at another.
// It may enter a clause, or another sentence, only at the start: what it skips there could be another subject.
func (s *Source) mayLeap(from, to int) bool {
	start := to
	for start > from+1 && s.tokens[start-1].clause == s.tokens[to].clause && s.tokens[start-1].is(common|connective) {
		start--
	}
	before, landing := s.tokens[start-1], s.tokens[to]
	if before.clause == landing.clause || before.sentence == landing.sentence && s.tokens[from].sentence != landing.sentence {
		return false
	}
	return !s.qualifiedFrom(from, +1) && !slices.ContainsFunc(s.tokens[from+1:to], func(t token) bool { return t.is(doubt) })
}

// qualifiedFrom looks from a token, back or ahead, for a qualifier in its clause or a doubt in its sentence.
func (s *Source) qualifiedFrom(at, step int) bool {
	here := s.tokens[at]
	for i := at + step; i >= max(0, at-context) && i < min(len(s.tokens), at+context); i += step {
		t := s.tokens[i]
		if t.sentence != here.sentence {
			break
		}
		if t.is(doubt) || t.is(qualifier) && t.clause == here.clause {
			return true
		}
	}
	return false
}
