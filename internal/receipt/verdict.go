package receipt

// Verdict is the answer to "is it done?".
type Verdict string

// The verdicts.
const (
	Accepted     Verdict = "accepted"
	Rejected     Verdict = "rejected"
	Error        Verdict = "error"
	Blocked      Verdict = "blocked"
	Undetermined Verdict = "unknown"
	Incomplete   Verdict = "incomplete"
)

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
