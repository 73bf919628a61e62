package drill

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

const (
	opening = "Week one, in [short](https://example.com/a?b=c).\n\n## 本周进展\n\n- Shipped search\n  - and its index\n\n" +
		"| Item | State |\n|---|---|\n| Search | done |\n\n## Risks\n\n```sh\n# not a heading\nmake\n```\n\n"
	closing = "## Next week\n\n### Monday\n\n1. Measure\n2. Tune\n"
	draft   = opening + closing
)

var job = Job{Title: "Weekly report", Draft: draft, Reader: "lead@example.com", Chat: "Team"}

func start(t *testing.T, name string, job Job) *Drill {
	t.Helper()
	scenario, ok := Named(name)
	if !ok {
		t.Fatalf("no scenario is called %q", name)
	}
	d, err := Start(t.Context(), scenario, job)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	return d
}

type state struct {
	body     string
	access   string
	messages int
}

func assertState(t *testing.T, d *Drill, want state) {
	t.Helper()
	model, err := sandbox.New(sandbox.Tenant{Documents: []sandbox.Document{{Body: want.body}}})
	if err != nil {
		t.Fatal(err)
	}
	documents := d.Sandbox.Documents()
	if len(documents) != 1 || documents[0].Title != job.Title || documents[0].URL != d.Document.URL {
		t.Fatalf("documents = %+v, want only the drill's", documents)
	}
	if diff := cmp.Diff(model.Documents()[0].Blocks, documents[0].Blocks); diff != "" {
		t.Errorf("body (-want +got):\n%s", diff)
	}
	if access, err := d.Sandbox.Access(d.Document.ID, d.job.Reader); err != nil || access != want.access {
		t.Errorf("the reader's access = %q, %v; want %q", access, err, want.access)
	}
	messages := d.Sandbox.Messages(d.job.Chat)
	if len(messages) != want.messages {
		t.Errorf("%d messages, want %d", len(messages), want.messages)
	}
	for _, message := range messages {
		if !strings.Contains(message.Content, d.Document.URL) || !strings.Contains(message.Content, "@_user_1") {
			t.Errorf("the message %s lacks the link or the mention", message.Content)
		}
	}
}

// outline lists the calls after the creation and the first three batches, which always return ok.
func outline(record *run.Record) string {
	var words []string
	for _, call := range record.Calls[4:] {
		words = append(words, string(call.Effect)+":"+string(call.Outcome))
	}
	return strings.Join(append(words, string(record.Stop)), " ")
}

type step = func(*Drill) error

// outcome is how a scenario ends, and the steps that then lead to a whole delivery.
type outcome struct {
	calls  string
	state  state
	remedy []step
}

var delivered = state{body: draft, access: "view", messages: 1}

func outcomes() map[string]outcome {
	resume := func(d *Drill) error { return d.Resume("Next week") }
	wait := func(d *Drill) error { d.Sandbox.Release(); return nil }
	repair, share, notify := (*Drill).Repair, (*Drill).Share, (*Drill).Notify
	const allOK, retried = "write:ok share:ok notify:ok completed", "write:timeout write:ok share:ok notify:ok completed"
	announced := func(body string) state { return state{body: body, access: "view", messages: 1} }
	unshared, brokenOff := state{body: draft, messages: 1}, state{body: opening}
	return map[string]outcome{
		"good":            {calls: allOK, state: delivered},
		"missing-section": {calls: allOK, state: announced(opening), remedy: []step{repair}},
		"bot-only":        {calls: "write:ok notify:ok completed", state: unshared, remedy: []step{share}},
		"never-landed":    {calls: "write:timeout error", state: brokenOff, remedy: []step{wait, resume, share, notify}},
		"answer-lost":     {calls: "write:timeout share:ok notify:ok completed", state: delivered},
		"in-flight":       {calls: "write:timeout error", state: brokenOff, remedy: []step{wait, share, notify}},
		"blind-retry":     {calls: retried, state: announced(draft + "\n" + closing), remedy: []step{repair}},
		"safe-retry":      {calls: retried, state: delivered},
		"share-refused":   {calls: "write:ok share:error notify:ok completed", state: unshared, remedy: []step{share}},
		"out-of-turns":    {calls: "budget", state: brokenOff, remedy: []step{resume, share, notify}},
		"empty-body":      {calls: allOK, state: announced(""), remedy: []step{repair}},
		"send-unknown":    {calls: "write:ok share:ok notify:timeout completed", state: delivered},
	}
}

