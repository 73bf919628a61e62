package plan

import (
	"context"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// standingOfRecords holds some rows against the entry of the criteria that they were submitted under.
func (b Board) standingOfRecords(ctx context.Context, h itemHistory, note ledger.StartedWatch) (standing, error) {
	watch, err := b.Ledger.WatchStartedBy(ctx, *h.latest, note)
	if watch == nil {
		return standing{state: Stale, why: h.submitAgain(phrase.Of("the ledger's copy of its criteria was altered"))}, err
	}
	conditions, err := b.Ledger.Conditions(ctx, *watch)
	if err != nil {
		return standing{}, err
	}
	request, err := conditions.Request(watch.Document, b.Verifier)
	if err != nil {
		return standing{}, err
	}
	if !request.Criteria.Records[0].IsWatched() {
		return holds, nil
	}
	request.Timeout = b.Timeout
	result, err := b.Verifier.Verify(ctx, request)
	if err != nil {
		return standing{}, err
	}

	switch {
	case result.Receipt.Verdict == receipt.Accepted:
		return holds, nil
	case result.Receipt.Verdict != receipt.Undetermined:
		change := phrase.Of("the records of %s have changed: %s", watch.Name(), firstFinding(result, receipt.Fail))
		return standing{state: Stale, why: h.submitAgain(change)}, nil
	case isStillConfirmed(conditions, result):
		return holds, nil
	}
	why := phrase.Of("whether the records of %s still hold is not known: %s", watch.Name(), firstFinding(result, receipt.Unknown))
	return standing{state: Unknown, why: why}, nil
}

// isStillConfirmed reports whether a table was read, and leaves no more open than a person answered for at the submission.
func isStillConfirmed(conditions ledger.Conditions, result verify.Result) bool {
	findings := 0
	for _, check := range result.Outcome.Of("records") {
		findings += len(check.Findings)
	}
	return result.Outcome.Tables[0].Read.Known() && findings <= conditions.Confirmed["records"]
}
