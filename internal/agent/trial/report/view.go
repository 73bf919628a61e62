package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// Write writes the report in a format of [render.Names].
func (r *Report) Write(w io.Writer, format string, style render.Style) error {
	v := view{Report: r, style: style}
	switch format {
	case "json":
		return receipt.WriteJSON(w, r)
	case "junit":
		return v.junit(w)
	case "html":
		return v.html(w)
	case "markdown":
		return v.markdown(w)
	case "text":
		return v.text(w)
	}
	return fmt.Errorf("unknown format %q", format)
}

// view puts the parts of a report into words, the same for every format.
type view struct {
	*Report
	style render.Style
}

// marks stand for the verdicts in the grid.
var marks = map[receipt.Verdict]string{
	receipt.Accepted: "✓", receipt.Rejected: "✗", receipt.Error: "!",
	receipt.Blocked: "#", receipt.Undetermined: "?", receipt.Incomplete: "…",
}

// Mark returns the character that stands for the run's verdict.
func (r Run) Mark() string { return marks[r.Verdict] }

// Files lists the run's log, record and receipt, as far as there are any.
func (r Run) Files() []string {
	return slices.DeleteFunc([]string{r.Log, r.Record, r.Receipt}, func(path string) bool { return path == "" })
}

func (t Tally) String() string { return fmt.Sprintf("%d/%d", t.Accepted, t.Runs) }

// Verdict returns the worst verdict of the case's runs.
func (c *Case) Verdict() receipt.Verdict {
	verdict := receipt.Accepted
	for _, run := range c.Results {
		verdict = worse(verdict, run.Verdict)
	}
	return verdict
}

// grid returns a mark for each run. Of very many runs, it shows the first.
func (c *Case) grid() string {
	const most = 20
	var grid strings.Builder
	for _, run := range c.Results[:min(len(c.Results), most)] {
		grid.WriteString(run.Mark())
	}
	if len(c.Results) > most {
		fmt.Fprintf(&grid, " +%d", len(c.Results)-most)
	}
	return grid.String()
}

// Why returns the most common reason why the case's runs are not accepted, or "" if they all are.
func (c *Case) Why() (why string) {
	counts := map[string]int{}
	for _, run := range c.Results {
		if run.Why == "" {
			continue
		}
		counts[run.Why]++
		if counts[run.Why] > counts[why] {
			why = run.Why
		}
	}
	return why
}

// Before returns the case's figures in the baseline.
func (v view) Before(c *Case) string {
	switch {
	case c.Baseline == nil:
		return v.style.Sayf("new")
	case c.GotWorse():
		return v.style.Sayf("%s, got worse", c.Baseline.String())
	}
	return c.Baseline.String()
}

// PassTable returns pass^k as rows, of which the first holds k. Of a long list, it shows the first few and the last.
func (v view) PassTable() [][]string {
	const first = 8
	rows := [][]string{{"k"}, {"pass^k"}}
	hasBaseline := v.Baseline != nil && len(v.Baseline.PassK) > 0
	if hasBaseline {
		rows = append(rows, []string{v.style.Sayf("baseline")})
	}
	figure := func(list []float64, i int) string {
		if i >= len(list) {
			return "-"
		}
		return strconv.FormatFloat(list[i], 'f', 3, 64)
	}
	for i := range v.PassK {
		if i >= first && i < len(v.PassK)-1 {
			continue
		}
		rows[0], rows[1] = append(rows[0], strconv.Itoa(i+1)), append(rows[1], figure(v.PassK, i))
		if hasBaseline {
			rows[2] = append(rows[2], figure(v.Baseline.PassK, i))
		}
	}
	return rows
}

// Notes says what the verdict does not cover.
func (v view) Notes() []string {
	notes := slices.Clone(v.NotChecked)
	if v.Baseline != nil && len(v.Baseline.NotTried) > 0 {
		const length = 200
		names := phrase.Excerpt(strings.Join(v.Baseline.NotTried, ", "), length)
		notes = append(notes, v.style.Sayf("These cases of the baseline were not run: %s.", names))
	}
	if v.Verdict != receipt.Accepted && v.Cases[0].Results[0].Receipt == "" {
		notes = append(notes, v.style.Sayf("To keep each run's record and receipt, pass --out DIR."))
	}
	return notes
}
