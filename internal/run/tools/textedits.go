package tools

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// editByText describes an edit whose place is a text or a heading.
func editByText(w write) run.Call {
	edit := w.call.Edit
	text, until := w.text(w.rule.Text), ""
	if text == "" {
		text, until = splitRange(w.text(w.rule.Range))
	}
	edit.Text, edit.Until, edit.Everywhere = text, until, w.rule.Everywhere && text != ""
	if text == "" {
		edit.Heading = w.text(w.rule.Heading)
	}
	if w.mayHaveTakenEffect() {
		w.followTextEdit()
	}
	if w.rule.Literal {
		edit.Text, w.call.Content = asLiteral(edit.Text), asLiteral(w.call.Content)
	}
	return w.call
}

// followTextEdit keeps the blocks current after an edit by text. Only the replacement of plain words can be followed.
func (w write) followTextEdit() {
	edit := w.call.Edit
	replaces := edit.Operation == run.ReplaceText || edit.Operation == run.DeleteText
	if !w.tookEffect() || !replaces || edit.Text == "" || edit.Until != "" || hasMarkup(edit.Text) {
		w.document.Forget()
		return
	}
	replacement := w.call.Content
	if w.call.Lossy || hasMarkup(replacement) {
		replacement = shell.Unknown
	}
	w.document.ReplaceWords(edit.Text, replacement, edit.Everywhere)
}

// splitRange reads "start...end", in which \.\.\. stands for three real dots. It returns nothing for a range that is unclear.
func splitRange(selection string) (text, until string) {
	const ellipsis, escaped = "...", `\.\.\.`
	text, until, isRange := strings.Cut(selection, ellipsis)
	isUnclear := text == "" || until == "" || strings.HasPrefix(until, ".") || strings.Contains(until, ellipsis)
	if isRange && isUnclear {
		return "", ""
	}
	return strings.ReplaceAll(text, escaped, ellipsis), strings.ReplaceAll(until, escaped, ellipsis)
}

var (
	// marks matches what a draft's parser may read as more than plain words.
	marks    = lazyRegexp("[*_`~\\[$\\\\|<&\n]|^\\s*(?:[-+#>=]|\\d+[.)](?:\\s|$))")
	blockTag = lazyRegexp(`^\s*<(?:p|h\d|ul|ol|li|table|pre|blockquote|checkbox|callout|grid)\b`)
)

func hasMarkup(text string) bool { return marks().MatchString(text) }

// asLiteral puts words of the XML dialect in a paragraph if they would otherwise be taken for Markdown.
func asLiteral(text string) string {
	if !hasMarkup(text) || blockTag().MatchString(text) {
		return text
	}
	return "<p>" + text + "</p>"
}
