package checks

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"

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
	{code: "collapsed", message: phrase.Of("Markdown source was stored as text"), shownBy: inProse(isCollapsed)},
	{code: "mojibake", message: phrase.Of("text was garbled by a wrong encoding"), shownBy: inProse(isGarbled)},
	{code: "empty_image", message: phrase.Of("an image was never uploaded"), shownBy: hasEmptyImage},
	{
		code: "mojibake", isWarning: true, shownBy: inProse(mayBeGarbled),
		message: phrase.Of("question marks stand where words may have been lost"),
	},
	{code: "literal_markup", isWarning: true, message: phrase.Of("Markdown marks show in the text"), shownBy: inProse(hasLiteralMarkup)},
	{code: "blank_table", isWarning: true, message: phrase.Of("a table has nothing below its first row"), shownBy: isBlankTable},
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

func isNotProse(span document.Span) bool { return span.Kind != document.Words }

var (
	// A typed \n before a list item, a heading or another \n is a line break that was escaped once too often.
	escapedBlock = regexp.MustCompile(`\\n\s*(?:[-*] |#{1,6} |\d+\. |> |\|)|\S\\n\\n\S`)
	// So is one set tight between two lines of words, unlike one in a path, in quotes or between spaces.
	escapedBreak = regexp.MustCompile(`[^\s"'“‘「(（\\]\\n[^\sa-z"'”’」)）,，、。\\]|[.。]\\n[a-z]`)
	// People type lists into paragraphs, but not headings or the rule of a table.
	sourceLine = regexp.MustCompile(`(?m)` + strings.Join([]string{
		`^#{2,6} \S.*(?:\n+|\\n).*\S`,   // a heading, and more below it
		`^# \S.*(?:\n\n|\n[-*] |\\n)`,   // a first-level heading, which could also be a comment
		`\S.*\n+#{2,6} \S`,              // a heading below other text
		`\|\s*:?-{3,}:?\s*\|[\s:|-]*\|`, // the rule of a table
	}, "|"))
	markdownMark = regexp.MustCompile(`\*\*[^*\s][^*]*\*\*|^#{1,6} \S|\[[^\]]+\]\(https?://|^\|.*\|$`)
	misdecoded   = regexp.MustCompile(strings.Join([]string{
		`(?:[\x{E4}-\x{E9}][\x{80}-\x{BF}\x{152}-\x{2122}]{2}){2}|â€[™œ“”]`, // UTF-8 read as Latin-1
		`锟斤拷.*锟斤拷|\x{FFFD}[^\x{FFFD}]?\x{FFFD}`,                             // characters that were replaced
		`(?:\\u[4-9][0-9a-fA-F]{3}){4}`,                                     // JSON's escapes left in
	}, "|"))
	// Characters that an encoding lacks become question marks. After a word they are only excitement.
	lostWords = regexp.MustCompile(`(?:^|[^A-Za-z?])\?{2,}`)
)

func isCollapsed(text string) bool {
	if strings.Count(text, `\n`) >= 2 && (escapedBlock.MatchString(text) || len(escapedBreak.FindAllString(text, 2)) == 2) {
		return true
	}
	return (strings.Contains(text, "# ") || strings.Contains(text, "---")) && sourceLine.MatchString(text)
}

func hasLiteralMarkup(text string) bool {
	return strings.ContainsAny(text, "*#]|") && markdownMark.MatchString(text) && !isCollapsed(text)
}

// isSignOfMisdecoding picks the characters without which the slow pattern cannot match.
func isSignOfMisdecoding(r rune) bool {
	return r >= 'â' && r <= 'é' || r == '锟' || r == utf8.RuneError || r == '\\'
}

func isGarbled(text string) bool {
	if strings.ContainsFunc(text, isSignOfMisdecoding) && misdecoded.MatchString(text) {
		return true
	}
	if strings.ContainsFunc(text, document.IsCJK) {
		return wasReadAsGBK(text)
	}
	return isMostlyQuestionMarks(text)
}

func isMostlyQuestionMarks(text string) bool {
	marks, length := strings.Count(text, "?"), utf8.RuneCountInString(text)
	if marks < 6 {
		return false
	}
	runs := len(lostWords.FindAllString(text, 2))
	if runs == 1 { // one run may be a writer's own, so it must be longer
		return marks >= 8 && 2*marks >= length
	}
	return runs == 2 && 3*marks >= length
}

// mayBeGarbled finds a run of question marks that is too short to be sure of.
func mayBeGarbled(text string) bool {
	if !strings.Contains(text, "??") || strings.ContainsFunc(text, document.IsCJK) {
		return false
	}
	return lostWords.MatchString(text) && !isGarbled(text)
}

// wasReadAsGBK reports whether the start of the text, written in GBK, is mostly Chinese in UTF-8.
func wasReadAsGBK(text string) bool {
	const sample, fewest = 90, 4
	written, _ := encoding.ReplaceUnsupported(simplifiedchinese.GBK.NewEncoder()).String(text[:min(len(text), sample)])
	chinese, other := 0, 0
	for _, r := range written {
		switch {
		case r >= 0x4E00 && r <= 0x9FFF || r == '。' || r == '，':
			chinese++
		case r >= utf8.RuneSelf:
			other++
		}
	}
	return chinese >= fewest && chinese > other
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