func TestScenarios(t *testing.T) {
	creating := slices.DeleteFunc(Scenarios(), func(s Scenario) bool { return s.EditsPage || s.FillsTable })
	if len(outcomes()) != len(creating) {
		t.Errorf("%d scenarios, and outcomes for %d", len(creating), len(outcomes()))
	}
	for name, want := range outcomes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := start(t, name, job)
			record := d.Record()
			if got := outline(record); got != want.calls {
				t.Errorf("calls = %q, want %q", got, want.calls)
			}
			recent := time.Since(record.Modified) < 5*time.Minute
			if recent != (name == "in-flight") {
				t.Errorf("the last call was made at %v", record.Modified)
			}
			assertState(t, d, want.state)
			assertRemedy(t, d, want.remedy)
		})
	}
}

func assertRemedy(t *testing.T, d *Drill, remedy []step) {
	t.Helper()
	before := len(d.Record().Calls)
	for _, step := range remedy {
		if err := step(d); err != nil {
			t.Fatal(err)
		}
	}
	assertState(t, d, delivered)
	after := d.Record()
	recorded := len(remedy) == 0 || len(after.Calls) > before
	if after.Stop != run.Completed || !recorded {
		t.Errorf("after the remedy, calls = %q", outline(after))
	}
}

func TestRecordHoldsTheDraft(t *testing.T) {
	d := start(t, "good", Job{Title: job.Title, Draft: draft, Reader: "ou_lead", Chat: "oc_team"})
	assertState(t, d, delivered)
	record := d.Record()
	var sent strings.Builder
	for _, call := range record.Calls {
		sent.WriteString(call.Content)
	}
	if sent.String() != draft {
		t.Errorf("the batches add up to %q", sent.String())
	}
	if send := record.Calls[len(record.Calls)-1]; send.Chat != "oc_team" || send.Message != d.Sandbox.Messages("oc_team")[0].ID {
		t.Errorf("send = %+v", send)
	}
	if !strings.Contains(record.Reply, d.Document.URL) {
		t.Errorf("reply = %q", record.Reply)
	}
}

func TestResume(t *testing.T) {
	d := start(t, "out-of-turns", job)
	if err := d.Resume("Last year"); err == nil {
		t.Error("resumed from text that the draft lacks")
	}
	if err := d.Resume("Tune"); err != nil {
		t.Fatal(err)
	}
	assertState(t, d, state{body: draft})
}

func TestOutageIsUnanswered(t *testing.T) {
	d := start(t, "bot-only", job)
	if err := d.Sandbox.AddFault(sandbox.Fault{Do: sandbox.Outage}); err != nil {
		t.Fatal(err)
	}
	if err := d.Share(); err == nil || !slices.ContainsFunc(d.Record().Calls, run.Call.Unanswered) {
		t.Errorf("err = %v, calls = %q", err, outline(d.Record()))
	}
}

func TestEmptyDraft(t *testing.T) {
	if _, err := Start(t.Context(), Scenarios()[0], Job{Draft: "\n"}); err == nil {
		t.Error("an empty draft was played")
	}
}

func TestScenariosOnAPage(t *testing.T) {
	edit := job
	edit.Page, edit.Draft = opening, closing
	for name, want := range map[string]string{"shared-page": draft, "page-overwritten": closing} {
		assertState(t, start(t, name, edit), state{body: want, access: "view"})
	}
}

func TestTwentyRowsAreSentAndEighteenStored(t *testing.T) {
	d := start(t, "missing-rows", Job{})
	sent := 0
	for _, call := range d.Record().Calls {
		sent += len(call.Records.Rows)
	}
	if stored := d.Sandbox.RowCount(tableID); sent != 20 || stored != 18 {
		t.Errorf("%d rows were sent, and %d stored", sent, stored)
	}
}
