package plan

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

// documentCheck finds out whether one document of an item's latest submission still holds.
type documentCheck struct {
	board     Board
	history   itemHistory
	submitted ledger.Delivered
}

func (c documentCheck) run(ctx context.Context) (standing, error) {
	request := c.submitted.Document.Request()
	request.AllowHosts, request.Timeout = c.history.latest.Submission.AllowHosts, c.board.Timeout
	result, err := c.board.Verifier.Read(ctx, request)
	if err != nil {
		return standing{}, err
	}
	content := result.Outcome.Documents[0].Read.Content
	then, now := c.submitted.Reading, ledger.ReadingOf(result, 0)
	switch {
	case content.State == evidence.Absent:
		return c.stale(phrase.Of("its document was deleted")), nil
	case !content.Known():
		return c.unknown(content.Why().Phrase()), nil
	case now.Same(then):
		return holds, nil
	}
	return c.judgeEdit(ctx, content.Value, now.Digest == then.Digest)
}

// judgeEdit judges an edited document as reverify would, against the text and the criteria of the submission.
func (c documentCheck) judgeEdit(ctx context.Context, now evidence.Snapshot, saysTheSame bool) (standing, error) {
	latest := *c.history.latest
	watch, err := c.board.Ledger.WatchStartedBy(ctx, latest, latest.Submission.DocumentWatch(c.submitted.Document))
	if watch == nil {
		return c.stale(phrase.Of("its document was edited")), err
	}
	request, err := c.restoreRequest(ctx, *watch)
	if err != nil {
		return standing{}, err
	}
	request.Skip = checksToSkip(request.Skip, saysTheSame)
	request.Unchanged, request.Timeout = &now, c.board.Timeout
	result, err := c.board.Verifier.Verify(ctx, request)
	if err != nil {
		return standing{}, err
	}
	switch result.Receipt.Verdict {
	case receipt.Accepted:
		return standing{state: Accepted, isEdited: !saysTheSame}, nil
	case receipt.Undetermined:
		return c.unknown(firstFinding(result, receipt.Unknown)), nil
	}
	return c.stale(phrase.Of("its document was edited: %s", firstFinding(result, receipt.Fail))), nil
}

// restoreRequest returns the request that sets the document beside what a watch holds.
func (c documentCheck) restoreRequest(ctx context.Context, watch ledger.Watch) (verify.Request, error) {
	conditions, err := c.board.Ledger.Conditions(ctx, watch)
	if err != nil {
		return verify.Request{}, err
	}
	texts, err := c.board.Ledger.Texts(ctx, watch)
	if err != nil {
		return verify.Request{}, err
	}
	request, err := conditions.Request(c.submitted.Document, c.board.Verifier)
	request.Draft, request.Accepted = texts.Draft, &evidence.Snapshot{Document: texts.Content}
	return request, err
}

// checksToSkip leaves the check for drift, which no submitter can waive.
// If the words have changed it also leaves the other checks of the text, since added text can fail those.
func checksToSkip(waived []string, saysTheSame bool) (ids []string) {
	for _, check := range checks.Table {
		isAlwaysRun := check.ID == "target" || check.ID == "changes"
		judgesNewText := check.JudgesText && !saysTheSame && !slices.Contains(waived, check.ID)
		if !isAlwaysRun && !judgesNewText {
			ids = append(ids, check.ID)
		}
	}
	return ids
}

func (c documentCheck) stale(change phrase.Phrase) standing {
	return standing{state: Stale, why: c.history.submitAgain(change)}
}

func (c documentCheck) unknown(cause phrase.Phrase) standing {
	why := phrase.Of("whether the document of submission %d still holds is not known: %s", c.history.number, cause)
	return standing{state: Unknown, why: why}
}
