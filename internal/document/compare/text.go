package compare

import (
	"iter"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Control characters, which text does not hold, stand for what is not text.
const (
	pictureMark = "\x01"
	personMark  = "\x02"
	strikeMark  = "\x03"
	linkMark    = "\x04"
	cellMark    = "\x1f"
)

// normalText is inline content in the form in which it is compared. [Digest] is made of it, so it must not change.
type normalText struct {
	// words is the text with one spelling for mentions, formulas and footnotes. It keeps its spaces and widths.
	words string
	// content is words, normalized and without white space. It also holds the links and the strikethrough.
	content string
	// hasMarks says that there is a link or strikethrough.
	hasMarks bool
}

// normalizer brings the text of one side into the normal form. It must be given that text in reading order.
type normalizer struct {
	links     *links
	footnotes *footnoteNumbers
	// replaceMentioned is [links.replaceMentioned], or the variant that digests are defined by.
	replaceMentioned func(text string, replacement func(target string) string) string
}

// stretch is text under one link and one strikethrough, however many spans it came in.
type stretch struct {
	spans  document.Text
	target string
	struck bool
}

func (l *links) stretches(text document.Text) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		var current stretch
		start := 0
		for n, span := range text {
			target := l.target(span)
			goesOn := current.target == target && current.struck == span.Struck
			if n > 0 && !goesOn {
				if !yield(current) {
					return
				}
				start = n
			}
			current = stretch{spans: text[start : n+1], target: target, struck: span.Struck}
		}
		if len(text) > 0 {
			yield(current)
		}
	}
}

// showsOwnAddress reports whether the stretch is a web address that links to itself. Platforms add and drop such links.
func (s stretch) showsOwnAddress(words string) bool {
	address := s.spans[0].Link
	return s.target != "" && webScheme(strings.TrimSpace(address)) != "" && bareAddress(strings.TrimSpace(words)) == bareAddress(address)
}

// normalize returns the normal form of a block's text, or of a cell.
func (n normalizer) normalize(text document.Text) normalText {
	if len(text) == 1 && text[0].IsPlain() { // most text is, and needs no copy
		words := n.respell(n.replaceMentioned(text[0].Text, asMention))
		return normalText{words: words, content: withoutSpace(words)}
	}
	var plain, marked strings.Builder
	hasMarks, wasStruck := false, false
	for s := range n.links.stretches(text) {
		words, target := n.wordsAndTarget(s)
		plain.WriteString(words)
		if document.Plain(words).IsBlank() {
			continue
		}
		if s.struck != wasStruck {
			marked.WriteString(strikeMark)
		}
		if target != "" {
			words = linkMark + target + linkMark + words + linkMark
		}
		marked.WriteString(words)
		hasMarks, wasStruck = hasMarks || s.struck || target != "", s.struck
	}
	if wasStruck {
		marked.WriteString(strikeMark)
	}

	words := n.respell(plain.String())
	content := words
	if hasMarks {
		content = n.respell(marked.String())
	}
	return normalText{words: words, content: withoutSpace(content), hasMarks: hasMarks}
}

// wordsAndTarget returns what is compared of a stretch. The target is "" if the words say it all.
func (n normalizer) wordsAndTarget(s stretch) (words, target string) {
	if n.links.isMentioned(s.target) {
		return asMention(s.target), ""
	}
	var all strings.Builder
	for _, span := range s.spans {
		all.WriteString(n.wordsOf(span))
	}
	switch words = all.String(); {
	case s.target == "":
		return n.replaceMentioned(words, asMention), ""
	case s.showsOwnAddress(words):
		return words, ""
	}
	return words, s.target
}

func asMention(target string) string { return linkMark + target }

func (n normalizer) wordsOf(span document.Span) string {
	switch span.Kind {
	case document.Picture:
		return " " + pictureMark + n.links.imageSource(span.Link) + " "
	case document.Embedded:
		if span.IsUnread() {
			return ""
		}
		return " " + pictureMark + span.Link + " "
	case document.UserMention:
		return personMark // a person's id differs from app to app
	case document.Formula:
		return spellFormula(span.Text)
	}
	return span.Text
}

var typedFormula = regexp.MustCompile(document.FormulaPattern)

// respell gives formulas and footnotes one spelling, whether or not the importer understood them.
// Text with a formula is then paired with its source, and [Difference.differsInDetail] says whether that is a fault.
func (n normalizer) respell(text string) string {
	if strings.Count(text, "$") > 1 {
		text = typedFormula.ReplaceAllStringFunc(text, func(found string) string { return spellFormula(strings.Trim(found, "$")) })
	}
	return n.footnotes.renumber(strings.TrimSpace(text))
}

func spellFormula(source string) string { return "$" + strings.Join(strings.Fields(source), "") + "$" }

// withoutSpace normalizes text and removes all its white space.
func withoutSpace(text string) string { return strings.ReplaceAll(document.Normalize(text), " ", "") }
