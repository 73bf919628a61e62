package support

import "iter"

// term is a unit of subject matter: a word's stem, a figure, a Chinese character or a pair of them.
type term struct {
	text string
	kind kind
}

func terms(tokens []token) iter.Seq[term] {
	return func(yield func(term) bool) {
		for i, t := range tokens {
			if !isTerm(t) {
				continue
			}
			if !yield(term{text: stem(t), kind: t.kind}) {
				return
			}
			if i > 0 && isPair(tokens[i-1], t) && !yield(term{text: tokens[i-1].text + t.text, kind: character}) {
				return
			}
		}
	}
}

func isTerm(t token) bool { return t.kind != symbol && !t.is(filler|connective|common|everyday) }

func isPair(a, b token) bool {
	return a.kind == character && b.kind == character && isTerm(a) && isTerm(b)
}

// stemLength is how many bytes of a word are compared, so that its ending does not count.
const stemLength = 5

func stem(t token) string {
	if t.kind == figure || len(t.text) <= stemLength {
		return t.text
	}
	return t.text[:stemLength]
}

// absence counts the distinct terms of a claim, and those of them that are nowhere in a source.
type absence struct {
	terms, absent              int
	absentFigures, absentNames int
}

func (s *Source) countAbsent(claim []token) absence {
	var count absence
	seen := map[string]bool{}
	for t := range terms(claim) {
		if seen[t.text] {
			continue
		}
		seen[t.text] = true
		count.terms++
		if len(s.sentencesWith[t.text]) > 0 {
			continue
		}
		count.absent++
		switch t.kind {
		case figure:
			count.absentFigures++
		case name:
			count.absentNames++
		}
	}
	return count
}

// bar is what must hold before a source cannot be saying a claim in other words. All its parts must be met.
type bar struct {
	// length is the least [width] of the claim, since a true paraphrase of a short sentence may share no word with it.
	// A short page has few words of any kind, so there the claim must be longer still.
	length, lengthOnShortPage int
	// absent is the least number of absent terms, and share the part of all terms that they must exceed.
	absent int
	share  float64
}

var (
	englishBar = bar{length: 15 * wordWidth, lengthOnShortPage: 18 * wordWidth, absent: 8, share: 0.5}
	// The share is lower in Chinese, where single characters turn up in any text.
	chineseBar = bar{length: 32, lengthOnShortPage: 42, absent: 16, share: 0.375}
)

// shortPage is a number of essential tokens: a paragraph or two.
const shortPage = 160

func (s *Source) isAboutSomethingElse(claim []token, count absence) bool {
	bar := chineseBar
	if s.language == english {
		bar = englishBar
	}
	length := bar.length
	if len(s.tokens) < shortPage {
		length = bar.lengthOnShortPage
	}
	return width(claim) >= length && count.absent >= bar.absent && count.share() > bar.share
}

func (a absence) share() float64 { return float64(a.absent) / float64(max(a.terms, 1)) }

// The parts of a doubt. A paraphrase changes words, but keeps figures and names, so the absence of those weighs apart.
const (
	doubtOfWords, doubtOfAFigure, doubtOfAName = 0.7, 0.2, 0.1
	// usualShare stands in for the share of absent terms where the languages differ.
	usualShare = 0.25
)

func (a absence) doubt() float64 {
	return doubtOfWords*a.share() + doubtOfAFigure*float64(min(a.absentFigures, 1)) + doubtOfAName*float64(min(a.absentNames, 1))
}

// doubtInTranslation goes by figures alone, which are the same in any language.
func (a absence) doubtInTranslation() float64 {
	return doubtOfWords*usualShare + doubtOfAFigure*float64(min(a.absentFigures, 1))
}
