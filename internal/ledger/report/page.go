package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

var (
	//go:embed page.html
	pageSource   string
	pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageSource)) })
)

// HTML writes the report as one page that loads nothing and runs nothing.
func (r *Report) HTML(w io.Writer, style render.Style) error {
	style.Language = cmp.Or(style.Language, phrase.English)
	v := view{r, style}
	steps := [][]string{v.headings(v.Sayf("From"))}
	for _, step := range r.Timeline {
		steps = append(steps, v.row(r.label(step), step.Counts))
	}
	return render.WritePage(w, pageTemplate(), struct {
		view
		CSS   template.CSS
		Chart chart
		Steps [][]string
		Words map[string]string
	}{v, render.Stylesheet(), v.chart(), steps, map[string]string{
		"title": v.Sayf("Delivery report"), "time": v.Sayf("Over time"), "table": v.Sayf("The same as a table"), "causes": v.Sayf("Not accepted, by cause"),
		"tasks": v.Sayf("By task"), "finished": v.Sayf("Runs finished"), "accepted": v.Sayf("Deliveries accepted"),
		"rest": v.Sayf("Not accepted"), "stops": v.Sayf("Safe stops"),
	}})
}

// The chart's layout, in the units of its viewBox: rates above, and the numbers that they rest on below.
const (
	plotLeft, plotWidth = 56.0, 904.0
	ratesBottom, rates  = 190.0, 176.0
	barsBottom, bars    = 320.0, 96.0
	maxLabels           = 8
)

type chart struct {
	Rules   []mark
	Labels  []mark
	Lines   []line
	Columns []column
}

type mark struct {
	X, Y float64
	Text string
}

type line struct {
	Class, Path string
	Points      []mark
}

// column is one step's bars, and the strip that shows its figures under the pointer.
type column struct {
	X, Width float64
	Title    string
	Bars     []bar
}

type bar struct {
	Class               string
	X, Y, Width, Height float64
}

func (v view) chart() chart {
	highest := 1
	for _, step := range v.Timeline {
		highest = max(highest, step.Deliveries+step.SafeStops)
	}
	c := chart{Rules: []mark{{Y: barsBottom, Text: "0"}, {Y: barsBottom - bars, Text: v.Sayf("%d", highest)}}}
	for share := 0; share <= 100; share += 25 {
		c.Rules = append(c.Rules, mark{Y: ratesBottom - rates*float64(share)/100, Text: percent(share, 100)})
	}
	c.Lines = []line{
		v.line("finished", func(s Step) (int, int) { return s.Finished, s.Runs }),
		v.line("taken", func(s Step) (int, int) { return s.Accepted, s.Deliveries }),
	}
	width := plotWidth / float64(len(v.Timeline))
	for i, step := range v.Timeline {
		if i%((len(v.Timeline)+maxLabels-1)/maxLabels) == 0 {
			c.Labels = append(c.Labels, mark{X: v.middle(i), Text: v.label(step)})
		}
		col := column{X: tenths(v.middle(i) - width/2), Width: tenths(width), Title: v.Sayf("%s: runs finished, %d of %d; deliveries accepted, %d of %d; safe stops, %d",
			v.label(step), step.Finished, step.Runs, step.Accepted, step.Deliveries, step.SafeStops)}
		top, barWidth := barsBottom, min(0.7*width, 48)
		for n, count := range []int{step.Accepted, step.Deliveries - step.Accepted, step.SafeStops} {
			if height := bars * float64(count) / float64(highest); count > 0 {
				top -= height
				col.Bars = append(col.Bars, bar{[]string{"taken", "rest", "stops"}[n], tenths(v.middle(i) - barWidth/2), tenths(top), tenths(barWidth), tenths(max(height, 1))})
			}
		}
		c.Columns = append(c.Columns, col)
	}
	return c
}

// line breaks where a period has nothing to take a rate of.
func (v view) line(class string, rate func(Step) (part, whole int)) line {
	l, pen := line{Class: class}, "M"
	var path strings.Builder
	for i, step := range v.Timeline {
		part, whole := rate(step)
		if whole == 0 {
			pen = "M"
			continue
		}
		point := mark{X: v.middle(i), Y: tenths(ratesBottom - rates*float64(part)/float64(whole))}
		fmt.Fprintf(&path, "%s%g %g", pen, point.X, point.Y)
		l.Points, pen = append(l.Points, point), "L"
	}
	l.Path = path.String()
	return l
}

func (v view) middle(step int) float64 {
	return tenths(plotLeft + plotWidth*(float64(step)+0.5)/float64(len(v.Timeline)))
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }

// Share is a cause's part of all that was not accepted, in per cent.
func (v view) Share(c Cause) float64 {
	return tenths(100 * float64(c.Count) / float64(max(v.Deliveries-v.Accepted, 1)))
}
