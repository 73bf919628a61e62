package report

import (
	"fmt"
	"math"
	"strings"
)

// The chart's layout, in the units of its viewBox. Y grows downwards.
// The rates are drawn as lines above, and the counts that they rest on as bars below.
const (
	plotLeft    = 56.0
	plotWidth   = 904.0
	ratesBottom = 190.0
	ratesHeight = 176.0
	barsBottom  = 320.0
	barsHeight  = 96.0

	// A bar fills so much of its column, up to a width.
	barShare    = 0.7
	maxBarWidth = 48.0
	// maxLabels is how many steps are named on the time axis.
	maxLabels = 8
)

// chart is the timeline as shapes, which the page's template draws as SVG.
type chart struct {
	// Rules are the horizontal grid lines, and Labels the names on the time axis.
	Rules, Labels []point
	Lines         []line
	Columns       []column
}

// point is a position, and the text that stands there, if any.
type point struct {
	X, Y float64
	Text string
}

// line is one rate over time. Class is its class in the page's style sheet.
type line struct {
	Class, Path string
	Points      []point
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
	c := chart{
		Rules: v.rules(highest),
		Lines: []line{
			v.line("finished", func(s Step) (int, int) { return s.Finished, s.Runs }),
			v.line("taken", func(s Step) (int, int) { return s.Accepted, s.Deliveries }),
		},
	}
	stepsPerLabel := (len(v.Timeline) + maxLabels - 1) / maxLabels
	for i, step := range v.Timeline {
		if i%stepsPerLabel == 0 {
			c.Labels = append(c.Labels, point{X: v.middleOf(i), Text: v.label(step)})
		}
		c.Columns = append(c.Columns, v.column(i, highest))
	}
	return c
}

// rules returns a grid line at each end of the bars' scale, and at every quarter of the rates'.
func (v view) rules(highest int) []point {
	rules := []point{{Y: barsBottom, Text: "0"}, {Y: barsBottom - barsHeight, Text: v.Sayf("%d", highest)}}
	for share := 0; share <= 100; share += 25 {
		rules = append(rules, point{Y: heightOfRate(share, 100), Text: percent(share, 100)})
	}
	return rules
}

// line draws a rate. It breaks off where a step has nothing to take the rate of.
func (v view) line(class string, rate func(Step) (part, whole int)) line {
	const moveTo, lineTo = "M", "L" // the commands of an SVG path
	var path strings.Builder
	var points []point
	command := moveTo
	for i, step := range v.Timeline {
		part, whole := rate(step)
		if whole == 0 {
			command = moveTo
			continue
		}
		p := point{X: v.middleOf(i), Y: heightOfRate(part, whole)}
		fmt.Fprintf(&path, "%s%g %g", command, p.X, p.Y)
		points = append(points, p)
		command = lineTo
	}
	return line{Class: class, Path: path.String(), Points: points}
}

// column stacks the counts of the ith step, on a scale that ends at highest.
func (v view) column(i, highest int) column {
	step := v.Timeline[i]
	middle := v.middleOf(i)
	width := plotWidth / float64(len(v.Timeline))
	c := column{
		X:     roundToTenth(middle - width/2),
		Width: roundToTenth(width),
		Title: v.Sayf("%s: runs finished, %d of %d; deliveries accepted, %d of %d; safe stops, %d",
			v.label(step), step.Finished, step.Runs, step.Accepted, step.Deliveries, step.SafeStops),
	}
	barWidth := min(barShare*width, maxBarWidth)
	top := barsBottom
	stack := func(class string, count int) {
		if count == 0 {
			return
		}
		height := barsHeight * float64(count) / float64(highest)
		top -= height
		c.Bars = append(c.Bars, bar{
			Class:  class,
			X:      roundToTenth(middle - barWidth/2),
			Y:      roundToTenth(top),
			Width:  roundToTenth(barWidth),
			Height: roundToTenth(max(height, 1)), // one among thousands must still show
		})
	}
	stack("taken", step.Accepted)
	stack("rest", step.notAccepted())
	stack("stops", step.SafeStops)
	return c
}

// middleOf returns the X of the middle of the ith step.
func (v view) middleOf(i int) float64 {
	return roundToTenth(plotLeft + plotWidth*(float64(i)+0.5)/float64(len(v.Timeline)))
}

func heightOfRate(part, whole int) float64 {
	return roundToTenth(ratesBottom - ratesHeight*float64(part)/float64(whole))
}

// roundToTenth keeps the numbers in the page short.
func roundToTenth(x float64) float64 { return math.Round(10*x) / 10 }
