package plan

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// documentsAtOnce is enough to reach the rate limit on reading bodies.
const documentsAtOnce = 8

// standing is the state in which one deliverable leaves its item, and why.
type standing struct {
	state State
	why   phrase.Phrase
	// isEdited says that it holds, but has had ordinary edits which no reviewer may have seen.
	isEdited bool
}

// holds is the standing of a deliverable that is as good as when it was submitted.
var holds = standing{state: Accepted}

// readDocuments fills in how the documents of some items stand now. It leaves out submissions that did not pass.
// An error is a fault in the set-up.
func (b Board) readDocuments(ctx context.Context, s *Status, items ...*Item) error {
	s.documents = map[string][]standing{}
	var reads errgroup.Group
	reads.SetLimit(documentsAtOnce)
	for _, item := range items {
		h := s.histories[item.ID]
		if h.latest == nil || h.latest.Submission.Verdict != receipt.Accepted {
			continue
		}
		documents := h.latest.Submission.Documents()
		standings := make([]standing, len(documents))
		s.documents[item.ID] = standings
		for i, submitted := range documents {
			reads.Go(func() (err error) {
				standings[i], err = documentCheck{board: b, history: h, submitted: submitted}.run(ctx)
				return err
			})
		}
	}
	return reads.Wait()
}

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
	watch, err := c.board.Ledger.WatchStartedBy(ctx, *c.history.latest, c.submitted.Document.ID)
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

// firstFinding words the first finding of a status that bears on the verdict.
func firstFinding(result verify.Result, status receipt.Status) phrase.Phrase {
	for _, check := range result.Outcome.Results {
		at := slices.IndexFunc(check.Findings, func(f *checks.Finding) bool { return f.Status == status })
		if check.Advisory || at < 0 {
			continue
		}
		finding := check.Findings[at]
		if finding.Where.IsZero() {
			return finding.Message
		}
		return phrase.Of("%s (%s)", finding.Message, finding.Where)
	}
	return phrase.Plain(result.Receipt.Summary)
}

func (c documentCheck) stale(change phrase.Phrase) standing {
	return standing{state: Stale, why: c.history.submitAgain(change)}
}

func (c documentCheck) unknown(cause phrase.Phrase) standing {
	why := phrase.Of("whether the document of submission %d still holds is not known: %s", c.history.number, cause)
	return standing{state: Unknown, why: why}
}
