package claims

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// token is the smallest piece of text: a Latin word, one Chinese character, one symbol, a link or a quotation.
type token struct {
	// text is in lower case and in simplified characters. It is empty for a link or a quotation.
	text       string
	shape      shape
	start, end int
}

type shape int

const (
	latinShape shape = iota
	ideographShape
	symbolShape
	linkShape
	quotationShape
	titleShape // 《…》
	codeShape  // `…`
)

// enclosure is a pair of marks around words that are not the speaker's own.
type enclosure struct {
	opener, closer string
	shape          shape
}

var enclosures = []enclosure{
	{opener: `"`, closer: `"`, shape: quotationShape},
	{opener: "“", closer: "”", shape: quotationShape},
	{opener: "'", closer: "'", shape: quotationShape},
	{opener: "‘", closer: "’", shape: quotationShape},
	{opener: "「", closer: "」", shape: quotationShape},
	{opener: "『", closer: "』", shape: quotationShape},
	{opener: "~~", closer: "~~", shape: quotationShape},
	{opener: "《", closer: "》", shape: titleShape},
	{opener: "`", closer: "`", shape: codeShape},
	{opener: "[", closer: "](", shape: quotationShape},
}

// openers holds the first character of each enclosure.
const openers = "\"“'‘「『~《`["

// longestQuotation is how many bytes ahead a closing mark is looked for.
const longestQuotation = 600

// appendTokens cuts a line into tokens.
func (v *vocabulary) appendTokens(tokens []token, line string) []token {
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		if unicode.IsSpace(r) || r == '*' || r == '_' {
			at += size
			continue
		}
		t := v.tokenAt(line, at)
		tokens, at = append(tokens, t), t.end
	}
	return tokens
}

func (v *vocabulary) tokenAt(line string, at int) token {
	rest := line[at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://"):
		return token{shape: linkShape, start: at, end: at + linkLength(rest)}
	case isLatin(r) || (r == '#' || r == '@') && startsWithLatin(rest[size:]):
		length := latinLength(rest)
		return token{text: strings.ToLower(strings.ReplaceAll(rest[:length], "’", "'")), start: at, end: at + length}
	case isApostropheS(rest):
		return token{text: "'s", start: at, end: at + size + 1}
	case unicode.Is(unicode.Han, r):
		text := rest[:size]
		if simplified, ok := v.variants[r]; ok {
			text = string(simplified)
		}
		return token{text: text, shape: ideographShape, start: at, end: at + size}
	case strings.ContainsRune(openers, r):
		if length, shape := enclosedLength(line, at); length > 0 {
			return token{shape: shape, start: at, end: at + length}
		}
	}
	return token{text: width.Fold.String(rest[:size]), shape: symbolShape, start: at, end: at + size}
}

// isLatin reports whether r is a digit, or a letter of a script that puts spaces between its words.
func isLatin(r rune) bool {
	const firstOfEastAsia = 0x2E80
	return r < firstOfEastAsia && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func startsWithLatin(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return isLatin(r)
}

// isApostropheS reports whether text begins with the "'s" of "it's" or "Kim's".
func isApostropheS(text string) bool {
	for _, ending := range []string{"'s", "’s"} {
		if rest, ok := strings.CutPrefix(text, ending); ok {
			return !startsWithLatin(rest)
		}
	}
	return false
}

// latinLength measures a word. Marks between its letters belong to it, as in "to-do", "I've", "a@b.org" and "src/main.go".
func latinLength(text string) int {
	for at, r := range text {
		if at == 0 || isLatin(r) {
			continue
		}
		joins := strings.ContainsRune("'’-_./@", r) && startsWithLatin(text[at+utf8.RuneLen(r):])
		if !joins && !partsDigits(text, at) || isApostropheS(text[at:]) {
			return at
		}
	}
	return len(text)
}

// partsDigits reports whether a comma or a colon at a place stands inside a number, as in "3,000" and "13:00".
func partsDigits(text string, at int) bool {
	isDigit := func(i int) bool { return i < len(text) && strings.IndexByte(digits, text[i]) >= 0 }
	return (text[at] == ',' || text[at] == ':') && isDigit(at-1) && isDigit(at+1)
}

// linkLength measures a link, without the punctuation that follows it. Chinese is written right up against one.
func linkLength(text string) int {
	endsLink := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("<>\"`|)]", r) }
	if end := strings.IndexFunc(text, endsLink); end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".,;:!?*'"))
}

// enclosedLength measures the quotation that opens at a place in a line. It is 0 if none does.
func enclosedLength(line string, at int) (int, shape) {
	before, _ := utf8.DecodeLastRuneInString(line[:at])
	for _, e := range enclosures {
		inside, ok := strings.CutPrefix(line[at:], e.opener)
		if !ok || e.opener == "'" && isLatin(before) {
			continue
		}
		inside = inside[:min(len(inside), longestQuotation)]
		end := strings.Index(inside, e.closer)
		isBox := e.opener == "[" && strings.Index(inside, "]") != end // as in "[x] Sent the [report](…)"
		if end >= 0 && !isBox {
			return len(e.opener) + end + len(e.closer), e.shape
		}
	}
	return 0, symbolShape
}
