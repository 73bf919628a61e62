package render

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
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
	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{"sideBySide": sideBySide}).Parse(pageSource))
	})
)

// Stylesheet returns the style that acceptcheck's pages share, for light and dark.
func Stylesheet() template.CSS { return template.CSS(stylesheet) }

func page(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	if s.Language == "" {
		s.Language = phrase.English
	}
	return pageTemplate().Execute(w, struct {
		Style
		CSS      template.CSS
		Receipts []*receipt.Receipt
		Words    map[string]string
	}{s, Stylesheet(), receipts, map[string]string{
		"checks": s.Sayf("Checks"), "next": s.Sayf("Next"), "notChecked": s.Sayf("not checked"), "advisory": s.Sayf("advisory, so it does not decide"),
		"comparison": s.Sayf("The draft and the document"), "draft": s.Sayf("Draft"), "document": s.Sayf("Document"), "same": s.Sayf("equal blocks not shown:"),
	}})
}

// line is a row of the comparison, or stands for Elided equal rows.
type line struct {
	compare.Row
	Left, Right []piece
	Elided      int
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

func sideBySide(result *compare.Result) []line {
	rows := result.Rows()
	var lines []line
	for i, row := range rows {
		near := rows[max(i-context, 0):min(i+context+1, len(rows))]
		switch last := len(lines) - 1; {
		case len(rows) <= wholeUpTo || slices.ContainsFunc(near, func(r compare.Row) bool { return r.Kind != compare.Same }):
			lines = append(lines, markDifferences(row))
		case last >= 0 && lines[last].Elided > 0:
			lines[last].Elided++
		default:
			lines = append(lines, line{Elided: 1})
		}
	}
	return lines
}

func markDifferences(row compare.Row) line {
	l := line{Row: row}
	if row.Kind != compare.Changed {
		l.Left, l.Right = []piece{{Text: row.Draft}}, []piece{{Text: row.Stored}}
		return l
	}
	at := 0
	for _, edit := range udiff.Strings(row.Draft, row.Stored) {
		same := piece{Text: row.Draft[at:edit.Start]}
		l.Left, l.Right = append(l.Left, same, piece{row.Draft[edit.Start:edit.End], true}), append(l.Right, same, piece{edit.New, true})
		at = edit.End
	}
	l.Left, l.Right = append(l.Left, piece{Text: row.Draft[at:]}), append(l.Right, piece{Text: row.Draft[at:]})
	return l
}
