// Package receipt is the record of one verification. Every output format is a
// view of it, and schemas/receipt.schema.json defines its JSON.
package receipt

import (
	"encoding/json"
	"io"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Version is the format version of a receipt.
const Version = 1

// Receipt is a verdict with all that it rests on.
type Receipt struct {
	Version     int       `json:"version"`
	Verdict     Verdict   `json:"verdict"`
	ExitCode    int       `json:"exit_code"`
	Summary     string    `json:"summary"`
	Task        string    `json:"task,omitempty"`
	Intent      string    `json:"intent,omitempty"`
	VerifiedAt  time.Time `json:"verified_at"`
	ToolVersion string    `json:"tool_version"`
	Criteria    *Criteria `json:"criteria,omitempty"`
	Run         *Run      `json:"run,omitempty"`
	Document    *Document `json:"document,omitempty"`
	// Deliverables lists every document and message. Document is the first of the documents.
	Deliverables []Deliverable `json:"deliverables"`
	// Replayed says that saved evidence was judged, and nothing was read.
	Replayed   bool         `json:"replayed,omitempty"`
	Levels     Levels       `json:"levels"`
	Steps      []Step       `json:"steps"`
	Checks     []Check      `json:"checks"`
	Next       []Next       `json:"next"`
	NotChecked []NotChecked `json:"not_checked"`
	APICalls   int          `json:"api_calls"`
}

// New returns a receipt with its lists empty rather than absent.
func New(verdict Verdict, summary, toolVersion string, at time.Time) *Receipt {
	return &Receipt{
		Version: Version, Verdict: verdict, ExitCode: verdict.ExitCode(), Summary: summary,
		VerifiedAt: at.UTC().Truncate(time.Second), ToolVersion: toolVersion,
		Levels:       Levels{Call: Unknown, Execution: Unknown, Task: Unknown},
		Deliverables: []Deliverable{}, Steps: []Step{}, Checks: []Check{}, Next: []Next{}, NotChecked: []NotChecked{},
	}
}

// HideIn passes the names, titles and links that the receipt repeats from elsewhere through hide.
// Its other texts are phrases, and lose their secrets when they are printed.
func (r *Receipt) HideIn(hide func(string) string) {
	texts := []*string{&r.Task, &r.Intent}
	if d := r.Document; d != nil {
		texts = append(texts, &d.ID, &d.URL, &d.Title)
	}
	for i := range r.Deliverables {
		d := &r.Deliverables[i]
		texts = append(texts, &d.Name, &d.ID, &d.URL, &d.Title, &d.To)
	}
	for i := range r.Checks {
		texts = append(texts, &r.Checks[i].Deliverable)
		for j := range r.Checks[i].Findings {
			texts = append(texts, &r.Checks[i].Findings[j].Deliverable)
		}
	}
	for i := range r.NotChecked {
		texts = append(texts, &r.NotChecked[i].Deliverable)
	}
	for i := range r.Steps {
		texts = append(texts, &r.Steps[i].Tool, &r.Steps[i].ID)
	}
	for i := range r.Next {
		texts = append(texts, &r.Next[i].Document, &r.Next[i].Who)
	}
	for _, text := range texts {
		*text = hide(*text)
	}
}

// Criteria identifies the criteria.
type Criteria struct {
	Digest string `json:"digest"`
}

// Run identifies and counts the run.
type Run struct {
	Format          string    `json:"format"`
	Digest          string    `json:"digest"`
	StartedAt       time.Time `json:"started_at,omitzero"`
	Stop            run.Stop  `json:"stop"`
	Complete        bool      `json:"complete"`
	Calls           int       `json:"calls"`
	FailedCalls     int       `json:"failed_calls"`
	UnansweredCalls int       `json:"unanswered_calls"`
}

// Document identifies what was read.
type Document struct {
	Provider      string    `json:"provider"`
	ID            string    `json:"id,omitempty"`
	URL           string    `json:"url,omitempty"`
	Title         string    `json:"title,omitempty"`
	Revision      string    `json:"revision,omitempty"`
	ContentDigest string    `json:"content_digest,omitempty"`
	DraftDigest   string    `json:"draft_digest,omitempty"`
	ReadAt        time.Time `json:"read_at,omitzero"`
	ReadAs        string    `json:"read_as,omitempty"`
}

// Deliverable is one thing that the run delivered, or was to.
type Deliverable struct {
	// Name is what checks and findings refer to it by.
	Name     string `json:"name"`
	Kind     Kind   `json:"kind"`
	Provider string `json:"provider"`
	// ID is empty if it was not found.
	ID    string `json:"id"`
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	// To is the chat or the person that a message was for.
	To            string `json:"to,omitempty"`
	Revision      string `json:"revision,omitempty"`
	ContentDigest string `json:"content_digest,omitempty"`
	// Verdict is what the findings about it alone would give.
	Verdict Verdict `json:"verdict"`

	// Comparison sets the draft beside the document. It holds their whole text, so it is never stored.
	Comparison *compare.Result `json:"-"`
	// BeforeAndAfter, if set, sets the document beside its state before the run.
	BeforeAndAfter func() *compare.Result `json:"-"`
}

// Kind is what a deliverable is.
type Kind string

// The kinds of deliverable.
const (
	KindDocument Kind = "document"
	KindMessage  Kind = "message"
)

// Levels keeps three questions apart.
type Levels struct {
	// Call is whether the calls were allowed, Execution whether the services carried them out, Task whether the job is done.
	Call      Status `json:"call"`
	Execution Status `json:"execution"`
	Task      Status `json:"task"`
}

// Step is a call that changes something.
type Step struct {
	// Call is its number in the run, from 1.
	Call    int         `json:"call"`
	Tool    string      `json:"tool"`
	Effect  run.Effect  `json:"effect"`
	Outcome run.Outcome `json:"outcome"`
	ID      string      `json:"id,omitempty"`
	Landed  Landed      `json:"landed"`
}

// Landed is whether the read-back shows a step.
type Landed string

// The answers.
const (
	Yes   Landed = "yes"
	No    Landed = "no"
	Maybe Landed = "unknown"
)

// Check is the outcome of one check.
type Check struct {
	ID string `json:"id"`
	// Deliverable names the document that it was asked about. It is empty for a check of the whole task.
	Deliverable string     `json:"deliverable,omitempty"`
	Status      Status     `json:"status"`
	Advisory    bool       `json:"advisory"`
	Evidence    []Evidence `json:"evidence"`
	Findings    []Finding  `json:"findings"`
}

// Status is how a check, or one finding, came out.
type Status string

// The statuses.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Unknown Status = "unknown"
	NotRun  Status = "not_run"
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
	FromLog     Source = "log"
	FromTarget  Source = "target"
	FromContent Source = "content"
	FromPerson  Source = "person"
)

