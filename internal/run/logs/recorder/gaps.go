package recorder

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// maxGaps is how many gaps a record lists. One is enough to decide a verdict.
const maxGaps = 10

// Gap notes that the log is damaged at the current entry.
func (r *Recorder) Gap(kind run.GapKind) {
	r.afterGap = true
	gap := run.Gap{Kind: kind, Line: r.line}
	if r.InTime() {
		r.AddGap(gap)
		return
	}
	// A line that cannot be read has no time. It is in the wanted part of the log, if the next time is.
	if kind == run.TornLine || kind == run.BrokenOff || kind == run.PackedRow {
		r.undatedGap = &gap
	}
}

// AddGap notes a gap that is known to lie in the wanted part of the log.
func (r *Recorder) AddGap(gap run.Gap) {
	r.record.Complete = false
	if len(r.record.Gaps) < maxGaps && !slices.Contains(r.record.Gaps, gap) {
		r.record.Gaps = append(r.record.Gaps, gap)
	}
}

// settleUndatedGap adds or forgets a gap whose time was not known.
func (r *Recorder) settleUndatedGap(counts bool) {
	if r.undatedGap != nil && counts {
		r.AddGap(*r.undatedGap)
	}
	r.undatedGap = nil
}
