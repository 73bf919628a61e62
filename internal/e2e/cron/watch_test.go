package cron

import (
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// appending makes the run one that added the document's last section.
func appending(r *verify.Request) {
	call := run.Call{Tool: "append", Effect: run.Write, Mode: run.Append, Document: r.Links[0], Content: tail, Outcome: run.OK}
	r.Run = &run.Record{Stop: run.Completed, Complete: true, Calls: []run.Call{call}}
}

func TestWhatPartOfAPageIsWatched(t *testing.T) {
	const otherHead = "## Progress\n\nAnother start.\n\n"
	otherTail := strings.Replace(tail, "memory", "disks", 1)
	asGiven := func(*verify.Request) {}
	for name, test := range map[string]struct {
		rules  string
		change func(*verify.Request)
		text   string
		want   receipt.Verdict
	}{
		"no draft":                   {change: asGiven, text: otherHead + tail, want: receipt.Rejected},
		"no draft, and all replaced": {change: asGiven, text: "x", want: receipt.Rejected},
		"outside the section":        {rules: "within: Risks", change: asGiven, text: otherHead + tail, want: receipt.Accepted},
		"inside the section":         {rules: "within: Risks", change: asGiven, text: head + otherTail, want: receipt.Rejected},
		"outside the appended part":  {change: appending, text: otherHead + tail, want: receipt.Accepted},
		"inside the appended part":   {change: appending, text: head + otherTail, want: receipt.Rejected},
		"the part moved as a whole":  {change: appending, text: tail + "\n" + head, want: receipt.Accepted},
		"the text left unwatched":    {change: func(r *verify.Request) { r.Skip = []string{"changes"} }, text: "x", want: receipt.Accepted},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
				must(0, w.Replace(w.publish(plain, test.rules, test.change), test.text))(t)
				w.look(test.want, aBody)
			})
		})
	}
}

func TestAnAcceptedEditOfAPartIsWatched(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, "", appending)
		must(0, w.Replace(title, head+"Nothing is at risk.\n"))(t)
		w.look(receipt.Rejected, nil)
		must(reverify.Accept(t.Context(), w.verifier(), w.ledger, w.Find(title).ID, "Ann"))(t)
		w.look(receipt.Accepted, nil)
		must(0, w.Replace(title, head))(t)
		w.look(receipt.Rejected, nil)
	})
}

func TestAFlawThatWasThereAtTheAcceptanceIsNoDrift(t *testing.T) {
	const garbled = "\nThe cafÃ© opens â€” at nine.\n"
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(sandbox.Document{Body: garbled}, "", func(r *verify.Request) {
			appending(r)
			r.Run.Calls[0].Content = head
		})
		must(0, w.Replace(title, strings.Replace(head, "120", "140", 1)+tail+garbled))(t)
		must(reverify.Accept(t.Context(), w.verifier(), w.ledger, w.Find(title).ID, "Ann"))(t)
		w.look(receipt.Accepted, nil)
	})
}

func TestWithNoReaderSharingIsReadWithTheBody(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, "")
		must(0, w.Revoke(title, sandbox.DefaultPerson))(t)
		w.look(receipt.Accepted, calls{sandbox.ListCollaborators: 0})
		time.Sleep(reverify.DefaultMaxAge + time.Hour)
		w.look(receipt.Blocked, calls{sandbox.ListCollaborators: 1})

		must(0, w.AddFault(sandbox.Fault{Endpoint: sandbox.ListCollaborators, Do: sandbox.Outage}))(t)
		w.look(receipt.Undetermined, nil)
		w.ClearFaults()
		w.look(receipt.Blocked, nil)
		must(0, w.Share(title, sandbox.Grant{Who: sandbox.DefaultPerson}))(t)
		w.look(receipt.Accepted, nil)
		w.look(receipt.Accepted, calls{sandbox.ListCollaborators: 0})
	})
}

func TestAWatchEndsByItself(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, "", func(r *verify.Request) { r.WatchFor = time.Hour })
		must(0, w.Replace(title, head))(t)
		must(reverify.Accept(t.Context(), w.verifier(), w.ledger, w.Find(title).ID, "Ann"))(t)
		must(0, w.Delete(title))(t)
		time.Sleep(59 * time.Minute)
		w.look(receipt.Rejected, nil)
		time.Sleep(time.Minute)
		w.look(receipt.Accepted, calls{sandbox.AnyEndpoint: 0})
	})
}
