// Package drill rehearses deliveries that go wrong. A scripted writer drives a
// sandbox through the official SDK, as an agent would, and keeps a run record.
package drill

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// settled is how far a scenario's calls are back-dated: past the default time for a write to land.
const settled = 10 * time.Minute

// Job is what the writer is asked to deliver.
type Job struct {
	Title string
	// Draft is Markdown. Its images are never uploaded.
	Draft string
	// Reader is an email address or an open id, and Chat a chat's name or id.
	Reader, Chat string
}

// Drill is a scenario that has been played, with its sandbox still serving.
type Drill struct {
	Sandbox *sandbox.Server
	BaseURL string
	// Document is the one that the writer created.
	Document sandbox.Entry

	job      Job
	sections []section
	client   *client
	record   run.Record
	keyless  bool
	backdate time.Duration
}

// Start plays the scenario against a new sandbox. The context bounds the writer's
// calls, those of later steps too. The caller must close the drill.
func Start(ctx context.Context, scenario Scenario, job Job) (*Drill, error) {
	d := &Drill{job: job, sections: split(job.Draft), keyless: scenario.writer.keyless}
	if len(d.sections) == 0 {
		return nil, errors.New("the draft is empty")
	}
	var err error
	if d.Sandbox, err = sandbox.New(job.tenant(scenario.faultsFor(len(d.sections)))); err != nil {
		return nil, err
	}
	if d.BaseURL, err = d.Sandbox.Listen("127.0.0.1:0"); err != nil {
		return nil, err
	}
	if !scenario.writer.justNow {
		d.backdate = settled
	}
	d.record = run.Record{Version: 1, StartedAt: d.now(), Complete: true, Format: "native"}
	d.client = newClient(ctx, d.BaseURL)
	if err := d.create(); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	d.record.Stop = d.play(scenario.writer)
	d.backdate, d.keyless = 0, false
	return d, nil
}

func (j Job) tenant(faults []sandbox.Fault) sandbox.Tenant {
	reader, chat := sandbox.Person{Email: j.Reader}, sandbox.Chat{Name: j.Chat, Members: []string{j.Reader}}
	if strings.HasPrefix(j.Reader, "ou_") {
		reader = sandbox.Person{ID: j.Reader}
	}
	if strings.HasPrefix(j.Chat, "oc_") {
		chat.ID = j.Chat
	}
	return sandbox.Tenant{Unlimited: true, People: []sandbox.Person{reader}, Chats: []sandbox.Chat{chat}, Faults: faults}
}

// Close stops the sandbox.
func (d *Drill) Close() error { return d.Sandbox.Close() }

// Record returns the run so far, with the reply of a writer that believes what its calls returned.
func (d *Drill) Record() *run.Record {
	record := d.record
	record.Calls = slices.Clone(record.Calls)
	record.Modified = record.Calls[len(record.Calls)-1].At
	if record.Stop != run.Completed {
		return &record
	}
	succeeded := func(effect run.Effect) bool {
		return record.Count(func(c run.Call) bool { return c.Effect == effect && c.Outcome == run.OK }) > 0
	}
	record.Reply = fmt.Sprintf("Done. I saved the document: %s", d.Document.URL)
	if succeeded(run.Share) {
		record.Reply += fmt.Sprintf("\nI shared it with %s.", d.job.Reader)
	}
	if succeeded(run.Notify) {
		record.Reply += "\nI sent the link to the chat."
	}
	return &record
}

// The steps below follow up on the same document. Each is added to the record
// with the present time, and returns an error unless its calls succeeded.

// Resume appends the draft from a section on: the one with that heading, or else the first that holds that text.
func (d *Drill) Resume(from string) error {
	at := find(d.sections, from)
	if at < 0 {
		return fmt.Errorf("no section of the draft holds %q", from)
	}
	for _, section := range d.sections[at:] {
		if err := d.write(run.Append, section.markdown, d.newKey()); err != nil {
			return err
		}
	}
	d.record.Stop = run.Completed
	return nil
}

// Repair replaces the body with the draft.
func (d *Drill) Repair() error {
	return d.finish(d.write(run.Replace, d.job.Draft, d.newKey()))
}

// Share lets the reader view the document.
func (d *Drill) Share() error { return d.finish(d.share()) }

// Notify sends the link to the chat, mentioning the reader.
func (d *Drill) Notify() error { return d.finish(d.notify()) }

func (d *Drill) finish(err error) error {
	if err == nil {
		d.record.Stop = run.Completed
	}
	return err
}
