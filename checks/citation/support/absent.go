package support

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A claim is foreign to a source when this share of its terms is nowhere in it.
// Chinese has the lower bar, for single characters turn up in any text.
const (
	foreignInChinese = 0.28
	foreignInEnglish = 0.50
	// A paraphrase changes words, but keeps figures and names, so each that is absent adds to the share.
	absentFigure, absentName = 0.2, 0.07
	// So many terms are counted as found in every claim: a short one proves less.
	benefitOfDoubt = 4
	stemLength     = 5
)

// term is a unit of subject matter: a word's stem, a figure, a Chinese character or a pair of them.
type term struct {
	text string
	kind kind
}

func terms(tokens []token) iter.Seq[term] {
	return func(yield func(term) bool) {
		var previous token
		for _, t := range tokens {
			if t.is(filler|connective|common) || t.kind == symbol {
				previous = token{}
				continue
			}
			if !yield(term{stem(t), t.kind}) {
				return
			}
			if t.kind == character && previous.kind == character && !yield(term{previous.text + t.text, character}) {
				return
			}
			previous = t
		}
	}
}

func stem(t token) string {
	if t.kind == figure || len(t.text) <= stemLength {
		return t.text
	}
	return t.text[:stemLength]
}

// lacks reports whether so much of the claim is absent that the source cannot be saying it in other words.
func (s *Source) lacks(claim []token) bool {
	seen, absent, weight := map[string]bool{}, 0.0, 0.0
	for t := range terms(claim) {
		if seen[t.text] {
			continue
		}
		seen[t.text] = true
		if len(s.sentencesWith[t.text]) > 0 {
			continue
		}
		absent++
		switch t.kind {
		case figure:
			weight += absentFigure
		case name:
			weight += absentName
		}
	}
	share := absent/float64(len(seen)+benefitOfDoubt) + min(weight, absentFigure)
	if languageOf(claim) == english {
		return share >= foreignInEnglish
	}
	return share >= foreignInChinese
}

// Shorter stretches in quotation marks are mostly names and terms. It is a width, as of a gap.
const shortestQuotation = 15

var (
	quoted   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`“[^”]*”|「[^」]*」|"[^"]*"`) })
	omission = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`…+|\.\.\.|\[[^\]]*\]`) })
)

// isMisquoted reports whether a quotation in the sentence is not in the source, word for word.
func (s *Source) isMisquoted(sentence string) bool {
	for _, quotation := range quoted().FindAllString(sentence, -1) {
		for _, part := range omission().Split(quotation, -1) {
			if tokens := tokenize(part); width(tokens) >= shortestQuotation && !isTitle(tokens) && !s.quotes(part) {
				return true
			}
		}
	}
	return false
}

// isTitle reports whether most words have a capital, as in the name of a film or a paper.
func isTitle(tokens []token) bool {
	names := 0
	for _, t := range tokens {
		if t.kind == name {
			names++
		}
	}
	return 3*names > len(tokens)
}

// quotes reports whether the words stand in the source. Punctuation does
// not count, nor do spaces, which a PDF does not always give away.
func (s *Source) quotes(words string) bool {
	run := spelling(tokenize(words))
	return run != "" && strings.Contains(s.spelling, run)
}

func spelling(tokens []token) string {
	var joined strings.Builder
	for _, t := range tokens {
		if t.kind == figure {
			joined.WriteString(" " + t.text + " ")
		} else if t.text != "?" {
			joined.WriteString(t.text)
		}
	}
	return joined.String()
}

// unattributed returns the quotation alone if all else in the sentence is like "the author writes".
func unattributed(sentence string) string {
	at := quoted().FindStringIndex(sentence)
	if at == nil || slices.ContainsFunc(tokenize(sentence[:at[0]]+" "+sentence[at[1]:]), func(t token) bool {
		return !t.is(attribution | filler | connective | common)
	}) {
		return sentence
	}
	return sentence[at[0]:at[1]]
}

// width counts Chinese characters, and a word as several.
func width(tokens []token) int {
	total := 0
	for _, t := range tokens {
		if t.kind == character {
			total++
		} else {
			total += wordWidth
		}
	}
	return total
}
