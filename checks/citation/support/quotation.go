package support

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// shortestQuotation is a [width]: six words. Anything shorter in quotation marks is mostly a name, a term or a stock phrase.
const shortestQuotation = 16

var (
	// A straight mark that follows a letter or a digit opens nothing, as in: a 5" screen.
	quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`“[^”]*”|「[^」]*」|\B"[^"]*"`) })
	// omission is where a writer has left words out of a quotation, or put in some of their own.
	omission = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`…+|\.\.\.|\[[^\]]*\]`) })
)

// isMisquoted reports whether a quotation in the sentence is not in the source, word for word.
func (s *Source) isMisquoted(sentence string) bool {
	for _, quotation := range quoted().FindAllString(sentence, -1) {
		for _, part := range omission().Split(quotation, -1) {
			tokens := tokenize(part)
			if width(tokens) >= shortestQuotation && !isTitle(tokens) && !s.quotes(part) {
				return true
			}
		}
	}
	return false
}

// isTitle reports whether over a third of the words have a capital, as in the name of a film or a paper.
func isTitle(tokens []token) bool {
	names := 0
	for _, t := range tokens {
		if t.kind == name {
			names++
		}
	}
	return 3*names > len(tokens)
}

// quotes reports whether the words stand in the source.
func (s *Source) quotes(words string) bool {
	wanted := spelling(tokenize(words))
	return wanted != "" && strings.Contains(s.spelling, wanted)
}

// spelling joins tokens without punctuation, and without spaces, which a PDF does not always give away.
// Only a figure is set apart, so that 7.5 is not found in 97.5.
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
	if at == nil {
		return sentence
	}
	around := tokenize(sentence[:at[0]] + " " + sentence[at[1]:])
	saysMore := slices.ContainsFunc(around, func(t token) bool { return !t.is(attribution | filler | connective | common) })
	if saysMore {
		return sentence
	}
	return sentence[at[0]:at[1]]
}
