package support

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/checks/citation"
)

// Source is a text that is prepared for many comparisons. It does not change once it is made.
type Source struct {
	sentences []sourceSentence
	// tokens holds the text's essential tokens, and places the indexes at which each stands among them.
	tokens []token
	places map[string][]int
	// sentencesWith holds, for each term, the numbers of the sentences that have it, in order.
	sentencesWith map[string][]int32
	language      language
	// spelling is the whole text as quotations are looked for in it.
	spelling string
}

type sourceSentence struct {
	text   string
	remark remark
}

// NewSource prepares a text that has a line for each paragraph.
func NewSource(text string) *Source {
	s := &Source{places: map[string][]int{}, sentencesWith: map[string][]int32{}}
	var all tokenizer
	for line := range strings.Lines(text) {
		for _, sentence := range citation.Sentences(strings.TrimSpace(line)) {
			s.addSentence(strings.TrimSpace(sentence), all.add(sentence))
		}
	}
	s.tokens, s.language, s.spelling = essential(all.tokens), languageOf(all.tokens), spelling(all.tokens)
	for at, t := range s.tokens {
		s.places[t.text] = append(s.places[t.text], at)
	}
	return s
}

func (s *Source) addSentence(text string, tokens []token) {
	number := int32(len(s.sentences))
	s.sentences = append(s.sentences, sourceSentence{text: text, remark: remarkOf(text, tokens)})
	for t := range terms(tokens) {
		with := s.sentencesWith[t.text]
		if len(with) == 0 || with[len(with)-1] != number {
			s.sentencesWith[t.text] = append(with, number)
		}
	}
}

// passage joins the sentences from one number to another, both included.
func (s *Source) passage(first, last int32) string {
	var texts []string
	for _, sentence := range s.sentences[first : last+1] {
		texts = append(texts, sentence.text)
	}
	return strings.Join(texts, " ")
}

func (s *Source) passageOf(m match) string {
	return s.passage(s.tokens[m.first].sentence, s.tokens[m.last].sentence)
}

// Passages returns what a reader needs of the source to judge the sentence, in about limit bytes:
// all of it if that fits, and else the nearest sentences with their neighbours, in the source's order.
func (s *Source) Passages(sentence string, limit int) []string {
	count := int32(len(s.sentences))
	chosen := make([]bool, count)
	choose := func(number int32) {
		if number < 0 || number >= count || chosen[number] {
			return
		}
		if size := len(s.sentences[number].text); size <= limit {
			chosen[number] = true
			limit -= size
		}
	}
	for _, number := range s.nearest(tokenize(sentence)) {
		choose(number)
		choose(number + 1)
		choose(number - 1)
	}
	for number := range count {
		choose(number)
	}
	return s.joinNeighbours(chosen)
}

// joinNeighbours returns a passage for each unbroken run of chosen sentences.
func (s *Source) joinNeighbours(chosen []bool) []string {
	var passages []string
	for first := 0; first < len(chosen); first++ {
		if !chosen[first] {
			continue
		}
		last := first
		for last+1 < len(chosen) && chosen[last+1] {
			last++
		}
		passages = append(passages, s.passage(int32(first), int32(last)))
		first = last
	}
	return passages
}

// nearest returns the numbers of the sentences that share terms with a claim, the nearest first. Rare terms weigh more.
func (s *Source) nearest(claim []token) []int32 {
	scores := map[int32]float64{}
	for t := range terms(claim) {
		with := s.sentencesWith[t.text]
		weight := math.Log1p(float64(len(s.sentences)) / float64(len(with)))
		for _, number := range with {
			scores[number] += weight
		}
	}
	return slices.SortedFunc(maps.Keys(scores), func(a, b int32) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
}
