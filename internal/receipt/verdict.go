package receipt

import "slices"

// Verdict is the answer to "is it done?".
type Verdict string

// The verdicts. docs/verdicts.md says which findings give each.
const (
	// Accepted is for a task that is done.
	Accepted Verdict = "accepted"
	// Rejected is for work, or a reply, that is certainly wrong.
	Rejected Verdict = "rejected"
	// Error is for a fault in the set-up. Nothing was judged.
	Error Verdict = "error"
	// Blocked is for work that has not reached its people, or a run that waits for one.
	Blocked Verdict = "blocked"
	// Undetermined is for a task of which something could not be seen.
	Undetermined Verdict = "unknown"
	// Incomplete is for a run that stopped before it was done.
	Incomplete Verdict = "incomplete"
)

// IsKnown reports whether v is one of the verdicts.
func (v Verdict) IsKnown() bool {
	return slices.Contains([]Verdict{Accepted, Rejected, Error, Blocked, Undetermined, Incomplete}, v)
}

// ExitCode is the one definition of acceptcheck's exit codes.
func (v Verdict) ExitCode() int {
	switch v {
	case Accepted:
		return 0
	case Rejected:
		return 1
	case Blocked:
		return 3
	case Undetermined:
		return 4
	case Incomplete:
		return 5
	}
	return 2
}
