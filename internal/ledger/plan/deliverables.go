package plan

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// readsAtOnce is enough to reach the rate limit on reading bodies.
const readsAtOnce = 8

// standing is the state in which one deliverable leaves its item, and why.
type standing struct {
	state State
	why   phrase.Phrase
	// isEdited says that it holds, but has had ordinary edits which no reviewer may have seen.
	isEdited bool
}

// holds is the standing of a deliverable that is as good as when it was submitted.
var holds = standing{state: Accepted}

// readDeliverables fills in how the documents and the records of some items stand now. Messages are not read again.
// It leaves out submissions that did not pass. An error is a fault in the set-up.
func (b Board) readDeliverables(ctx context.Context, s *Status, items ...*Item) error {
	s.standings = map[string][]standing{}
	var reads errgroup.Group
	reads.SetLimit(readsAtOnce)
	for _, item := range items {
		h := s.histories[item.ID]
		if h.latest == nil || h.latest.Submission.Verdict != receipt.Accepted {
			continue
		}
		documents, records := h.latest.Submission.Documents(), h.latest.Submission.RecordWatches()
		standings := make([]standing, len(documents)+len(records))
		s.standings[item.ID] = standings
		for i, submitted := range documents {
			reads.Go(func() (err error) {
				standings[i], err = b.standingOfDocument(ctx, s, h, submitted)
				return err
			})
		}
		for i, note := range records {
			reads.Go(func() (err error) {
				standings[len(documents)+i], err = b.standingOfRecords(ctx, h, note)
				return err
			})
		}
	}
	return reads.Wait()
}

// standingOfDocument reads a document, and adds what only reverify reads, such as who can open it.
func (b Board) standingOfDocument(ctx context.Context, s *Status, h itemHistory, submitted ledger.Delivered) (standing, error) {
	found, err := documentCheck{board: b, history: h, submitted: submitted}.run(ctx)
	if look := s.lastFaultOf(submitted); found.state == Accepted && look != nil {
		found = standing{state: stateAfter(look.Verdict), why: phrase.Of("reverify found: %s", look.Summary)}
	}
	if len(h.latest.Submission.Documents()) > 1 {
		found.why = phrase.Of("%s (%s)", found.why, submitted.Document.Link())
	}
	return found, err
}

// lastFaultOf returns the last look of reverify at a submitted document, if that found it rejected or blocked.
func (s situation) lastFaultOf(submitted ledger.Delivered) *ledger.Look {
	for _, w := range s.drift[submitted.Document.ID] {
		// Another task may still watch an earlier text, from which the submitted one is bound to differ.
		watchesEarlierText := w.Reading.Digest != submitted.Reading.Digest && !w.Reading.At.After(submitted.Reading.At)
		if !watchesEarlierText {
			return &w.Last
		}
	}
	return nil
}

// worstOf returns the standing that decides an item. A known fault is worse than an unknown.
func worstOf(standings []standing) standing {
	worst := holds
	for _, found := range standings {
		if found.state != Accepted && found.state != Unknown {
			return found
		}
		if worst.state == Accepted {
			worst = found
		}
	}
	return worst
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
