package report

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// maxBaseline is the limit on an earlier report.
const maxBaseline = 256 * input.MiB

// Baseline is what is needed of an earlier trial's report to compare with it.
type Baseline struct {
	Version int       `json:"version"`
	Trial   string    `json:"trial"`
	TriedAt time.Time `json:"tried_at"`
	Cases   []struct {
		Name string `json:"name"`
		Tally
	} `json:"cases"`
}

// Comparison is what a report says of its baseline, beside each case's own figures.
type Comparison struct {
	Trial   string    `json:"trial"`
	TriedAt time.Time `json:"tried_at,omitzero"`
	// PassK is over the cases of this trial. It is empty if the baseline lacks one of them, since the figures would not compare.
	PassK []float64 `json:"pass_k"`
	// NotTried names its cases that this trial did not run.
	NotTried []string `json:"not_tried"`
}

// LoadBaseline reads a report that was written as JSON.
func LoadBaseline(path string) (*Baseline, error) {
	text, err := input.ReadText(path, maxBaseline)
	if err != nil {
		return nil, err
	}
	return parseBaseline(path, text)
}

func parseBaseline(path, text string) (*Baseline, error) {
	const remedy = "give what acceptcheck trial --format json printed"
	var b Baseline
	err := json.Unmarshal([]byte(text), &b)
	if b.Version > Version {
		cause := fmt.Sprintf("the report is of version %d, and this program reads version %d", b.Version, Version)
		return nil, &input.Error{File: path, Cause: cause, Remedy: "upgrade acceptcheck"}
	}
	if err != nil || len(b.Cases) == 0 {
		return nil, &input.Error{File: path, Cause: "this is not the report of a trial", Remedy: remedy}
	}
	for _, c := range b.Cases {
		if c.Runs < 1 || c.Accepted < 0 || c.Accepted > c.Runs {
			cause := fmt.Sprintf("the case %q cannot have %d of %d runs accepted", c.Name, c.Accepted, c.Runs)
			return nil, &input.Error{File: path, Cause: cause, Remedy: remedy}
		}
	}
	return &b, nil
}

// compareWith sets each case beside the baseline's case of the same name.
func (r *Report) compareWith(b *Baseline) {
	r.Baseline = &Comparison{Trial: b.Trial, TriedAt: b.TriedAt, PassK: []float64{}, NotTried: []string{}}
	byName := map[string]*Case{}
	for _, c := range r.Cases {
		byName[c.Name] = c
	}
	for _, old := range b.Cases {
		if c := byName[old.Name]; c != nil {
			c.Baseline = &old.Tally
		} else {
			r.Baseline.NotTried = append(r.Baseline.NotTried, old.Name)
		}
	}
	var earlier []Tally
	for _, c := range r.Cases {
		if c.Baseline != nil {
			earlier = append(earlier, *c.Baseline)
		}
		if c.GotWorse() {
			r.Regressions = append(r.Regressions, c.Name)
		}
	}
	if len(earlier) == len(r.Cases) {
		r.Baseline.PassK = passK(earlier, len(r.PassK))
	}
}

// GotWorse reports whether a lower share of the case's runs is accepted than in the baseline.
func (c *Case) GotWorse() bool { return c.Baseline != nil && c.share() < c.Baseline.share() }

func (t Tally) share() float64 { return float64(t.Accepted) / float64(t.Runs) }
