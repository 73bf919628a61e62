package render

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var (
	//go:embed page.css
	stylesheet string
	//go:embed page.html
	pageSource   string
	pageTemplate = sync.OnceValue(func() *template.Template { return ParsePage(pageSource) })
)

// Stylesheet returns the style that acceptcheck's pages share, for light and dark.
func Stylesheet() template.CSS { return template.CSS(stylesheet) }

// WritePage fills in a page. The template escapes markup, and this makes control characters harmless.
func WritePage(w io.Writer, page *template.Template, data any) error {
	var filled, inert strings.Builder
	if err := page.Execute(&filled, data); err != nil {
		return err
	}
	for line := range strings.Lines(filled.String()) {
		inert.WriteString(receipt.Inert(strings.TrimSuffix(line, "\n")) + "\n")
	}
	_, err := io.WriteString(w, inert.String())
	return err
}

func page(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	if s.Language == "" {
		s.Language = phrase.English
	}
	words := map[string]string{
		"checks":     s.Sayf("Checks"),
		"next":       s.Sayf("Next"),
		"notChecked": s.Sayf("not checked"),
		"advisory":   s.Sayf("advisory, so it does not decide"),
		"omitted":    s.Sayf("too long for this page; blocks not shown:"),
		"same":       s.Sayf("equal blocks not shown:"),
		"row":        s.Sayf("Row"),
		"expected":   s.Sayf("Expected"),
		"observed":   s.Sayf("Read back"),
	}
	return WritePage(w, pageTemplate(), pageData{Style: s, CSS: Stylesheet(), Receipts: receipts, Words: words})
}

type pageData struct {
	Style
	CSS      template.CSS
	Receipts []*receipt.Receipt
	Words    map[string]string
}

// SideBySide is two texts in the columns of a table.
type SideBySide struct {
	Heading, Left, Right string
	Lines                []Line
}

// SideBySides returns the comparisons that the page shows for a deliverable.
func (s Style) SideBySides(d receipt.Deliverable) (tables []SideBySide) {
	if d.BeforeAndAfter != nil {
		lines := s.lines(d.BeforeAndAfter())
		// The task was to change the document, so what it added is not marked as a fault.
		for i, line := range lines {
			switch line.Kind {
			case compare.Missing:
				lines[i].Label = s.Sayf("gone")
			case compare.Extra, compare.Duplicated:
				lines[i].Label, lines[i].Harmless = s.Sayf("added"), true
			}
		}
		tables = append(tables, SideBySide{Heading: s.Sayf("Before and after"), Left: s.Sayf("Before"), Right: s.Sayf("After"), Lines: lines})
	}
	if d.Comparison != nil {
		tables = append(tables, SideBySide{
			Heading: s.Sayf("The draft and the document"), Left: s.Sayf("Draft"), Right: s.Sayf("Document"), Lines: s.lines(d.Comparison),
		})
	}
	return tables
}

// Line is a row of the comparison, or stands for Elided equal rows.
type Line struct {
	compare.Row
	Label       string
	Left, Right []piece
	Elided      int
	// Omitted counts the rows, equal or not, that come after the last one that the page has room for.
	Omitted int
}

// piece is a stretch of a cell, marked if the other side lacks it.
type piece struct {
	Text   string
	Marked bool
}

// Past wholeUpTo rows, only those within context of a difference are shown.
const (
	wholeUpTo = 300
	context   = 3
)

// A comparison ends after so many lines or so much text, which is already more than a browser shows with ease.
const (
	maxLines     = 20_000
	maxShownText = 4 << 20
)

// lines returns the rows of a comparison as the page shows them.
func (s Style) lines(result *compare.Result) []Line {
	rows := result.Rows()
	var lines []Line
	shownText := 0
	for i, row := range rows {
		near := rows[max(i-context, 0):min(i+context+1, len(rows))]
		isNearDifference := slices.ContainsFunc(near, func(r compare.Row) bool { return r.Kind != compare.Same })
		last := len(lines) - 1
		isShown := len(rows) <= wholeUpTo || isNearDifference
		if isShown {
			shownText += len(row.Draft) + len(row.Stored)
		}
		switch {
		case len(lines) == maxLines || shownText > maxShownText:
			return append(lines, Line{Omitted: len(rows) - i})
		case isShown:
			row.Draft, row.Stored = s.Hide(row.Draft), s.Hide(row.Stored)
			lines = append(lines, s.markDifferences(row))
		case last >= 0 && lines[last].Elided > 0:
			lines[last].Elided++
		default:
			lines = append(lines, Line{Elided: 1})
		}
	}
	return lines
}

var differenceNames = map[compare.Kind]phrase.Phrase{
	compare.Missing:      phrase.Of("missing"),
	compare.Extra:        phrase.Of("extra"),
	compare.Moved:        phrase.Of("moved"),
	compare.Duplicated:   phrase.Of("duplicated"),
	compare.Changed:      phrase.Of("changed"),
	compare.Restructured: phrase.Of("restructured"),
}

func (s Style) markDifferences(row compare.Row) Line {
	l := Line{Row: row, Label: s.Say(differenceNames[row.Kind])}
	if row.Kind != compare.Changed {
		l.Left, l.Right = []piece{{Text: row.Draft}}, []piece{{Text: row.Stored}}
		return l
	}
	at := 0
	for _, edit := range joinNearEdits(row.Draft, udiff.Strings(row.Draft, row.Stored)) {
		same := piece{Text: row.Draft[at:edit.Start]}
		l.Left = append(l.Left, same, piece{Text: row.Draft[edit.Start:edit.End], Marked: true})
		l.Right = append(l.Right, same, piece{Text: edit.New, Marked: true})
		at = edit.End
	}
	l.Left, l.Right = append(l.Left, piece{Text: row.Draft[at:]}), append(l.Right, piece{Text: row.Draft[at:]})
	return l
}

// joinNearEdits makes one edit of those that only a few letters keep apart.
// Such letters are the same by chance, and marking around them is hard to read.
func joinNearEdits(text string, edits []udiff.Edit) (joined []udiff.Edit) {
	const near = 6 // bytes
	for _, edit := range edits {
		last := len(joined) - 1
		if last < 0 || edit.Start-joined[last].End > near {
			joined = append(joined, edit)
			continue
		}
		joined[last].New += text[joined[last].End:edit.Start] + edit.New
		joined[last].End = edit.End
	}
	return joined
}
