package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"path"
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
	Style render.Style
	CSS   template.CSS
	// Words holds the fixed labels. They are written here, where the catalogue's test finds them.
	Words map[string]string
	// places holds the number of each case, from 1.
	places map[*Case]int
}

// html writes one page that loads nothing and runs nothing.
func (v view) html(w io.Writer) error {
	v.style.Language = cmp.Or(v.style.Language, phrase.English)
	p := page{view: v, Style: v.style, CSS: render.Stylesheet(), places: map[*Case]int{}}
	p.Words = map[string]string{
		"case":     v.style.Sayf("case"),
		"runs":     v.style.Sayf("runs"),
		"accepted": v.style.Sayf("accepted"),
		"baseline": v.style.Sayf("baseline"),
		"why":      v.style.Sayf("why not"),
		"none":     v.style.Sayf("None."),
		"failures": v.style.Sayf("Runs that are not accepted"),
		"passK":    v.style.Sayf("pass^k is the chance that k runs of a case are all accepted."),
	}
	for i, c := range v.Cases {
		p.places[c] = i + 1
	}
	return render.WritePage(w, pageTemplate(), p)
}

// Anchor names the place on the page where a run that is not accepted is explained.
func (p page) Anchor(c *Case, run Run) string {
	return fmt.Sprintf("case-%d-run-%d", p.places[c], run.Number)
}

// Link returns a file's path as an address. No character in the path can make it lead anywhere else.
func (page) Link(file string) string { return (&url.URL{Path: path.Clean(file)}).String() }

// RunName names one run.
func (p page) RunName(run Run) string { return p.RunNames([]int{run.Number}) }

// Time says when the trial was made, in the machine's zone.
func (p page) Time() string { return render.Time(p.TriedAt.Local()) }
