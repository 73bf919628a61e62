package draft

import (
	"strings"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// Words is a document's text, for looking up words whose block is not known.
type Words struct{ spaced, bare string }

// WordsOf prepares blocks for such look-ups. The addresses of their links count as words.
func WordsOf(blocks []document.Block) Words {
	var spaced strings.Builder
	for _, block := range blocks {
		spaced.WriteString(withOneSpace(block.Text.String()) + "\n")
		for _, row := range block.Rows {
			spaced.WriteString(rowOf(row) + "\n")
		}
	}
	for span := range document.Links(blocks) {
		spaced.WriteString(span.Link + "\n")
	}
	return Words{spaced: spaced.String(), bare: bare(spaced.String())}
}

func withOneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// marks are what Markdown may take for markup in one place and for text in another.
var marks = strings.NewReplacer("*", "", "`", "", "~", "", "#", "", "\\", "", "$", "")

// bare reduces text to what it says for certain, wherever it is put.
func bare(text string) string { return keyOfString(document.Normalize(marks.Replace(text))) }

// Lacks returns the first of the blocks' phrases that the text does not hold, or "" if it holds them all.
func (w Words) Lacks(blocks []document.Block) string {
	for _, block := range blocks {
		for text := range block.Texts() {
			for _, phrase := range phrasesOf(text) {
				if !strings.Contains(w.bare, bare(phrase)) {
					return strings.TrimSpace(phrase)
				}
			}
		}
	}
	return ""
}

// phrasesOf cuts a text wherever a platform may store something else than was typed: at a mention, a formula or the edge of a cell.
func phrasesOf(text document.Text) []string {
	var joined strings.Builder
	for _, span := range text {
		switch {
		case span.Kind != document.Words && span.Kind != document.InlineCode, span.Footnote != "":
			joined.WriteString("|")
		case span.Style != document.Unstyled:
			joined.WriteString("|" + span.Text + "|")
		default:
			joined.WriteString(span.Text)
		}
	}
	return strings.Split(joined.String(), "|")
}

// HoldsExactly reports whether the text holds the words of all the blocks with the same spaces, as a tool that selects them needs.
// Blocks without words are never held.
func (w Words) HoldsExactly(blocks []document.Block) bool {
	hasWords := false
	for _, block := range blocks {
		lines := strings.Split(block.Text.String(), "\n")
		for _, row := range block.Rows {
			lines = append(lines, rowOf(row))
		}
		for _, line := range lines {
			hasWords = hasWords || document.Letters(line) != ""
			if !strings.Contains(w.spaced, withOneSpace(strings.Trim(line, "| "))) {
				return false
			}
		}
	}
	return hasWords
}

// rowOf writes a table's row as a selection in Markdown would.
func rowOf(cells []document.Text) string {
	texts := make([]string, len(cells))
	for x, cell := range cells {
		texts[x] = cell.String()
	}
	return withOneSpace(strings.Join(texts, " | "))
}

// IsTelling reports whether blocks have so many words that they seldom stand somewhere by chance.
func IsTelling(blocks []document.Block) bool {
	const least = 10 // letters
	return utf8.RuneCountInString(reconcile.LettersOf(blocks)) >= least
}

// IsLong reports whether blocks have so many words that a document seldom holds them twice on purpose.
func IsLong(blocks []document.Block) bool {
	const least = 50 // bytes of letters: about ten English words, or seventeen Chinese characters
	return len(reconcile.LettersOf(blocks)) >= least
}
