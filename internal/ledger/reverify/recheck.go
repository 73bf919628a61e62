package reverify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// settleTime is how long before a read the last edit must have been for its time to tell later edits apart.
// A service counts in whole seconds, and does not say how soon it notes an edit.
const settleTime = time.Minute

// outcome is what came of looking at one watch.
type outcome struct {
	// look lacks its alerts, since it is not yet known whether they will be printed.
	look   ledger.Look
	alerts alerts
	// isNews says that the look is worth recording, whatever becomes of its alerts.
	isNews bool
	// drift is nil if the verdict is accepted.
	drift *Drift
	err   error
}

// recheck is the check of one watch.
type recheck struct {
	*batch
	ledger.Watch
	conditions ledger.Conditions
	request    verify.Request
	// spareBody and spareSources say which reads were left out, since nothing suggests that they would differ.
	spareBody, spareSources bool
}

func (b *batch) lookAt(ctx context.Context, w ledger.Watch) outcome {
	c := &recheck{batch: b, Watch: w}
	if err := c.restore(ctx); err != nil {
		return outcome{err: err}
	}
	if w.Document.IsRecords() {
		return c.lookAtRecords(ctx)
	}
	c.spareReads()
	if c.spareBody && !c.changesUnseen() {
		return c.note(ledger.Look{Verdict: receipt.Accepted, Reading: w.Last.Reading, BodyPassed: true})
	}
	result, err := c.judge(ctx)
	if err != nil {
		return outcome{err: err}
	}
	return c.conclude(result)
}

// restore makes the request that judges the watch again. It lacks the texts, which most looks do not need.
func (c *recheck) restore(ctx context.Context) (err error) {
	if c.conditions, err = c.ledger.Conditions(ctx, c.Watch); err != nil {
		return err
	}
	c.request, err = c.conditions.Request(c.Document, c.verifier)
	c.request.Session = &c.session
	return err
}

// restoreTexts adds to the request the accepted text, and the draft, which says what part of that was delivered.
func (c *recheck) restoreTexts(ctx context.Context) error {
	texts, err := c.ledger.Texts(ctx, c.Watch)
	c.request.Draft = texts.Draft
	c.request.Accepted = &evidence.Snapshot{Document: texts.Content, Revision: c.Reading.Revision}
	return err
}

// spareReads works out from the metadata which reads can be left out. Where there is no metadata, the body is always read.
func (c *recheck) spareReads() {
	last, meta := c.Last.Reading, c.metas[c.Document.Ref().Key()]
	isAsItWas := meta.Value.Modified.Equal(last.Modified) && meta.Value.Title == last.Title
	isEdited, isUnedited := meta.Known() && !isAsItWas, meta.Known() && isAsItWas && !last.Modified.IsZero()
	c.spareBody = isUnedited && c.Last.BodyPassed && c.isFresh(last)
	c.spareSources = c.cites() && !isEdited && !last.Cited.IsZero() && !c.isAged(last.Cited)
}

// timeLeft is never zero, which a request would take for the default.
func (b *batch) timeLeft() time.Duration { return max(time.Until(b.deadline), time.Nanosecond) }

func (b *batch) isAged(at time.Time) bool { return time.Since(at) > b.MaxAge }

// isFresh reports whether a reading still stands for the body, as long as the metadata stays the same.
func (b *batch) isFresh(r ledger.Reading) bool {
	if r.Embeds {
		return false
	}
	citationsHold := r.Cited.IsZero() || !b.isAged(r.Cited)
	return r.At.Sub(r.Modified) > settleTime && !b.isAged(r.At) && citationsHold
}

func (c *recheck) cites() bool {
	hasRules := func(want criteria.Document) bool { return want.Citations != nil }
	return slices.ContainsFunc(c.request.Criteria.Documents, hasRules) && c.request.Runs("citations")
}

// changesUnseen reports whether the criteria ask about something that can change without an edit.
func (c *recheck) changesUnseen() bool {
	return slices.ContainsFunc(c.request.Criteria.Documents, func(want criteria.Document) bool {
		return len(want.Readers) > 0 || want.Exposure != nil || want.Owner != "" || want.Under != nil
	})
}

// contentOf returns the content of a result's only document.
func contentOf(result verify.Result) evidence.Fact[evidence.Snapshot] {
	return result.Outcome.Documents[0].Read.Content
}

// judge verifies with what can be spared left out, and again if the result shows that it could not be.
func (c *recheck) judge(ctx context.Context) (result verify.Result, err error) {
	if err := c.restoreTexts(ctx); err != nil {
		return result, err
	}
	request := c.request
	if c.spareBody {
		request.Unchanged = request.Accepted
	}
	for {
		request.Skip, request.Timeout = c.skipped(), c.timeLeft()
		if result, err = c.verifier.Verify(ctx, request); err != nil {
			return result, err
		}
		content := contentOf(result)
		// The accepted text may have stood in for a later one that is as good, but a receipt must describe the real one.
		describesOldText := c.spareBody && !c.Last.Reading.Same(c.Reading) && result.Receipt.Verdict != receipt.Accepted
		hasNewText := !c.spareBody && content.Known() && ledger.ReadingOf(result, 0).Digest != c.Last.Reading.Digest
		switch {
		case describesOldText:
			c.spareBody, request.Unchanged = false, nil
		case hasNewText && c.spareSources:
			c.spareSources, request.Unchanged = false, &content.Value
		default:
			isEdited := ledger.ReadingOf(result, 0).Digest != c.Reading.Digest
			return c.applyConfirmations(request, result, isEdited)
		}
	}
}

func (c *recheck) skipped() []string {
	skipped := slices.Clone(c.conditions.Skip)
	if c.spareSources {
		skipped = append(skipped, "citations")
	}
	if c.sparesAccess() {
		skipped = append(skipped, "access")
	}
	return skipped
}

// sparesAccess reports whether the sharing goes unread. With no named reader it is read only with the body, to spare the quota.
func (c *recheck) sparesAccess() bool {
	hasReaders := func(want criteria.Document) bool { return len(want.Readers) > 0 }
	return c.spareBody && !slices.ContainsFunc(c.request.Criteria.Documents, hasReaders)
}

// applyConfirmations lets a person's yes at acceptance stand, for as long as it answers the same question:
// the check has no more findings than it had, none of them is a passing fault, and no text that it judges was edited.
func (c *recheck) applyConfirmations(request verify.Request, result verify.Result, isEdited bool) (verify.Result, error) {
	request.Confirmed, request.By = map[string]bool{}, c.conditions.By
	isPassing := func(f *checks.Finding) bool { return f.Next.Action == receipt.Wait }
	for _, check := range result.Outcome.Results {
		wasAnswered := check.Status == receipt.Unknown && len(check.Findings) <= c.conditions.Confirmed[check.ID]
		isNewQuestion := slices.ContainsFunc(check.Findings, isPassing) || isEdited && check.JudgesText
		if wasAnswered && !isNewQuestion {
			request.Confirmed[check.ID] = true
		}
	}
	if len(request.Confirmed) == 0 {
		return result, nil
	}
	return c.verifier.JudgeAgain(request, result)
}
