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

// outcome is what came of looking at one document.
type outcome struct {
	look ledger.Look
	// isNews says that the look is worth recording.
	isNews bool
	drift  *Drift
	err    error
}

// recheck is the check of one watched document.
type recheck struct {
	*batch
	ledger.Watch
	conditions ledger.Conditions
	texts      ledger.Texts
	request    verify.Request
	// spareBody and spareSources say which reads were left out, since nothing suggests that they would differ.
	spareBody, spareSources bool
}

func (b *batch) lookAt(ctx context.Context, w ledger.Watch) outcome {
	c := &recheck{batch: b, Watch: w}
	if err := c.plan(ctx); err != nil {
		return outcome{err: err}
	}
	if c.spareBody && !c.changesUnseen() {
		return c.note(ledger.Look{Verdict: receipt.Accepted, Reading: w.Last.Reading, BodyPassed: true})
	}
	result, err := c.judge(ctx)
	if err != nil {
		return outcome{err: err}
	}
	return c.conclude(result)
}

// plan restores the request, and works out from the metadata which reads can be spared.
func (c *recheck) plan(ctx context.Context) (err error) {
	if c.conditions, err = c.ledger.Conditions(ctx, c.Watch); err != nil {
		return err
	}
	if c.request, err = c.conditions.Request(c.Document, c.verifier); err != nil {
		return err
	}
	c.request.Session = &c.session

	last, meta := c.Last.Reading, c.metas[c.Document.Ref().Key()]
	isAsItWas := meta.Value.Modified.Equal(last.Modified) && meta.Value.Title == last.Title
	isEdited, isUnedited := meta.Known() && !isAsItWas, meta.Known() && isAsItWas && !last.Modified.IsZero()
	c.spareBody = isUnedited && c.Last.BodyPassed && c.isFresh(last)
	c.spareSources = c.cites() && !isEdited && !last.Cited.IsZero() && !c.isAged(last.Cited)
	return nil
}

func (b *batch) isAged(at time.Time) bool { return time.Since(at) > b.MaxAge }

// isFresh reports whether a reading still stands for the body, as long as the metadata stays the same.
func (b *batch) isFresh(r ledger.Reading) bool {
	citationsHold := r.Cited.IsZero() || !b.isAged(r.Cited)
	return r.At.Sub(r.Modified) > settleTime && !b.isAged(r.At) && citationsHold
}

// wanted returns what the criteria ask of the document.
func (c *recheck) wanted() *criteria.Document { return &c.request.Criteria.Documents[0] }

func (c *recheck) cites() bool { return c.wanted().Citations != nil && c.request.Runs("citations") }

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
	if c.texts, err = c.ledger.Texts(ctx, c.Watch); err != nil {
		return result, err
	}
	request := c.request
	request.Draft = c.texts.Draft
	if c.spareBody {
		request.Unchanged = &evidence.Snapshot{Document: c.texts.Content, Revision: c.Reading.Revision}
	}
	for {
		request.Skip, request.Timeout = c.skipped(), max(time.Until(c.deadline), time.Nanosecond)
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
			return c.applyConfirmations(request, result)
		}
	}
}

func (c *recheck) skipped() []string {
	if c.spareSources {
		return slices.Concat(c.conditions.Skip, []string{"citations"})
	}
	return c.conditions.Skip
}

// applyConfirmations lets a person's yes at acceptance stand, for as long as it answers the same question:
// the check has no more findings than it had, none of them is a passing fault, and no text that it judges was edited.
func (c *recheck) applyConfirmations(request verify.Request, result verify.Result) (verify.Result, error) {
	request.Confirmed, request.By = map[string]bool{}, c.conditions.By
	isEdited := ledger.ReadingOf(result, 0).Digest != c.Reading.Digest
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

func (c *recheck) conclude(result verify.Result) outcome {
	verdict := result.Receipt.Verdict
	look := ledger.Look{Verdict: verdict, Reading: c.Last.Reading}
	if contentOf(result).Known() && !c.spareBody {
		look.Reading, look.BodyPassed = ledger.ReadingOf(result, 0), verdict == receipt.Accepted
		if c.spareSources {
			look.Reading.Cited = c.Last.Reading.Cited
		}
	} else {
		// An outage says nothing about a body, and must not cost a read of every one when it ends.
		look.BodyPassed = c.Last.BodyPassed && (verdict == receipt.Accepted || verdict == receipt.Undetermined)
	}
	if verdict == receipt.Accepted {
		return c.note(look)
	}
	look.Findings, look.Summary = digestFindings(result.Outcome, c.verifier.Printer.Secrets), result.Receipt.Summary
	o := c.note(look)
	o.drift = c.describe(result, o.look)
	return o
}

// note dates a look, and says whether the next would go differently without it. Any other leaves the ledger as it is.
func (c *recheck) note(look ledger.Look) outcome {
	last := c.Last
	look.Since = last.Since
	if differs(look, last) {
		look.Since = time.Now().UTC().Truncate(time.Second)
	}
	// A reading spares later reads only where there is metadata to hold it against, or there are sources.
	readingSpares := c.metas[c.Document.Ref().Key()].Asked() || c.cites()
	isNews := differs(look, last) || look.BodyPassed != last.BodyPassed || readingSpares && c.saysMore(look.Reading, last.Reading)
	return outcome{look: look, isNews: isNews}
}

// saysMore reports whether a reading tells something that the one before it did not.
func (b *batch) saysMore(now, before ledger.Reading) bool {
	isOtherVersion := !now.Same(before) || !now.Modified.Equal(before.Modified)
	return isOtherVersion || now.Cited.IsZero() != before.Cited.IsZero() || b.isFresh(now) && !b.isFresh(before)
}

func differs(a, b ledger.Look) bool { return a.Verdict != b.Verdict || a.Findings != b.Findings }
