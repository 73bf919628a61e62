package support

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
)

// token is a word, a figure, a symbol or one Chinese character.
type token struct {
	text string // in lower case; a figure has no thousands separators
	kind kind
	role role
	// clause and sentence number the parts of the text that the token stands in.
	clause, sentence int32
	// afterFiller and beforeFiller say that a Chinese filler was dropped beside the token.
	afterFiller, beforeFiller bool
}

type kind uint8

const (
	word kind = iota
	name      // a word with a capital, inside a sentence
	figure
	symbol
	character
)

func (t token) is(r role) bool { return t.role&r != 0 }

// tokenizer reads sentences into one list of tokens. Fillers are kept, for they part Chinese words.
type tokenizer struct {
	tokens           []token
	clause, sentence int32
}

func tokenize(text string) []token {
	var t tokenizer
	for _, sentence := range citation.Sentences(text) {
		t.add(sentence)
	}
	return t.tokens
}

func (t *tokenizer) add(sentence string) {
	text, first := norm.NFKC.String(strings.Map(visible, sentence)), len(t.tokens)
	var last rune
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case unicode.IsDigit(r) || isSign(last, r, text[size:]):
			size += figureLength(text[size:])
			t.emit(figureSpelling.Replace(text[:size]), figure, 0)
		case isCharacter(r):
			size = t.emitCharacters(text)
		case unicode.IsLetter(r):
			size = len(text) - len(strings.TrimLeftFunc(text, isWordLetter))
			lower, kind := strings.ToLower(text[:size]), word
			if unicode.IsUpper(r) && len(t.tokens) > first {
				kind = name
			}
			t.emit(lower, kind, roles()[lower])
		case strings.ContainsRune(",;:()|!。—", r):
			t.clause++
		case strings.ContainsRune("%‰?#+=<>~≈≠≤≥±×", r) || unicode.Is(unicode.Sc, r):
			t.emit(text[:size], symbol, roles()[text[:size]])
		}
		last, _ = utf8.DecodeLastRuneInString(text[:size])
		text = text[size:]
	}
	t.clause++
	t.sentence++
}

func (t *tokenizer) emit(text string, kind kind, role role) {
	t.tokens = append(t.tokens, token{text: text, kind: kind, role: role, clause: t.clause, sentence: t.sentence})
}

// emitCharacters emits the longest listed word at the start of text, or else
// one character, and returns its size. Each character takes the word's role.
func (t *tokenizer) emitCharacters(text string) int {
	var size int
	var found role
	for end, count := 0, 0; count < longestHanWord && end < len(text); count++ {
		_, width := utf8.DecodeRuneInString(text[end:])
		end += width
		if role := roles()[text[:end]]; role != 0 || count == 0 {
			size, found = end, role
		}
	}
	for i, r := range text[:size] {
		t.emit(text[i:i+utf8.RuneLen(r)], character, found)
	}
	return size
}

var figureSpelling = strings.NewReplacer(",", "", "−", "-")

// figureLength measures the rest of a figure: digits, decimal points and groups of thousands.
func figureLength(text string) int {
	rest := strings.TrimLeftFunc(text, unicode.IsDigit)
	for rest != "" {
		after := strings.TrimLeftFunc(rest[1:], unicode.IsDigit)
		if digits := len(rest) - 1 - len(after); (rest[0] != '.' || digits == 0) && (rest[0] != ',' || digits != 3) {
			break
		}
		rest = after
	}
	return len(text) - len(rest)
}

// isSign tells the minus of "-3" and the point of ".5" from the hyphen of "GPT-3".
func isSign(last, r rune, rest string) bool {
	if r != '-' && r != '−' && r != '.' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsDigit(next) && !unicode.IsDigit(last) && !isWordLetter(last) && last != '%'
}

func isCharacter(r rune) bool { return document.IsCJK(r) && unicode.IsLetter(r) }

func isWordLetter(r rune) bool { return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isCharacter(r) }

func visible(r rune) rune {
	if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}

// essential drops the fillers, and the connectives that open a clause.
func essential(tokens []token) []token {
	kept := make([]token, 0, len(tokens))
	afterFiller := int32(-1) // the clause of a filler that was just dropped
	for _, t := range tokens {
		opens := len(kept) == 0 || kept[len(kept)-1].clause != t.clause
		switch {
		case !t.is(filler) && (!opens || !t.is(connective)):
			t.afterFiller = afterFiller == t.clause
			kept, afterFiller = append(kept, t), -1
		case t.kind == character:
			afterFiller = t.clause
			if !opens {
				kept[len(kept)-1].beforeFiller = true
			}
		}
	}
	return kept
}
