package reverify

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// conclude turns the result for a document into a look.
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
	return c.withAlerts(look, result)
}

// withAlerts completes a look with what the result holds against the watch.
func (c *recheck) withAlerts(look ledger.Look, result verify.Result) outcome {
	if look.Verdict == receipt.Accepted {
		return c.note(look)
	}
	standing := alertsAfter(result, c.Last.Alerts, c.verifier.Printer.Secrets)
	look.Findings, look.Summary = standing.digest(), result.Receipt.Summary
	o := c.note(look)
	o.look.Since = standing.since()
	o.alerts, o.drift = standing, c.describe(result, standing)
	return o
}

// note dates a look, and says whether the next would go differently without it. Any other leaves the ledger as it is.
func (c *recheck) note(look ledger.Look) outcome {
	last := c.Last
	look.Since, look.Command = last.Since, ledger.ByReverify
	// If a verification has had the last word, it must not keep it.
	hasChanged := differs(look, last) || differs(look, c.Latest)
	if hasChanged {
		look.Since = time.Now().UTC().Truncate(time.Second)
	}
	// A reading spares later reads only where there is metadata to hold it against, or there are sources.
	readingSpares := c.metas[c.Document.Ref().Key()].Asked() || c.cites()
	isNews := hasChanged || look.BodyPassed != last.BodyPassed || readingSpares && c.saysMore(look.Reading, last.Reading)
	return outcome{look: look, isNews: isNews}
}

// saysMore reports whether a reading tells something that the one before it did not.
func (b *batch) saysMore(now, before ledger.Reading) bool {
	isOtherVersion := !now.Same(before) || !now.Modified.Equal(before.Modified)
	return isOtherVersion || now.Cited.IsZero() != before.Cited.IsZero() || b.isFresh(now) && !b.isFresh(before)
}

func differs(a, b ledger.Look) bool { return a.Verdict != b.Verdict || a.Findings != b.Findings }
