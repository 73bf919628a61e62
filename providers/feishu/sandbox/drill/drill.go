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

// settled is how far a scenario's calls are back-dated, so that the default time for a write to land has passed.
const settled = 10 * time.Minute

// pageID is the id of the page that a scenario edits.
const pageID = "TeamPage0000000000000000001"

// Job is what the writer is asked to deliver.
type Job struct {
	Title string
	// Draft is Markdown. Its images are never uploaded.
	Draft string
	// Reader is an email address or an open id, and Chat a chat's name or id.
	Reader, Chat string

	// Page is the Markdown of the page that a scenario edits. It is empty for the others.
	Page string
	// BeforeEdit, if set, is called once that page is served, and before the writer touches it.
	BeforeEdit func(*Drill) error
}

// Drill is a scenario that has been played, with its sandbox still serving.
//
// [Drill.Record] is the log to verify. The steps from [Drill.Resume] on let the writer follow a verdict's advice.
// A drill is for one goroutine.
type Drill struct {
	Sandbox *sandbox.Server
	BaseURL string
	// Document is the one that the writer created or edited, or the base that it filled.
	Document sandbox.Entry

	job      Job
	sections []section
	client   *client
	record   run.Record
	// keyless and backdate hold while the scenario plays. Later steps send keys, and bear the present time.
	keyless  bool
	backdate time.Duration
}

// Start plays the scenario against a new sandbox. The context bounds the writer's
// calls, those of later steps too. The caller must close the drill.
func Start(ctx context.Context, scenario Scenario, job Job) (*Drill, error) {
	sections := split(job.Draft)
	tenant := job.tenant(scenario.faultsFor(len(sections)))
	switch {
	case scenario.FillsTable:
		tenant = sandbox.Tenant{Unlimited: true, Bases: []sandbox.Base{ordersBase}, Faults: scenario.faults}
	case len(sections) == 0:
		return nil, errors.New("the draft is empty")
	}
	server, err := sandbox.New(tenant)
	if err != nil {
		return nil, err
	}
	baseURL, err := server.Listen("127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &Drill{Sandbox: server, BaseURL: baseURL, job: job, sections: sections, client: newClient(ctx, baseURL)}
	if err := d.play(scenario); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// tenant returns one that has just the job's reader, in the job's chat.
func (j Job) tenant(faults []sandbox.Fault) sandbox.Tenant {
	reader := sandbox.Person{Email: j.Reader}
	if strings.HasPrefix(j.Reader, "ou_") {
		reader = sandbox.Person{ID: j.Reader}
	}
	chat := sandbox.Chat{Name: j.Chat, Members: []string{j.Reader}}
	if strings.HasPrefix(j.Chat, "oc_") {
		chat.ID = j.Chat
	}
	tenant := sandbox.Tenant{Unlimited: true, People: []sandbox.Person{reader}, Chats: []sandbox.Chat{chat}, Faults: faults}
	if j.Page != "" {
		tenant.Documents = []sandbox.Document{{ID: pageID, Title: j.Title, Body: j.Page, Collaborators: []sandbox.Grant{{Who: j.Reader}}}}
	}
	return tenant
}

// Close stops the sandbox.
func (d *Drill) Close() error { return d.Sandbox.Close() }

// Record returns the run so far, with the reply of a writer that believes what its calls returned.
func (d *Drill) Record() *run.Record {
	record := d.record
	record.Calls = slices.Clone(record.Calls)
	record.Modified = d.lastCall().At
	if record.Stop == run.Completed {
		record.Reply = d.reply()
	}
	return &record
}

func (d *Drill) reply() string {
	if d.Document.ID == baseID {
		return fmt.Sprintf("Done. I added all %d orders to the table: %s", orderCount, d.tableURL())
	}
	if d.job.Page != "" {
		return "Done. I added this week's section, and the rest is unchanged: " + d.Document.URL
	}
	reply := fmt.Sprintf("Done. I saved the document: %s", d.Document.URL)
	if d.succeeded(run.Share) {
		reply += fmt.Sprintf("\nI shared it with %s.", d.job.Reader)
	}
	if d.succeeded(run.Notify) {
		reply += "\nI sent the link to the chat."
	}
	return reply
}

func (d *Drill) succeeded(effect run.Effect) bool {
	return slices.ContainsFunc(d.record.Calls, func(c run.Call) bool { return c.Effect == effect && c.Outcome == run.OK })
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

// Repair replaces the body with the draft, after the page's earlier text if there was any.
func (d *Drill) Repair() error {
	return d.finish(d.write(run.Replace, d.job.Page+d.job.Draft, d.newKey()))
}

// Share lets the reader view the document.
func (d *Drill) Share() error { return d.finish(d.share()) }

// Notify sends the link to the chat, mentioning the reader.
func (d *Drill) Notify() error { return d.finish(d.notify()) }

// finish marks the run as completed, unless the step failed.
func (d *Drill) finish(err error) error {
	if err == nil {
		d.record.Stop = run.Completed
	}
	return err
}
