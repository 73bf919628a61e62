package ledger

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Look is what one command found of something that is watched.
//
// A look of reverify is stored only if it differs from the one before it, or lets a later one read less.
// So the last stored look stands for every look since.
type Look struct {
	// Since is when the verdict and the findings were first as they are.
	Since   time.Time       `json:"since"`
	Verdict receipt.Verdict `json:"verdict"`
	// Command is the one that looked. It is empty in a look of an earlier release.
	Command Command `json:"command,omitempty"`
	// Findings is a digest of the findings that decided the verdict, and Summary is the receipt's summary.
	// Both are empty if the verdict is accepted.
	Findings string `json:"findings,omitempty"`
	Summary  string `json:"summary,omitempty"`
	// Reading is the latest read of the body that succeeded. It may come from an earlier look.
	Reading Reading `json:"reading"`
	// BodyPassed says that nothing has been held against the body since that reading.
	BodyPassed bool `json:"sound,omitempty"`
	// Alerts lists the findings that stand, and those that an outage kept this look from seeing again.
	Alerts []Alert `json:"alerts,omitempty"`
}

// Command is a command that looks at what is watched.
type Command string

// The commands. ByVerify also stands for the stop hook and for a plan's submission.
const (
	ByVerify   Command = "verify"
	ByReverify Command = "reverify"
	ByAccept   Command = "ledger accept"
)

// Alert is one finding against something that is watched. It lasts until a look shows that its cause is gone.
type Alert struct {
	// Check is the id of the check that made the finding, and Digest tells the finding from others.
	Check  string         `json:"check"`
	Digest string         `json:"digest"`
	Status receipt.Status `json:"status"`
	Since  time.Time      `json:"since"`
	// Printed says that some command has shown it.
	Printed bool `json:"printed,omitempty"`
}

// AddLooks records the last look of each watch.
func (l *Ledger) AddLooks(ctx context.Context, watches []Watch) error {
	if len(watches) == 0 {
		return nil
	}
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, w := range watches {
			if err := l.insertLook(tx, w.id, w.Last); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *Ledger) insertLook(tx *sql.Tx, acceptanceID int64, look Look) error {
	const insert = "INSERT INTO looks (acceptance, look, recheck) VALUES (?, ?, ?)"
	_, err := tx.Exec(insert, acceptanceID, blobOf(l.secrets, &look), look.Command != ByVerify)
	return err
}

// noteVerdicts adds a verification's verdict to the watches that were there before it, so that a list of them is up to date.
func (l *Ledger) noteVerdicts(ctx context.Context, tx *sql.Tx, request verify.Request, result verify.Result) error {
	for judged, verdict := range verdictsIn(request, result) {
		watches, err := l.watchesOn(ctx, tx, judged.id)
		if err != nil {
			return err
		}
		watches = slices.DeleteFunc(watches, func(w Watch) bool { return w.selection != judged.selection })
		for _, w := range preferTask(watches, result.Receipt.Task) {
			if err := l.noteVerdict(tx, w, verdict, result.Receipt); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Ledger) noteVerdict(tx *sql.Tx, w Watch, verdict receipt.Verdict, r *receipt.Receipt) error {
	look := Look{Since: r.VerifiedAt, Verdict: verdict, Command: ByVerify, Reading: w.Last.Reading}
	switch {
	case verdict != receipt.Accepted:
		look.Summary = r.Summary
	case w.Latest.Verdict == receipt.Accepted:
		return nil
	case w.Last.Verdict != receipt.Accepted:
		return nil // an acceptance that started no watch did not judge all that reverify holds against it
	}
	return l.insertLook(tx, w.id, look)
}

// watchable is what the ledger knows a document, or a selection of records, by.
type watchable struct{ id, selection string }

// verdictsIn returns each deliverable's own verdict.
func verdictsIn(request verify.Request, result verify.Result) map[watchable]receipt.Verdict {
	verdicts := map[watchable]receipt.Verdict{}
	for n, d := range result.Outcome.Documents {
		key := watchable{id: DocumentOf(d).ID}
		// Several entries may describe one document, which then must pass them all.
		if earlier, isKnown := verdicts[key]; !isKnown || earlier == receipt.Accepted {
			verdicts[key] = result.Receipt.Deliverables[n].Verdict // a receipt lists the documents first, in the same order
		}
	}
	for _, named := range namedRecordsIn(request, result) {
		verdicts[watchable{id: named.listed.ID, selection: named.selection}] = named.listed.Verdict
	}
	return verdicts
}

// preferTask returns a task's own watch if there is one among some watches, and otherwise all of them.
func preferTask(watches []Watch, task string) []Watch {
	if at := slices.IndexFunc(watches, func(w Watch) bool { return w.Task == task }); at >= 0 {
		return watches[at : at+1]
	}
	return watches
}
