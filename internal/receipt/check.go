package receipt

import "slices"

// Check is the outcome of one check. Its status follows from its findings: it passes if they are all warnings.
type Check struct {
	ID string `json:"id"`
	// Deliverable names the document that it was asked about. It is empty for a check of the whole task.
	Deliverable string `json:"deliverable,omitempty"`
	Status      Status `json:"status"`
	// Advisory says that it had no part in the verdict.
	Advisory bool       `json:"advisory"`
	Evidence []Evidence `json:"evidence"`
	Findings []Finding  `json:"findings"`
}

// Status is how a check, or one finding, came out.
type Status string

// The statuses.
const (
	Pass Status = "pass"
	// Fail is for what is certainly wrong.
	Fail Status = "fail"
	// Unknown is for what could not be seen.
	Unknown Status = "unknown"
	// NotRun is for a step that the agent did not get to. A check that was left out is a [NotChecked] instead.
	NotRun Status = "not_run"
)

// Evidence is something that a check saw.
type Evidence struct {
	Source Source `json:"source"`
	Detail string `json:"detail"`
}

// Source is where evidence comes from.
type Source string

// The sources.
const (
	FromLog     Source = "log"     // what the run says of itself
	FromTarget  Source = "target"  // what the service says
	FromContent Source = "content" // the text that was read back
	FromPerson  Source = "person"  // an answer given with --confirm
)

// Finding is one thing that is wrong, or cannot be told.
type Finding struct {
	// Code says which of its check's findings it is.
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Status is what the finding makes of its check. For a warning it is Pass.
	Status Status `json:"status"`
	// Deliverable names what it is about, where its check is of the whole task.
	Deliverable string `json:"deliverable,omitempty"`
	Message     string `json:"message"`
	Where       string `json:"where,omitempty"`
	// Expected and Observed are short quotations, cut so that they show the difference.
	Expected string `json:"expected,omitempty"`
	Observed string `json:"observed,omitempty"`
	// Cells lists the first rows that a finding about records stands for.
	Cells []Cell `json:"cells,omitempty"`
}

// Cell is a value that differs or, without a field, a whole row.
type Cell struct {
	Row      string `json:"row"`
	Field    string `json:"field,omitempty"`
	Expected string `json:"expected,omitempty"`
	Observed string `json:"observed,omitempty"`
}

// Severity says whether a finding changes its check's status.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// NotChecked is something that the verdict does not cover.
type NotChecked struct {
	// ID names a check, or a part of one as check.part.
	ID          string `json:"id"`
	Deliverable string `json:"deliverable,omitempty"`
	Reason      string `json:"reason"`
}

// Worse returns the status of a check that has findings of both.
// An unknown outranks a step not taken, since it may mean that the step was taken.
func Worse(a, b Status) Status {
	order := []Status{Pass, NotRun, Unknown, Fail}
	return order[max(slices.Index(order, a), slices.Index(order, b), 0)]
}
