package support

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
)

// The marks that end a clause, and those that are tokens. Any other mark is passed over.
const (
	clauseMarks = ",;:()|!。—"
	symbols     = "%‰?#+=<>~≈≠≤≥±×"
)

// tokenizer reads sentences into one list of tokens. Fillers are kept, since they part Chinese words.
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

// add reads one sentence, and returns its tokens.
func (t *tokenizer) add(sentence string) []token {
	first := len(t.tokens)
	text := norm.NFKC.String(strings.Map(dropInvisible, sentence))
	var previous rune
	for text != "" {
		size := t.readNext(text, previous, len(t.tokens) == first)
		previous, _ = utf8.DecodeLastRuneInString(text[:size])
		text = text[size:]
	}
	t.clause++
	t.sentence++
	markNegatedTruths(t.tokens[first:])
	return t.tokens[first:]
}

// readNext reads what stands at the start of text, and returns its size in bytes.
func (t *tokenizer) readNext(text string, previous rune, opensSentence bool) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsDigit(r) || opensFigure(previous, r, text[size:]):
		size += figureLength(text[size:])
		t.emit(figureSpelling.Replace(text[:size]), figure, 0)
	case isCharacter(r):
		size = t.emitCharacters(text)
	case unicode.IsLetter(r):
		size = len(text) - len(strings.TrimLeftFunc(text, isWordLetter))
		t.emitWord(text[:size], unicode.IsUpper(r) && !opensSentence)
	case strings.ContainsRune(clauseMarks, r):
		t.clause++
	case strings.ContainsRune(symbols, r) || unicode.Is(unicode.Sc, r):
		t.emit(text[:size], symbol, roles()[text[:size]])
	}
	return size
}

func (t *tokenizer) emit(text string, kind kind, role role) {
	t.tokens = append(t.tokens, token{text: text, kind: kind, role: role, clause: t.clause, sentence: t.sentence})
}

func (t *tokenizer) emitWord(text string, isName bool) {
	lower := strings.ToLower(text)
	switch {
	case isName && text == "May": // the month
		t.emit(lower, name, 0)
	case isName:
		t.emit(lower, name, roles()[lower])
	default:
		t.emit(lower, word, roles()[lower])
	}
}

// emitCharacters emits the longest listed word at the start of text, or else
// one character, and returns its size. Each character takes the word's role.
func (t *tokenizer) emitCharacters(text string) int {
	_, size := utf8.DecodeRuneInString(text)
	found := roles()[text[:size]]
	for end, count := size, 1; count < longestHanWord && end < len(text); count++ {
		_, next := utf8.DecodeRuneInString(text[end:])
		end += next
		if role := roles()[text[:end]]; role != 0 {
			size, found = end, role
		}
	}
	for i, r := range text[:size] {
		t.emit(text[i:i+utf8.RuneLen(r)], character, found)
	}
	return size
}

// negationReach is the [width] that may stand between a negation and a truth word, as in "not really the case".
const negationReach = 6

// markNegatedTruths makes a denial of each truth word that closely follows a negation in its clause.
func markNegatedTruths(tokens []token) {
	negated := -1 // the index of the latest negation
	for i, t := range tokens {
		if t.is(negation) {
			negated = i
		}
		if negated < 0 || !t.is(truth) {
			continue
		}
		if tokens[negated].clause == t.clause && width(tokens[negated+1:i]) <= negationReach {
			tokens[i].role |= denial
		}
	}
}

var figureSpelling = strings.NewReplacer(",", "", "−", "-")

// figureLength measures the rest of a figure: digits, decimal points and groups of thousands.
func figureLength(text string) int {
	rest := strings.TrimLeftFunc(text, unicode.IsDigit)
	for rest != "" {
		after := strings.TrimLeftFunc(rest[1:], unicode.IsDigit)
		digits := len(rest) - 1 - len(after)
		isDecimals, isThousands := rest[0] == '.' && digits > 0, rest[0] == ',' && digits == 3
		if !isDecimals && !isThousands {
			break
		}
		rest = after
	}
	return len(text) - len(rest)
}

// opensFigure tells the minus of "-3" and the point of ".5" from the hyphens of "GPT-3" and "5%-8%".
func opensFigure(previous, r rune, rest string) bool {
	if r != '-' && r != '−' && r != '.' {
		return false
	}
	if unicode.IsDigit(previous) || isWordLetter(previous) || previous == '%' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsDigit(next)
}

func isCharacter(r rune) bool { return document.IsCJK(r) && unicode.IsLetter(r) }

func isWordLetter(r rune) bool { return (unicode.IsLetter(r) || unicode.IsMark(r)) && !isCharacter(r) }

// dropInvisible is a mapping for [strings.Map] that drops soft hyphens, zero-width spaces and the like.
func dropInvisible(r rune) rune {
	if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}
