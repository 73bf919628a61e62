package render

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

type junitSuite struct {
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
	Output    string      `xml:"system-out"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Detail  string `xml:",chardata"`
}

// junit makes each receipt a test suite, and each check a test case. A check that fails is a failure, and one that
// is unknown is an error. An advisory one that did not pass is skipped, as is what was not checked.
func junit(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	report := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}{}
	for _, r := range receipts {
		report.Suites = append(report.Suites, s.suite(r, len(receipts) > 1 || hasSeveral(r)))
	}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	return err
}

// suite returns a receipt's test suite. CI servers tell cases apart by class and name alone, and keep only one of
// two that are alike. So in a report on several deliverables, byDeliverable gives each a class of its own.
func (s Style) suite(r *receipt.Receipt, byDeliverable bool) junitSuite {
	suite := junitSuite{
		Name:      suiteName(r),
		Timestamp: r.VerifiedAt.Format(time.RFC3339),
		Output:    s.Verdict(r.Verdict) + " " + r.Summary,
	}
	for _, step := range r.Next {
		suite.Output += "\n" + string(step.Action) + ": " + step.Message
	}
	classOf := func(deliverable string) string {
		if deliverable == "" || !byDeliverable {
			return suite.Name
		}
		return suite.Name + "." + deliverable
	}
	if r.Verdict == receipt.Error {
		suite.add(junitCase{Name: "setup", Class: suite.Name, Error: &junitProblem{Message: r.Summary, Type: string(receipt.Error)}})
	}
	for _, check := range r.Checks {
		suite.add(s.testCase(check, classOf(check.Deliverable)))
	}
	for _, skipped := range r.NotChecked {
		suite.add(junitCase{Name: skipped.ID, Class: classOf(skipped.Deliverable), Skipped: &junitProblem{Message: skipped.Reason}})
	}
	return suite
}

// suiteName is the task's name, or else that of the only document.
func suiteName(r *receipt.Receipt) string {
	var document receipt.Deliverable
	if documents := r.Documents(); len(documents) == 1 {
		document = documents[0]
	}
	return cmp.Or(r.Task, document.Title, document.ID, "acceptcheck")
}

func (suite *junitSuite) add(c junitCase) {
	suite.Cases = append(suite.Cases, c)
	suite.Tests++
	switch {
	case c.Failure != nil:
		suite.Failures++
	case c.Error != nil:
		suite.Errors++
	case c.Skipped != nil:
		suite.Skipped++
	}
}

func (s Style) testCase(check receipt.Check, class string) junitCase {
	problem := &junitProblem{Type: string(check.Status)}
	var lines []string
	for _, f := range check.Findings {
		lines = append(lines, s.Finding(f))
		lines = append(lines, s.Sides(f)...)
		if f.Status == check.Status && problem.Message == "" {
			problem.Message = s.Finding(f)
		}
	}
	problem.Detail = strings.Join(lines, "\n")

	c := junitCase{Name: check.ID, Class: class}
	switch {
	case check.Status == receipt.Pass:
		c.Output = problem.Detail
	case check.Advisory:
		c.Skipped = problem
	case check.Status == receipt.Unknown:
		c.Error = problem
	default:
		c.Failure = problem
	}
	return c
}
