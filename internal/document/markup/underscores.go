package markup

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// underscoredTag is a tag of our own, by which the Markdown renderer tells the builder of a word typed as __word__.
const underscoredTag = "md-underscored"

var (
	underscoredWord = regexp.MustCompile(`^__([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*)__`)
	// What makes a word part of a longer name, as in obj.__dict__, Queue::__len__, src/__tests__, __main__.py or __init__(self).
	qualifierBefore = regexp.MustCompile(`(?:[A-Za-z0-9)\]]\.|[A-Za-z0-9>](?:::|/))$`)
	qualifierAfter  = regexp.MustCompile(`^(?:[./][A-Za-z]|\((?:\)|self\b))`)
)

// specialNames are well-known identifiers that nobody would set in bold by themselves.
var specialNames = strings.Fields(`init main name pycache future dict repr str len getattr setattr getitem setitem iter eq
	slots init_subclass post_init dirname proto tests mocks snapshots FILE LINE func`)

// underscores reads one word between double underscores, which CommonMark makes bold.
// Where it is certainly an identifier, the underscores are text. Elsewhere the word is marked, because it could be either.
type underscores struct{}

func (underscores) Trigger() []byte { return []byte("_") }

func (underscores) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	found := underscoredWord.FindSubmatch(line)
	if found == nil {
		return nil
	}
	typed, word, after := string(found[0]), string(found[1]), line[len(found[0]):]
	next, _ := utf8.DecodeRune(after)
	// Inside a word, or beside more underscores, CommonMark's own rules are right.
	if !endsWord(reader.PrecendingCharacter()) || len(after) > 0 && !endsWord(next) {
		return nil
	}
	before := reader.Source()[max(segment.Start-len("a::"), 0):segment.Start]
	reader.Advance(len(typed))
	if isIdentifier(word, before, after) {
		return rawTags(typed)
	}
	return rawTags("<" + underscoredTag + ">" + word + "</" + underscoredTag + ">")
}

func endsWord(r rune) bool { return r != '_' && (unicode.IsSpace(r) || util.IsPunctRune(r)) }

func isIdentifier(word string, before, after []byte) bool {
	if slices.Contains(specialNames, word) || strings.Contains(word, "_") {
		return true
	}
	// A capitalised word starts a sentence, as in "the end.__Note__".
	isOneCase := word == strings.ToLower(word) || word == strings.ToUpper(word)
	return isOneCase && (qualifierBefore.Match(before) || qualifierAfter.Match(after))
}
