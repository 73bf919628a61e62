package report

import (
	"cmp"

	_ "embed"
	"html/template"
	"io"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = sync.OnceValue(func() *template.Template { return render.ParsePage(pageSource) })
)

// page is what page.html is filled in from.
type page struct {
	view
	CSS   template.CSS
	Chart chart
	// Steps is the timeline as a table, with a heading row.
	Steps [][]string
	// Words holds the fixed labels. They are written here, where the catalogue's test finds them.
	Words map[string]string
}

// HTML writes the report as one page that loads nothing and runs nothing.
func (r *Report) HTML(w io.Writer, style render.Style) error {
	style.Language = cmp.Or(style.Language, phrase.English)
	v := view{Report: r, Style: style}
	steps := [][]string{v.headings(v.Sayf("From"))}
	for _, step := range r.Timeline {
		steps = append(steps, v.row(r.label(step), step.Counts))
	}
	words := map[string]string{
		"title":    v.Sayf("Delivery report"),
		"time":     v.Sayf("Over time (%s)", phrase.Zone(r.To)),
		"table":    v.Sayf("The same as a table"),
		"causes":   v.Sayf("Not accepted, by cause"),
		"tasks":    v.Sayf("By task"),
		"finished": v.Sayf("Runs finished"),
		"accepted": v.Sayf("Deliveries accepted"),
		"rest":     v.Sayf("Not accepted"),
		"stops":    v.Sayf("Safe stops"),
	}
	return render.WritePage(w, pageTemplate(), page{view: v, CSS: render.Stylesheet(), Chart: v.chart(), Steps: steps, Words: words})
}

// Share is a cause's part of all that was not accepted, in per cent.
func (v view) Share(c Cause) float64 {
	return roundToTenth(100 * float64(c.Count) / float64(max(v.notAccepted(), 1)))
}
