// Package support judges, from the words alone, whether a source says what a sentence says.
//
// It decides only at the two ends: the source repeats the sentence, or holds
// too little of it. A paraphrase and a subtle distortion look alike to it, and
// both are left undecided.
package support

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/checks/citation"
)

// Outcome is what comparing a sentence with a source found.
type Outcome int

// The outcomes.
const (
	// Undecided says that the source is on the subject, in other words.
	Undecided Outcome = iota
	// OtherLanguage says that the two are not both Chinese or both English, so that missing words prove nothing.
	OtherLanguage
	// Same says that the source says what the sentence does.
	Same
	// Absent says that much of the sentence is nowhere in the source.
	Absent
	// Misquoted says that a quotation in the sentence is not in the source.
	Misquoted
	// OutOfSight is Absent or Misquoted for a page of which only part was read.
	OutOfSight
	// Contradicted says that a model found the source to say otherwise.
	Contradicted
)

// Judgment is an outcome, and the passage of the source that comes nearest to the sentence, if any does.
type Judgment struct {
	Outcome Outcome
	Passage string
}

// A claim narrower than this stands in too many texts by chance; one of more tokens than longestClaim is no sentence.
const shortestClaim, longestClaim = 6, 1000

// Source is a text that is prepared for many comparisons.
type Source struct {
	sentences []string
	// tokens holds the essential ones, and places says where each stands among them.
	tokens        []token
	places        map[string][]int
	sentencesWith map[string][]int32
	language      language
	spelling      string
}

// NewSource prepares a text that has a line for each paragraph.
func NewSource(text string) *Source {
	s := &Source{places: map[string][]int{}, sentencesWith: map[string][]int32{}}
	var all tokenizer
	for line := range strings.Lines(text) {
		for _, sentence := range citation.Sentences(strings.TrimSpace(line)) {
			first, number := len(all.tokens), all.sentence
			all.add(sentence)
			s.sentences = append(s.sentences, strings.TrimSpace(sentence))
			for t := range terms(all.tokens[first:]) {
				if with := s.sentencesWith[t.text]; len(with) == 0 || with[len(with)-1] != number {
					s.sentencesWith[t.text] = append(with, number)
				}
			}
		}
	}
	s.tokens, s.language = essential(all.tokens), languageOf(all.tokens)
	for at, t := range s.tokens {
		s.places[t.text] = append(s.places[t.text], at)
	}
	s.spelling = spelling(all.tokens)
	return s
}

// Judge compares a sentence with the source.
func (s *Source) Judge(sentence string) Judgment {
	claim := tokenize(unattributed(sentence))
	if needed := essential(claim); width(needed) >= shortestClaim && len(needed) <= longestClaim {
		if m, ok := s.repeats(needed); ok {
			return Judgment{Same, strings.Join(s.sentences[s.tokens[m.first].sentence:s.tokens[m.last].sentence+1], " ")}
		}
	}
	var judgment Judgment
	if nearest := s.nearest(claim, 1); len(nearest) > 0 {
		judgment.Passage = s.sentences[nearest[0]]
	}
	switch {
	case s.language == other || languageOf(claim) != s.language:
		judgment.Outcome = OtherLanguage
	case s.isMisquoted(sentence):
		judgment.Outcome = Misquoted
	case s.lacks(claim):
		judgment.Outcome = Absent
	}
	return judgment
}

// Passages returns what a reader needs of the source to judge the sentence, in about limit bytes:
// all of it if that fits, and else the nearest sentences with their neighbours, in the source's order.
func (s *Source) Passages(sentence string, limit int) []string {
	var wanted []int32
	for _, at := range s.nearest(tokenize(sentence), len(s.sentences)) {
		wanted = append(wanted, at, max(at-1, 0), min(at+1, int32(len(s.sentences)-1)))
	}
	for at := range int32(len(s.sentences)) {
		wanted = append(wanted, at)
	}
	chosen := map[int32]bool{}
	for _, at := range wanted {
		if !chosen[at] && len(s.sentences[at]) <= limit {
			chosen[at], limit = true, limit-len(s.sentences[at])
		}
	}
	var passages []string
	for _, at := range slices.Sorted(maps.Keys(chosen)) {
		if chosen[at-1] {
			passages[len(passages)-1] += " " + s.sentences[at]
		} else {
			passages = append(passages, s.sentences[at])
		}
	}
	return passages
}

// nearest ranks the source's sentences by the terms that they share with the claim. Rare terms weigh more.
func (s *Source) nearest(claim []token, count int) []int32 {
	scores := map[int32]float64{}
	for t := range terms(claim) {
		with := s.sentencesWith[t.text]
		weight := math.Log1p(float64(len(s.sentences)) / float64(len(with)))
		for _, at := range with {
			scores[at] += weight
		}
	}
	ranked := slices.SortedFunc(maps.Keys(scores), func(a, b int32) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	return ranked[:min(count, len(ranked))]
}
