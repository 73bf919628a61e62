package checks

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// symptom is a sign, within one block, that something went wrong on the way in.
type symptom struct {
	code      string
	isWarning bool
	message   phrase.Phrase
	shownBy   func(document.Block) bool
}

var symptoms = []symptom{
	{"collapsed", false, phrase.Of("Markdown source was stored as text"), inProse(isCollapsed)},
	{"mojibake", false, phrase.Of("text was garbled by a wrong encoding"), inProse(isGarbled)},
	{"empty_image", false, phrase.Of("an image was never uploaded"), hasEmptyImage},
	{"literal_markup", true, phrase.Of("Markdown marks show in the text"), inProse(hasLiteralMarkup)},
	{"blank_table", true, phrase.Of("a table has nothing below its first row"), isBlankTable},
}

func (s symptom) find(blocks []document.Block) (first, count int) {
	for i, block := range slices.Backward(blocks) {
		if s.shownBy(block) {
			first, count = i, count+1
		}
	}
	return first, count
}

// inProse applies a test to a block's words, leaving out code and formulas, where any character is at home.
func inProse(test func(string) bool) func(document.Block) bool {
	return func(block document.Block) bool {
		for text := range block.Texts() {
			if slices.ContainsFunc(text, isNotProse) {
				text = slices.DeleteFunc(slices.Clone(text), isNotProse)
			}
			if block.Kind != document.Code && test(text.String()) {
				return true
			}
		}
		return false
	}
}

func isNotProse(span document.Span) bool { return span.Kind != "" }

var (
	// A typed \n before a list item, a heading or another \n is a line break that was escaped once too often.
	escapedBreak = regexp.MustCompile(`\\n\s*(?:[-*] |#{1,6} |\d+\. |> |\|)|\S\\n\\n\S`)
	// People type lists into paragraphs, but not headings or the rule of a table.
	sourceLine = regexp.MustCompile(`(?m)^#{1,6} \S.*\n+.*\S|\S.*\n+#{2,6} \S|\|\s*:?-{3,}:?\s*\|[\s:|-]*\|`)
	markup     = regexp.MustCompile(`\*\*[^*\s][^*]*\*\*|^#{1,6} \S|\[[^\]]+\]\(https?://|^\|.*\|$`)
	// UTF-8 read as Latin-1 or as GBK, and the replacement character's own afterlife.
	misdecoded = regexp.MustCompile(`(?:[\x{E4}-\x{E9}][\x{80}-\x{BF}\x{152}-\x{2122}]{2}){2}|â€[™œ“”]|锟斤拷|\x{FFFD}[^\x{FFFD}]?\x{FFFD}|(?:[锛銆鐨鏄浠鍦涓鏂閫妗鎶鍚鏁].{0,3}){3}`)
	lostWords  = regexp.MustCompile(`\?{2,}`)
)

func isCollapsed(text string) bool {
	return strings.Count(text, `\n`) >= 2 && escapedBreak.MatchString(text) ||
		(strings.Contains(text, "# ") || strings.Contains(text, "---")) && sourceLine.MatchString(text)
}

func hasLiteralMarkup(text string) bool {
	return strings.ContainsAny(text, "*#]|") && markup.MatchString(text) && !isCollapsed(text)
}

func isGarbled(text string) bool {
	if strings.ContainsAny(text, "âäåæçèé锟\uFFFD锛銆鐨鏄浠鍦涓鏂閫妗鎶鍚鏁") && misdecoded.MatchString(text) {
		return true
	}
	// Characters that an encoding lacks become question marks, a run for each word. "Really????" is one run after a word.
	marks := strings.Count(text, "?")
	if marks < 4 || strings.ContainsFunc(text, document.IsCJK) {
		return false
	}
	runs := len(lostWords.FindAllString(text, 2))
	return runs == 2 && marks >= 6 && 3*marks >= utf8.RuneCountInString(text) || marks >= 8 && 2*marks >= utf8.RuneCountInString(text) && strings.HasPrefix(text, "?")
}

func hasEmptyImage(block document.Block) bool {
	for text := range block.Texts() {
		if slices.ContainsFunc(text, func(span document.Span) bool { return span.Kind == document.Picture && span.Link == "" }) {
			return true
		}
	}
	return block.Kind == document.Image && block.Source == ""
}

func isBlankTable(block document.Block) bool {
	if block.Kind != document.Table {
		return false
	}
	if len(block.Rows) > 1 {
		block.Rows = block.Rows[1:]
	}
	return block.IsBlank()
}
