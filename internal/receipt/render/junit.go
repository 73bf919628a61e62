package render

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// JUnitSuite is a test suite of a JUnit report.
type JUnitSuite struct {
	Name      string      `xml:"name,attr"`
	Tests     int         `xml:"tests,attr"`
	Failures  int         `xml:"failures,attr"`
	Errors    int         `xml:"errors,attr"`
	Skipped   int         `xml:"skipped,attr"`
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []JUnitCase `xml:"testcase"`
	Output    string      `xml:"system-out"`
}

// JUnitCase is a test case. It has passed if it has no problem.
type JUnitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *JUnitProblem `xml:"failure"`
	Error   *JUnitProblem `xml:"error"`
	Skipped *JUnitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// JUnitProblem says why a test case has not passed.
type JUnitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Detail  string `xml:",chardata"`
}

// junit makes each receipt a test suite, and each check a test case. A check that fails is a failure, and one that
// is unknown is an error. An advisory one that did not pass is skipped, as is what was not checked.
func junit(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	var suites []JUnitSuite
	for _, r := range receipts {
		suites = append(suites, s.suite(r, len(receipts) > 1 || hasSeveral(r)))
	}
	return WriteJUnit(w, suites...)
}

// WriteJUnit writes test suites as one report.
func WriteJUnit(w io.Writer, suites ...JUnitSuite) error {
	report := struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []JUnitSuite `xml:"testsuite"`
	}{Suites: suites}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(encoded)+"\n")
	return err
}

// suite returns a receipt's test suite. CI servers tell cases apart by class and name alone, and keep only one of
// two that are alike. So in a report on several deliverables, byDeliverable gives each a class of its own.
func (s Style) suite(r *receipt.Receipt, byDeliverable bool) JUnitSuite {
	suite := JUnitSuite{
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
		suite.Add(JUnitCase{Name: "setup", Class: suite.Name, Error: &JUnitProblem{Message: r.Summary, Type: string(receipt.Error)}})
	}
	for _, check := range r.Checks {
		suite.Add(s.testCase(check, classOf(check.Deliverable)))
	}
	for _, skipped := range r.NotChecked {
		suite.Add(JUnitCase{Name: skipped.ID, Class: classOf(skipped.Deliverable), Skipped: &JUnitProblem{Message: skipped.Reason}})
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

// Add adds a test case, and counts it.
func (suite *JUnitSuite) Add(c JUnitCase) {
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

func (s Style) testCase(check receipt.Check, class string) JUnitCase {
	problem := &JUnitProblem{Type: string(check.Status)}
	var lines []string
	for _, f := range check.Findings {
		lines = append(lines, s.Finding(f))
		lines = append(lines, s.Sides(f)...)
		if f.Status == check.Status && problem.Message == "" {
			problem.Message = s.Finding(f)
		}
	}
	problem.Detail = strings.Join(lines, "\n")

	c := JUnitCase{Name: check.ID, Class: class}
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
