package draft

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// A key is text without its white space, in which a selection is looked for. Offsets count its bytes.

// objectMark stands in a key for what is not words, such as a picture or a mention.
const objectMark = "\ufffc"

// gapMark stands in a key for a gap. No selection holds it, so none reaches across one.
const gapMark = "\x00"

func keyOfString(text string) string { return strings.Join(strings.Fields(text), "") }

func isWords(span document.Span) bool {
	return span.Kind == document.Words || span.Kind == document.InlineCode || span.Kind == document.Formula
}

func keyOfSpan(span document.Span) string {
	if !isWords(span) {
		return objectMark
	}
	return keyOfString(span.Text)
}

func keyOfText(text document.Text) string {
	var key strings.Builder
	for _, span := range text {
		key.WriteString(keyOfSpan(span))
	}
	return key.String()
}

func keyOfBlocks(blocks []document.Block) string {
	var key strings.Builder
	for _, block := range blocks {
		if !holdsWords(block) && block.Kind != document.Divider && block.Kind != document.Table {
			key.WriteString(objectMark)
			continue
		}
		for text := range block.Texts() {
			key.WriteString(keyOfText(text))
		}
	}
	return key.String()
}

// holdsWords reports whether a block is a single text, which an edit can cut and join.
func holdsWords(block document.Block) bool {
	switch block.Kind {
	case document.Table, document.Image, document.Embed, document.Divider:
		return false
	}
	return true
}

// keyOf returns the key of the part at an index.
func (s *Stretch) keyOf(i int) string {
	part := &s.Parts[i]
	if part.IsGap() {
		return gapMark
	}
	if part.key == "" {
		part.key = keyOfBlocks([]document.Block{part.Block})
	}
	return part.key
}

// cut divides a text into what stands before, within and after a range of its key. White space at the edges stays outside.
func cut(text document.Text, from, to int) (before, within, after document.Text) {
	offset := 0
	for _, span := range text {
		size := len(keyOfSpan(span))
		switch start, end := from-offset, to-offset; {
		case start >= size && start > 0, size == 0 && start == 0:
			before = append(before, span)
		case end <= 0:
			after = append(after, span)
		case !isWords(span):
			within = append(within, span)
		default:
			first, last := indexOfKeyByte(span.Text, start), indexAfterKeyBytes(span.Text, end, size)
			before = appendWords(before, span, span.Text[:first])
			within = appendWords(within, span, span.Text[first:last])
			after = appendWords(after, span, span.Text[last:])
		}
		offset += size
	}
	return before, within, after
}

// indexOfKeyByte returns where in a text the character at an offset of its key stands. Below 0 that is the text's start.
func indexOfKeyByte(text string, offset int) int {
	if offset < 0 {
		return 0
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsSpace(r) {
			if offset <= 0 {
				return i
			}
			offset -= size
		}
		i += size
	}
	return len(text)
}

// indexAfterKeyBytes returns where in a text so many bytes of its key end. Past the key's size that is the text's end.
func indexAfterKeyBytes(text string, count, keySize int) int {
	if count > keySize {
		return len(text)
	}
	return len(strings.TrimRightFunc(text[:indexOfKeyByte(text, count)], unicode.IsSpace))
}

// appendWords adds words in the style of a span.
func appendWords(text document.Text, like document.Span, words string) document.Text {
	if words == "" {
		return text
	}
	like.Text = words
	return append(text, like)
}

// join puts texts together. Neighbouring words in one style become one span, so that a link that was cut is one link again.
func join(texts ...document.Text) (joined document.Text) {
	for _, span := range slices.Concat(texts...) {
		last := len(joined) - 1
		switch {
		case isWords(span) && span.Text == "":
		case last >= 0 && isWords(span) && haveSameStyle(joined[last], span):
			joined[last].Text += span.Text
		default:
			joined = append(joined, span)
		}
	}
	return joined
}

func haveSameStyle(a, b document.Span) bool {
	a.Text = b.Text
	return a == b
}
