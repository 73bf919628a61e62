package support

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A page may state something only to deny it. The signs of that are looked for generously,
// since a wrong guess leaves a sentence undecided and never fails it.

// remark is how a sentence of a source bears on its neighbours.
type remark uint8

const (
	// statement says something of its own.
	statement remark = iota
	// interjection keeps to what was said before, as "Is that so?" does.
	interjection
	// rebuttal denies what was said before, as "This is a myth." does.
	rebuttal
	// label heads what follows, as "Facts" or "The results:" does.
	label
	// warning is a label that denies what follows, as "Myth 1" does.
	warning
)

const (
	// briefWidth is the [width] up to which a sentence says too little to have a subject of its own.
	briefWidth = 12
	// remarkReach is how many sentences away a rebuttal or a warning may stand.
	remarkReach = 5
)

func remarkOf(text string, tokens []token) remark {
	end, _ := utf8.DecodeLastRuneInString(text)
	isBrief := width(essential(tokens)) <= briefWidth
	endsInStop := strings.ContainsRune(`.!?。！？"”`, end)
	isLabel := end == ':' || end == '：' || isBrief && !endsInStop
	switch {
	case isLabel && castsDoubt(tokens):
		return warning
	case opensWithRumourLabel(text):
		return statement
	case rebuts(tokens):
		return rebuttal
	case isLabel:
		return label
	case slices.ContainsFunc(clauses(tokens), reportsSomethingElse):
		return statement
	case isBrief, end == '?', end == '？', hasRole(tokens, hearsay):
		return interjection
	}
	return statement
}

// castsDoubt reports whether a label is like "Rumours" or "None of these is true:".
func castsDoubt(label []token) bool {
	return hasRole(label, denial|hearsay) || hasRole(label, negation) && hasRole(label, truth)
}

// opensWithRumourLabel reports whether a sentence opens like "Myth 2: ", and so denies only its own rest.
func opensWithRumourLabel(text string) bool {
	colon := strings.IndexAny(text, ":：")
	if colon < 0 {
		return false
	}
	head := tokenize(text[:colon])
	return width(head) <= briefWidth && hasRole(head, hearsay) && !hasRole(head, pointer)
}

// rebuts reports whether a sentence denies what came before it, and not something that it reports itself.
func rebuts(tokens []token) bool {
	if opensWithContrast(tokens) || isBareNegation(tokens) {
		return true
	}
	for _, clause := range clauses(tokens) {
		if hasRole(clause, denial) {
			return !hasThatClause(clause)
		}
		if reportsSomethingElse(clause) {
			return false
		}
	}
	return false
}

// opensWithContrast reports whether a sentence opens like "But in reality".
func opensWithContrast(tokens []token) bool {
	first := slices.IndexFunc(tokens, func(t token) bool { return !t.is(filler | connective | common) })
	return first >= 0 && tokens[first].is(contrast)
}

// isBareNegation reports whether a sentence says little more than no, as "But it is not." does.
func isBareNegation(tokens []token) bool {
	rest := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return !isTerm(t) || t.is(negation) })
	return hasRole(tokens, negation) && width(rest) <= wordWidth
}

// reportsSomethingElse tells "Many believe the cache is slow" from "Many believe this".
func reportsSomethingElse(clause []token) bool {
	return hasThatClause(clause) || hasRole(clause, hearsay) && !hasRole(clause, pointer)
}

// hasThatClause reports whether a clause spells out what is said or denied, as "It is a myth that the cache is slow" does.
// "This is a myth that will not die" has already pointed elsewhere.
func hasThatClause(clause []token) bool {
	for i := 1; i+2 < len(clause); i++ {
		if clause[i].text == "that" && clause[i-1].is(hearsay|denial) {
			return !slices.ContainsFunc(clause[:i], func(t token) bool { return t.is(pointer) && t.text != "it" })
		}
	}
	return false
}

// denialOf returns a match together with the words that deny it, if the source has any.
func (s *Source) denialOf(m match) (passage string, denied bool) {
	first, last := s.tokens[m.first].sentence, s.tokens[m.last].sentence
	isDenial := func(t token) bool { return t.is(denial) }
	if s.findNear(m.first, back, isDenial) || s.findNear(m.last, ahead, isDenial) {
		return s.passage(first, last), true
	}
	if number, found := s.rebuttalAfter(last); found {
		return s.passage(first, number), true
	}
	if number, found := s.warningBefore(first); found {
		return s.passage(number, last), true
	}
	return "", false
}

// rebuttalAfter looks for a rebuttal of a sentence, up to the next one that says something of its own.
func (s *Source) rebuttalAfter(sentence int32) (number int32, found bool) {
	end := min(sentence+remarkReach, int32(len(s.sentences))-1)
	for number = sentence + 1; number <= end; number++ {
		switch s.sentences[number].remark {
		case rebuttal, warning: // a bare "False" may be either
			return number, true
		case statement:
			return 0, false
		}
	}
	return 0, false
}

// warningBefore reports whether the nearest label above a sentence is a warning.
func (s *Source) warningBefore(sentence int32) (number int32, found bool) {
	for number = sentence - 1; number >= max(sentence-remarkReach, 0); number-- {
		switch s.sentences[number].remark {
		case warning:
			return number, true
		case label, rebuttal:
			return 0, false
		}
	}
	return 0, false
}

// findOpposite returns a later sentence that has the words of a claim, with a negation added or taken away.
func (s *Source) findOpposite(claim []token, m match) (passage string, found bool) {
	subject := slices.DeleteFunc(slices.Clone(claim), func(t token) bool { return !isTerm(t) || t.is(qualifier) })
	if width(subject) < shortestClaim {
		return "", false
	}
	for _, number := range s.sentencesWithAll(subject) {
		if number <= s.tokens[m.last].sentence {
			continue
		}
		if s.negates(number, subject) != hasRole(claim, negation) {
			return s.sentences[number].text, true
		}
	}
	return "", false
}

func (s *Source) sentencesWithAll(tokens []token) []int32 {
	numbers := slices.Clone(s.sentencesWith[stem(tokens[0])])
	for _, t := range tokens[1:] {
		with := s.sentencesWith[stem(t)]
		numbers = slices.DeleteFunc(numbers, func(number int32) bool {
			_, has := slices.BinarySearch(with, number)
			return !has
		})
	}
	return numbers
}

// negates reports whether a clause of a sentence has both a negation and a word of the subject.
func (s *Source) negates(number int32, subject []token) bool {
	isShared := func(t token) bool {
		return slices.ContainsFunc(subject, func(other token) bool { return stem(other) == stem(t) })
	}
	bySentence := func(t token, number int32) int { return int(t.sentence - number) }
	start, _ := slices.BinarySearchFunc(s.tokens, number, bySentence)
	end, _ := slices.BinarySearchFunc(s.tokens, number+1, bySentence)
	return slices.ContainsFunc(clauses(s.tokens[start:end]), func(clause []token) bool {
		return hasRole(clause, negation) && slices.ContainsFunc(clause, isShared)
	})
}
