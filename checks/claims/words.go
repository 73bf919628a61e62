package claims

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// word is a phrase from the tables, or a token that they lack, with its place in a line.
type word struct {
	meaning
	start, end int
}

// is reports whether the word has any of the roles.
func (w word) is(some role) bool { return w.roles&some != 0 }

// words is a stretch of a line.
type words []word

// at returns the word at an index. Beyond either end it returns the zero word, which has no role.
func (ws words) at(i int) word {
	if i < 0 || i >= len(ws) {
		return word{}
	}
	return ws[i]
}

// first returns the index of the first word with any of the roles, or -1.
func (ws words) first(some role) int {
	return slices.IndexFunc(ws, func(w word) bool { return w.is(some) })
}

// last returns the index of the last word with any of the roles, or -1.
func (ws words) last(some role) int {
	for i, w := range slices.Backward(ws) {
		if w.is(some) {
			return i
		}
	}
	return -1
}

func (ws words) has(some role) bool { return ws.first(some) >= 0 }

// before returns the index of the nearest word before i that has none of the roles to pass over. It is -1 if there is none.
func (ws words) before(i int, passOver role) int {
	for i--; ws.at(i).is(passOver); {
		i--
	}
	return i
}

// after is like [words.before], in the other direction. It is len(ws) if there is no such word.
func (ws words) after(i int, passOver role) int {
	for i++; ws.at(i).is(passOver); {
		i++
	}
	return i
}

// scanner turns lines into words.
type scanner struct {
	*vocabulary
	// isDocumentLink recognises a link to a document on a platform. It may be nil.
	isDocumentLink func(address string) bool
	tokens         []token
}

// scan returns the words of a line. Symbols that mean nothing, such as most emoji, are left out.
func (s *scanner) scan(line string) words {
	s.tokens = s.appendTokens(s.tokens[:0], line)
	found := make(words, 0, len(s.tokens))
	for rest := s.tokens; len(rest) > 0; {
		m, length := s.longestPhrase(rest)
		if length == 0 {
			m, length = s.guess(rest[0], line[rest[0].start:rest[0].end]), 1
		}
		if length == 1 && rest[0].shape == ideographShape {
			m.roles |= ideograph
		}
		if m != (meaning{}) {
			found = append(found, word{meaning: m, start: rest[0].start, end: rest[length-1].end})
		}
		rest = rest[length:]
	}
	return found
}

// guess gives a meaning to a token that the tables lack. written is the token as it stands in the line.
func (s *scanner) guess(t token, written string) meaning {
	switch t.shape {
	case symbolShape:
		return meaning{}
	case ideographShape:
		return meaning{roles: unknown}
	case quotationShape:
		return meaning{roles: name}
	case titleShape:
		return meaning{roles: name, topics: document}
	case codeShape:
		return meaning{roles: name, topics: code}
	case linkShape:
		if s.isDocumentLink != nil && s.isDocumentLink(written) {
			return meaning{roles: name | platform, topics: suite}
		}
		return meaning{roles: name}
	}
	return guessLatin(written)
}

func guessLatin(written string) meaning {
	first, size := utf8.DecodeRuneInString(written)
	switch {
	case strings.Contains(written, "@"):
		return meaning{roles: name, topics: person}
	case isFileName(written):
		return meaning{roles: name, topics: code}
	case isIdentifier(written):
		return meaning{roles: name | identifier}
	case first == '#' && !strings.ContainsAny(written[size:], digits):
		return meaning{roles: name, topics: chat}
	case isYear(written):
		return meaning{roles: name | date}
	case strings.HasSuffix(written, "ed") && unicode.IsLower(first):
		return meaning{roles: unknown | endsInEd}
	case unicode.IsLower(first):
		return meaning{roles: unknown}
	}
	return meaning{roles: name}
}

const digits = "0123456789"

func isYear(written string) bool {
	return len(written) == len("2000") && strings.HasPrefix(written, "20") && strings.Trim(written, digits) == ""
}

// isFileName reports whether a word ends like a file's name, in a dot and a few small letters.
func isFileName(written string) bool {
	const longestEnding = len(".svelte")
	ending := path.Ext(written)
	if len(ending) < 2 || len(ending) > longestEnding {
		return false
	}
	return strings.TrimFunc(ending[1:], unicode.IsLower) == ""
}

// isIdentifier reports whether a word could be the id of an order or a ticket: a capital and a digit, "#212", or a long number.
func isIdentifier(written string) bool {
	const shortest, shortestNumber = 3, 6
	if len(written) < shortest || !strings.ContainsAny(written, digits) {
		return false
	}
	isNumber := strings.Trim(written, "#"+digits) == ""
	if isNumber {
		return written[0] == '#' || len(written) >= shortestNumber
	}
	return strings.ContainsFunc(written, unicode.IsUpper)
}
