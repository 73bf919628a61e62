// Package receipt is the record of one verification. Every output format is a
// view of it, and schemas/receipt.schema.json defines its JSON.
package receipt

import (
	"encoding/json"
	"io"
	"iter"
	"slices"
	"time"
)

// Version is the format version of a receipt.
const Version = 1

// Receipt is a verdict with all that it rests on.
//
// It is the only thing that a report is made from, and users and ledgers keep it. So its JSON is a
// format: a key may be added, but none may go or change its meaning. A receipt that an earlier
// release stored lacks the keys that were added since, Deliverables among them.
//
// Its texts are in the language that was asked for, and hold no secret. Programs should go by the
// verdict, and by the ids, codes and actions, which are the same in every language.
type Receipt struct {
	Version  int     `json:"version"`
	Verdict  Verdict `json:"verdict"`
	ExitCode int     `json:"exit_code"`
	// Summary is a sentence or two that can be sent to the user as they stand.
	Summary string `json:"summary"`
	// Task names the kind of work, as the criteria do. Intent names this one piece of it.
	Task        string    `json:"task,omitempty"`
	Intent      string    `json:"intent,omitempty"`
	VerifiedAt  time.Time `json:"verified_at"`
	ToolVersion string    `json:"tool_version"`
	// Criteria, Run and Document are nil where there was none. Document is the first of the documents.
	Criteria *Criteria `json:"criteria,omitempty"`
	Run      *Run      `json:"run,omitempty"`
	Document *Document `json:"document,omitempty"`
	// Deliverables lists every document, and then every message.
	Deliverables []Deliverable `json:"deliverables"`
	// Replayed says that saved evidence was judged, and nothing was read.
	Replayed bool   `json:"replayed,omitempty"`
	Levels   Levels `json:"levels"`
	// Steps lists the run's calls that change something.
	Steps []Step `json:"steps"`
	// Checks lists a check of a document once for each document, and a check of the whole task once.
	Checks []Check `json:"checks"`
	// Next is what to do, in the order in which to do it.
	Next       []Next       `json:"next"`
	NotChecked []NotChecked `json:"not_checked"`
	// APICalls counts the requests that were sent to platforms.
	APICalls int `json:"api_calls"`

	// Zone is where reports show its times. It is not stored, and nil stands for the machine's own.
	Zone *time.Location `json:"-"`
}

// New returns a receipt with its lists empty rather than absent.
func New(verdict Verdict, summary, toolVersion string, at time.Time) *Receipt {
	return &Receipt{
		Version:      Version,
		Verdict:      verdict,
		ExitCode:     verdict.ExitCode(),
		Summary:      summary,
		VerifiedAt:   at.UTC().Truncate(time.Second),
		ToolVersion:  toolVersion,
		Deliverables: []Deliverable{},
		Levels:       Levels{Call: Unknown, Execution: Unknown, Task: Unknown},
		Steps:        []Step{},
		Checks:       []Check{},
		Next:         []Next{},
		NotChecked:   []NotChecked{},
	}
}

// Documents lists the deliverables that are documents. For a receipt from before there were deliverables, it lists its one document.
func (r *Receipt) Documents() []Deliverable {
	if len(r.Deliverables) > 0 || r.Document == nil {
		return slices.DeleteFunc(slices.Clone(r.Deliverables), func(d Deliverable) bool { return d.Kind != KindDocument })
	}
	d := r.Document
	return []Deliverable{{
		Name: d.ID, Kind: KindDocument, Provider: d.Provider, ID: d.ID, URL: d.URL,
		Title: d.Title, Revision: d.Revision, ContentDigest: d.ContentDigest, Verdict: r.Verdict,
	}}
}

// Findings yields every finding, with its check.
func (r *Receipt) Findings() iter.Seq2[Check, Finding] {
	return func(yield func(Check, Finding) bool) {
		for _, check := range r.Checks {
			for _, finding := range check.Findings {
				if !yield(check, finding) {
					return
				}
			}
		}
	}
}

// HideIn passes the names, titles and links that the receipt repeats from elsewhere through hide.
// Its other texts are phrases, and lose their secrets when they are printed.
func (r *Receipt) HideIn(hide func(string) string) {
	texts := []*string{&r.Task, &r.Intent}
	if r.Run != nil {
		texts = append(texts, &r.Run.Log)
	}
	if d := r.Document; d != nil {
		texts = append(texts, &d.ID, &d.URL, &d.Title)
	}
	for i := range r.Deliverables {
		d := &r.Deliverables[i]
		texts = append(texts, &d.Name, &d.ID, &d.URL, &d.Title, &d.To, &d.ToName)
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

// Levels keeps apart three questions that a bare "it succeeded" would run together.
type Levels struct {
	// Call is whether the calls kept to the rules.
	Call Status `json:"call"`
	// Execution is whether the services carried them out.
	Execution Status `json:"execution"`
	// Task is whether the job is done.
	Task Status `json:"task"`
}

// WriteJSON writes any of acceptcheck's JSON outputs.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
