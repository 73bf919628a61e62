package reverify

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// AcceptedEdit is what came of a person's accepting the present text of a document.
type AcceptedEdit struct {
	// Name is what people know the document by, and Revision the one that was taken, where it has revisions.
	Name, Revision string
	// Changes lists how that text differs from the one that was accepted before.
	Changes []receipt.Finding
	// Remaining holds, for each task, what its criteria still have against the document.
	Remaining []Drift
}

// Accept takes the present text of a watched document as the accepted one, on the word of the person called by.
// It does so for every task that watches the document. Their criteria go on applying, and are judged at once.
// A document that cannot be read whole is an error, and then nothing is recorded.
func Accept(ctx context.Context, v *verify.Verifier, l *ledger.Ledger, id, by string) (AcceptedEdit, error) {
	watches, err := l.WatchesOfText(ctx, id)
	if err != nil {
		return AcceptedEdit{}, err
	}
	b := newBatch(v, l, Options{}, watches)
	present, err := b.readWhole(ctx, watches[0])
	if err != nil {
		return AcceptedEdit{}, err
	}
	edit := AcceptedEdit{Name: watches[0].Name(), Revision: present.Revision}
	for i, w := range watches {
		c := &recheck{batch: b, Watch: w}
		changes, o, err := c.acceptText(ctx, present)
		if err != nil {
			return AcceptedEdit{}, err
		}
		// What remains stays new, since cron's readers are not the ones who see this command's output.
		o.look.Alerts, o.look.Command = o.alerts.toStore(false), ledger.ByAccept
		watches[i].Last, edit.Changes = o.look, changes
		if o.drift != nil {
			edit.Remaining = append(edit.Remaining, *o.drift)
		}
	}
	return edit, l.AcceptText(ctx, watches, present.Document, by)
}

// readWhole reads a document. An outage must not hide a part of it, which would go unwatched from then on.
func (b *batch) readWhole(ctx context.Context, w ledger.Watch) (evidence.Snapshot, error) {
	c := &recheck{batch: b, Watch: w}
	if err := c.restore(ctx); err != nil {
		return evidence.Snapshot{}, err
	}
	c.request.Skip = slices.DeleteFunc(checks.IDs(), func(id string) bool { return id == "target" })
	result, err := b.verifier.Verify(ctx, c.request)
	if err != nil {
		return evidence.Snapshot{}, err
	}
	content := contentOf(result)
	if !content.Known() {
		return evidence.Snapshot{}, phrase.Errorf("%q could not be read, so nothing was accepted: %s", w.Name(), content.Why())
	}
	if at := slices.IndexFunc(content.Value.Unread, (*evidence.Problem).Passing); at >= 0 {
		why := content.Value.Unread[at]
		return evidence.Snapshot{}, phrase.Errorf("a part of %q could not be read, so nothing was accepted: %s", w.Name(), why)
	}
	return content.Value, nil
}

// acceptText judges a text twice: beside the text that was accepted before, for its changes, and then as the accepted one.
func (c *recheck) acceptText(ctx context.Context, present evidence.Snapshot) (changes []receipt.Finding, o outcome, err error) {
	if err := c.restore(ctx); err != nil {
		return nil, o, err
	}
	if err := c.restoreTexts(ctx); err != nil {
		return nil, o, err
	}
	request := c.request
	request.Unchanged, request.Timeout = &present, c.timeLeft()
	result, err := c.verifier.Verify(ctx, request)
	if err != nil {
		return nil, o, err
	}
	for check, finding := range result.Receipt.Findings() {
		if check.ID == "changes" {
			changes = append(changes, finding)
		}
	}

	request.Accepted, c.Reading = &present, ledger.ReadingOf(result, 0)
	if result, err = c.verifier.JudgeAgain(request, result); err != nil {
		return nil, o, err
	}
	if result, err = c.applyConfirmations(request, result, false); err != nil {
		return nil, o, err
	}
	return changes, c.conclude(result), nil
}
