package report

import (
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var monday = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

// sample describes a receipt by what a report looks at.
type sample struct {
	verdict receipt.Verdict
	// stop is empty for a receipt with no run.
	stop run.Stop
	// findings holds check.code:status for each finding, separated by spaces.
	findings string
	// next is the next step, if any.
	next       receipt.Action
	noDocument bool
	// timedOut says that a call got no answer, and changed that another made a change.
	timedOut, changed bool
}

// receipt returns the sample as the nth delivery. Each has its own document, run and minute.
func (s sample) receipt(n int) *receipt.Receipt {
	r := receipt.New(s.verdict, "The summary.", "test", monday.Add(time.Duration(n)*time.Minute))
	r.Task = fmt.Sprint("task ", n%3)
	if !s.noDocument {
		r.Document = &receipt.Document{Provider: "file", ID: fmt.Sprint("doc", n), Title: fmt.Sprint("Report ", n)}
	}
	if s.stop != "" {
		r.Run = &receipt.Run{Digest: fmt.Sprint(n), Stop: s.stop}
	}
	if s.timedOut {
		r.Run.UnansweredCalls++
	}
	if s.changed {
		r.Steps = append(r.Steps, receipt.Step{Effect: run.Change, Outcome: run.OK})
	}
	if s.next != "" {
		r.Next = append(r.Next, receipt.Next{Action: s.next, Message: "Do this."})
	}
	for finding := range strings.FieldsSeq(s.findings) {
		r.Checks = append(r.Checks, checkWith(finding, ""))
	}
	return r
}

// checkWith returns a check of a deliverable that has one finding, which is given as check.code:status.
func checkWith(finding, deliverable string) receipt.Check {
	name, status, _ := strings.Cut(finding, ":")
	id, code, _ := strings.Cut(name, ".")
	only := receipt.Finding{Code: code, Status: receipt.Status(status), Message: name}
	return receipt.Check{ID: id, Deliverable: deliverable, Status: only.Status, Findings: []receipt.Finding{only}}
}

var (
	accepted = sample{verdict: receipt.Accepted, stop: run.Completed}
	rejected = sample{verdict: receipt.Rejected, stop: run.Completed, findings: "trace.rule:fail"}
)

func reportOf(t rapid.TB, receipts ...*receipt.Receipt) *Report {
	var tally Tally
	for _, r := range receipts {
		tally.Add(r)
	}
	r, err := tally.Report(Limits{Others: 20}, time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// placesOf names every figure, cause and list of a report that is not zero.
func placesOf(r *Report) string {
	var places []string
	add := func(name string, count int) {
		if count > 0 {
			places = append(places, name)
		}
	}
	add("accepted", r.Accepted)
	add("safe_stop", r.SafeStops)
	for _, c := range r.Causes {
		add(c.ID, c.Count)
	}
	for _, l := range r.Lists[:len(topics)] {
		add(l.ID, l.Count)
	}
	return strings.Join(places, " ")
}
