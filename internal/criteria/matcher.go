package criteria

import (
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Matcher is text to look for: a string, which matches after normalization and
// in any letter case, or a regular expression, which runs on the text as it is.
type Matcher struct {
	Text   string
	folded string
	regex  *regexp.Regexp
}

// UnmarshalYAML reads a string or {regex: ...}.
func (m *Matcher) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		*m = Matcher{Text: node.Value, folded: fold(node.Value)}
		if m.folded == "" {
			return input.Invalid(node, phrase.Of("an empty matcher would match anything; fill it in or remove it"))
		}
		return nil
	}
	var written struct{ Regex string }
	if err := node.Decode(&written); err != nil {
		return err
	}
	if written.Regex == "" {
		return input.Invalid(node, phrase.Of(`a section needs a name; add "heading"`))
	}
	if _, err := regexp.Compile(written.Regex); err != nil {
		return input.Invalid(node, phrase.Of("%s; the syntax is RE2, which has no lookaround", err))
	}
	if strings.Contains(written.Regex, "\b") {
		return input.Invalid(node, phrase.Of(`in double quotes \b is a backspace; put the pattern in single quotes`))
	}
	*m = Matcher{Text: "/" + written.Regex + "/", regex: regexp.MustCompile("(?m)" + written.Regex)}
	if m.regex.MatchString("") && m.regex.MatchString("\x00") {
		return input.Invalid(node, phrase.Of("the pattern %s matches anything; make some part of it required", m.Text))
	}
	return nil
}

var listedNumbers = regexp.MustCompile(`([\d０-９])(?:，\s*|,\s+)([\d０-９])`)

// fold is [document.Fold], but for keeping "500，3" from becoming one number.
func fold(text string) string {
	if strings.Contains(text, "，") || strings.Contains(text, ", ") {
		text = listedNumbers.ReplaceAllString(listedNumbers.ReplaceAllString(text, "$1、$2"), "$1、$2") // matches may overlap
	}
	return document.Fold(text)
}

// Is reports whether the matcher matches a whole title.
func (m Matcher) Is(text string) bool {
	if m.regex != nil {
		return m.regex.MatchString(text)
	}
	return fold(text) == m.folded
}

// Passage is text prepared for many matchers.
type Passage struct {
	own, folded         string
	ownEnds, foldedEnds []int // where each piece ends
}

// NewPassage joins pieces of text, which a string never matches across.
func NewPassage(pieces []string) Passage {
	var own, folded strings.Builder
	var p Passage
	for _, piece := range pieces {
		own.WriteString(piece + "\n")
		folded.WriteString(fold(piece) + "\n")
		p.ownEnds, p.foldedEnds = append(p.ownEnds, own.Len()), append(p.foldedEnds, folded.Len())
	}
	p.own, p.folded = strings.TrimSuffix(own.String(), "\n"), folded.String()
	return p
}

// FindIn returns the index of the first piece of p in which the matcher matches, or -1.
func (m Matcher) FindIn(p Passage) int {
	if m.regex != nil {
		if at := m.regex.FindStringIndex(p.own); at != nil && len(p.ownEnds) > 0 {
			return sort.SearchInts(p.ownEnds, at[0]+1)
		}
		return -1
	}
	for from := 0; ; {
		at := strings.Index(p.folded[from:], m.folded)
		if at < 0 {
			return -1
		}
		from += at
		if end := from + len(m.folded); isBoundary(p.folded, from) && isBoundary(p.folded, end) {
			return sort.SearchInts(p.foldedEnds, from+1)
		}
		from++
	}
}

// isBoundary reports whether a position is not inside a word or a number such as 97.5.
func isBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	switch {
	case before == '.' || before == ',':
		return !isDigit(at-2) || !isDigit(at)
	case after == '.' || after == ',':
		return !isDigit(at-1) || !isDigit(at+1)
	}
	return !isWordPart(before) || !isWordPart(after)
}

func isWordPart(r rune) bool { return unicode.IsDigit(r) || unicode.Is(unicode.Latin, r) }
