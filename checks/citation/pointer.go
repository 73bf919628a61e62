package citation

import (
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// A pointer is text that only says where to look, such as "Source: the report" or a linked title.
// It claims nothing, and the source could not bear it out.

const (
	pointerWords = `(?:资料|数据|信息)?来源|出处|原文|链接|参见|详见|参考|引自|见|sources?|see(?: also)?|via|from|links?|here|refs?|references?`
	brackets     = `[(（\[【][^()（）\[\]【】]*[)）\]】]`
)

var (
	// pointerText is what is left of "Sources: A and B" without its links.
	pointerText = lazyPattern(`(?i)^(?:[\s\pP]|` + pointerWords + `|and|[和及与])*$`)
	// aside is where a sentence may hold a pointer: in brackets, or in a last clause such as ", see the report".
	aside = lazyPattern(brackets + `|(?i)[,，;；]\s*(?:` + pointerWords + `)[^,，;；]*$`)
	// attribution is an opening such as "According to the report,".
	attribution = lazyPattern(`(?i)^\s*(?:根据|据|according to|per )[^,，:：]*[,，:：]`)

	linkedWords = lazyPattern(linkStart + `[^` + linkEnd + `]*` + linkEnd)
	linkedStop  = lazyPattern(`[` + stops + `][` + closers + `]*` + linkEnd)
)

// sentence is one sentence of a block.
type sentence struct {
	text string
	urls []string
	// isPointer says that the whole sentence is a pointer, and isIntroduced that it has words such as "Source:".
	isPointer, isIntroduced bool
}

// readCiting reads a marked sentence that holds a citation. It leaves the sources to the caller.
func readCiting(marked string, opensBlock bool) sentence {
	s := sentence{text: withoutPointers(marked)}
	unlinked := outsideLinks(marked)
	switch {
	case !pointerText().MatchString(unlinked): // it says something of its own
	case hasWords(unlinked):
		s.isPointer, s.isIntroduced = true, true
	case linkedStop().MatchString(marked): // the link is around a whole sentence
	default:
		// Linked words alone are a title, unless they are many and stand as a sentence does.
		standsAsSentence := opensBlock || strings.ContainsAny(closingPunctuation(s.text), stops)
		s.isPointer = isShort(s.text) || !standsAsSentence
	}
	return s
}

// withoutPointers returns what a marked sentence claims: its words without the marks, and without those that only name a source.
func withoutPointers(marked string) string {
	text := aside().ReplaceAllStringFunc(marked, func(part string) string {
		if isPointer(part) {
			return ""
		}
		return part
	})
	if opening := attribution().FindString(text); hasCitation(opening) {
		text = text[len(opening):]
	}
	return strings.Join(strings.Fields(withoutMarks.Replace(text)), " ")
}

// isPointer reports whether marked text holds citations and nothing else of substance.
func isPointer(marked string) bool {
	return hasCitation(marked) && pointerText().MatchString(outsideLinks(marked))
}

func hasCitation(marked string) bool { return strings.ContainsAny(marked, linkStart+bareMark) }

func outsideLinks(marked string) string {
	return withoutMarks.Replace(linkedWords().ReplaceAllString(marked, ""))
}

// isShort reports whether text has under four words, two Chinese characters counting as one.
func isShort(text string) bool {
	characters := 0
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			characters++
		}
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) || document.IsCJK(r) })
	return len(words)+characters/2 < 4
}
