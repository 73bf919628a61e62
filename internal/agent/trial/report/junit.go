package report

import (
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// junit makes the trial a test suite, each case a class, and each run a test case. The rest of the report is the suite's output.
func (v view) junit(w io.Writer) error {
	v.style.Color, v.style.Width = false, 0
	output := []string{v.style.Verdict(v.Verdict) + " " + v.Summary + "\n", v.gridText(), v.tableText(v.PassTable())}
	for _, list := range v.Lists() {
		output = append(output, v.listText(list))
	}
	output = append(output, v.Notes()...)
	suite := render.JUnitSuite{Name: v.Trial, Timestamp: v.TriedAt.Format(time.RFC3339), Output: strings.Join(output, "\n")}
	for _, c := range v.Cases {
		for _, run := range c.Results {
			suite.Add(v.testCase(c, run))
		}
	}
	return render.WriteJUnit(w, suite)
}

// testCase makes a run that could not be judged an error, and any other that is not accepted a failure.
func (v view) testCase(c *Case, run Run) render.JUnitCase {
	// The name is the same in every language, since CI servers follow a test by it.
	test := render.JUnitCase{Name: "run " + strconv.Itoa(run.Number), Class: v.Trial + "." + c.Name, Output: strings.Join(run.Files(), "\n")}
	problem := &render.JUnitProblem{Message: run.Why, Type: string(run.Verdict), Detail: v.reasons(run)}
	switch run.Verdict {
	case receipt.Accepted:
	case receipt.Error, receipt.Undetermined:
		test.Error = problem
	default:
		test.Failure = problem
	}
	return test
}
