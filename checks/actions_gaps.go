package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var gapNames = map[run.GapKind]phrase.Phrase{
	run.BrokenOff:    phrase.Of("the log breaks off in a call"),
	run.TornLine:     phrase.Of("the log has a line that cannot be read"),
	run.OrphanResult: phrase.Of("the log has a result without its call"),
	run.PackedRow:    phrase.Of("the log has a row that cannot be unpacked"),
	run.HiddenCalls:  phrase.Of("the log has a wrapper that hides its calls"),
}

// mayLackActions reports whether the log cannot show that every action is known, and that matters.
// A log that is incomplete by its nature matters only where the log is all that says what the task was.
func (t *task) mayLackActions() bool { return t.hasGap() || !t.Run.Complete && !t.IsTold() }

func (a *account) reportGaps() {
	for _, gap := range a.Run.Gaps {
		message := phrase.Of("%s, so not every action is known", gapNames[gap.Kind])
		finding := a.r.unknown("log_gap", message).then(receipt.FixSetup, giveWholeLog)
		if gap.Kind == run.BrokenOff {
			finding.Status = receipt.NotRun
		}
		if gap.Line > 0 {
			finding.at(phrase.Of("line %d", gap.Line))
		}
	}
	if !a.hasGap() && a.mayLackActions() {
		a.r.unknown("log_gap", phrase.Of("%s, so not every action is known", logMayLackCalls)).
			then(receipt.FixSetup, phrase.Of("Verify with a log that holds every call, or give a link or criteria that say what the task was."))
	}
}
