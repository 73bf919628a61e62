package reverify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// settleTime is how long before a read the last edit must have been for its time to tell later edits apart:
// the service counts in whole seconds, and does not say how soon it notes an edit.
const settleTime = time.Minute

// outcome is what came of looking at one document.
type outcome struct {
	look ledger.Look
	// isNews says that the look is worth recording.
	isNews bool
	drift  *Drift
	err    error
}

// visit is one look at one document.
type visit struct {
	*batch
	ledger.Watch
	terms   ledger.Terms
	texts   ledger.Texts
	request verify.Request
	// spareBody and spareSources say which reads were left out, since nothing suggests that they would differ.
	spareBody, spareSources bool
}

func (b *batch) lookAt(ctx context.Context, w ledger.Watch) (o outcome) {
	v := &visit{batch: b, Watch: w}
	if v.terms, o.err = b.ledger.Terms(ctx, w); o.err != nil {
		return o
	}
	if v.request, o.err = v.terms.Request(w.Document); o.err != nil {
		return o
	}
	last, meta := w.Last.Reading, b.metas[w.Document.ID]
	v.request.Meta, v.request.Lookups = meta, &b.lookups
	isEdited := meta.Known() && (!meta.Value.Modified.Equal(last.Modified) || meta.Value.Title != last.Title)
	v.spareBody = w.Last.Sound && meta.Known() && !last.Modified.IsZero() && !isEdited && b.isFresh(last)
	v.spareSources = v.cites() && !isEdited && !last.Cited.IsZero() && !b.isAged(last.Cited)

	if v.spareBody && !v.changesUnseen() {
		return v.note(ledger.Look{Verdict: receipt.Accepted, Reading: last, Sound: true})
	}
	if v.texts, o.err = b.ledger.Texts(ctx, w); o.err != nil {
		return o
	}
	result, err := v.judge(ctx)
	if err != nil {
		return outcome{err: err}
	}
	return v.conclude(result)
}

func (b *batch) isAged(at time.Time) bool { return time.Since(at) > b.MaxAge }

// isFresh reports whether a reading still stands for the body, as long as the metadata stays the same.
func (b *batch) isFresh(r ledger.Reading) bool {
	return r.At.Sub(r.Modified) > settleTime && !b.isAged(r.At) && (r.Cited.IsZero() || !b.isAged(r.Cited))
}

func (v *visit) cites() bool {
	return v.request.Criteria.Document.Citations != nil && v.request.Runs("citations")
}

// changesUnseen reports whether the criteria ask about something that can change without an edit.
func (v *visit) changesUnseen() bool {
	want := v.request.Criteria.Document
	return len(want.Readers) > 0 || want.Exposure != nil || want.Owner != "" || want.Under != nil
}

// judge verifies with what can be spared left out, and again if the result shows that it could not be.
func (v *visit) judge(ctx context.Context) (verify.Result, error) {
	request := v.request
	if request.Draft = v.texts.Draft; v.spareBody {
		request.Unchanged = &evidence.Snapshot{Document: v.texts.Content, Revision: v.Reading.Revision}
	}
	for {
		if request.Skip = v.request.Skip; v.spareSources {
			request.Skip = append(slices.Clip(request.Skip), "citations")
		}
		request.Timeout = max(time.Until(v.deadline), time.Nanosecond)
		result, err := v.verifier.Verify(ctx, request)
		switch {
		case err != nil:
			return result, err
		case v.spareBody && result.Receipt.Verdict != receipt.Accepted && !v.Last.Reading.Same(v.Reading):
			// The accepted text stood in for a later one that is as good, but a receipt must describe the real one.
			v.spareBody, request.Unchanged = false, nil
		case v.spareSources && !v.spareBody && result.Evidence.Document.Known() && ledger.ReadingOf(result).Digest != v.Last.Reading.Digest:
			v.spareSources, request.Unchanged = false, &result.Evidence.Document.Value
		default:
			return v.applyConfirmations(ctx, request, result)
		}
	}
}

// applyConfirmations lets a person's yes at acceptance stand, for as long as it answers the same question:
// the check has no more findings than it had, none of them is a passing fault, and no text that it judges was edited.
func (v *visit) applyConfirmations(ctx context.Context, request verify.Request, result verify.Result) (verify.Result, error) {
	request.Confirmed, request.By, request.Saved = map[string]bool{}, v.terms.By, result.Evidence
	isEdited := ledger.ReadingOf(result).Digest != v.Reading.Digest
	isPassing := func(f *checks.Finding) bool { return f.Next.Action == receipt.Wait }
	for _, check := range result.Outcome.Results {
		if check.Status == receipt.Unknown && len(check.Findings) <= v.terms.Confirmed[check.ID] &&
			!slices.ContainsFunc(check.Findings, isPassing) && (!isEdited || check.Needs&checks.TheContent == 0) {
			request.Confirmed[check.ID] = true
		}
	}
	if len(request.Confirmed) == 0 {
		return result, nil
	}
	return v.verifier.Verify(ctx, request)
}

func (v *visit) conclude(result verify.Result) outcome {
	verdict := result.Receipt.Verdict
	look := ledger.Look{Verdict: verdict, Reading: v.Last.Reading}
	if result.Evidence.Document.Known() && !v.spareBody {
		if look.Reading, look.Sound = ledger.ReadingOf(result), verdict == receipt.Accepted; v.spareSources {
			look.Reading.Cited = v.Last.Reading.Cited
		}
	} else {
		// An outage says nothing about a body, and must not cost a read of every one when it ends.
		look.Sound = v.Last.Sound && (verdict == receipt.Accepted || verdict == receipt.Undetermined)
	}
	if verdict == receipt.Accepted {
		return v.note(look)
	}
	look.Findings, look.Summary = digestFindings(result.Outcome), result.Receipt.Summary
	o := v.note(look)
	o.drift = v.describe(result, o.look)
	return o
}

// note dates a look, and says whether the next would go differently without it. Any other leaves the ledger as it is.
func (v *visit) note(look ledger.Look) outcome {
	last, was, is := v.Last, v.Last.Reading, look.Reading
	if look.Since = last.Since; differs(look, last) {
		look.Since = time.Now().UTC().Truncate(time.Second)
	}
	readingMoved := !is.Same(was) || !is.Modified.Equal(was.Modified) || is.Cited.IsZero() != was.Cited.IsZero() || v.isFresh(is) && !v.isFresh(was)
	readingSpares := v.Document.Provider == evidence.Feishu || v.cites()
	return outcome{look: look, isNews: differs(look, last) || look.Sound != last.Sound || readingMoved && readingSpares}
}

func differs(a, b ledger.Look) bool { return a.Verdict != b.Verdict || a.Findings != b.Findings }