// Finding is one thing that is wrong, or cannot be told.
type Finding struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Status is what the finding makes of its check. For a warning it is Pass.
	Status Status `json:"status"`
	// Deliverable names what it is about, where its check is of the whole task.
	Deliverable string `json:"deliverable,omitempty"`
	Message     string `json:"message"`
	Where       string `json:"where,omitempty"`
	Expected    string `json:"expected,omitempty"`
	Observed    string `json:"observed,omitempty"`
}

// Severity says whether a finding changes its check's status.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Next is a step to take.
type Next struct {
	Action  Action `json:"action"`
	Message string `json:"message"`
	// Document and From say where to resume or repair; Who says whom to share with or notify.
	Document string `json:"document,omitempty"`
	From     int    `json:"from_block,omitempty"`
	Who      string `json:"who,omitempty"`
}

// Action is a kind of next step.
type Action string

// The actions.
const (
	Wait       Action = "wait"
	Resume     Action = "resume"
	Repair     Action = "repair"
	Share      Action = "share"
	Notify     Action = "notify"
	Confirm    Action = "confirm"
	GrantScope Action = "grant_scope"
	FixSetup   Action = "fix_setup"
)

// NotChecked is something that the verdict does not cover.
type NotChecked struct {
	ID          string `json:"id"`
	Deliverable string `json:"deliverable,omitempty"`
	Reason      string `json:"reason"`
}

// WriteJSON writes any of acceptcheck's JSON outputs.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
