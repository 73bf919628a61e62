// Package rows works out what a run's changes to one table add up to, and sets that beside the rows that were read back.
//
// A successful call says what a row must hold, until a later call says otherwise. A call that failed, or got no answer,
// says nothing of the kind: its rows are only looked for.
package rows

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// NoCall stands where there is no call to name.
const NoCall = -1

// Step is a call that changes the table, and what was read at the address that it named.
type Step struct {
	Index int
	run.Call
	Read evidence.Fact[evidence.Records]
}

// Input is a table as it was read back, and the run's changes to it.
type Input struct {
	// Stored holds the rows of all the steps' reads.
	Stored   evidence.Records
	Steps    []Step
	Comparer records.Comparer
	// Began is when the run started. It is zero if that is not known.
	Began time.Time
	// UnseenWriter is the last call that may have changed the table without the log saying how, or [NoCall].
	UnseenWriter int
}

// Result is how the changes came out.
type Result struct {
	Faults []Fault
	// Landings holds one for each step, by its index.
	Landings map[int]Landing
	// Made holds the stored rows that the run added, and did not delete.
	Made []records.Row
	// Confirmed counts the rows that are as the run left them.
	Confirmed int
	// IsDropped says that the run deleted the table.
	IsDropped bool
}

// Fault is one way in which one row is not as the run left it.
type Fault struct {
	Kind FaultKind
	// Call is the call that sent the row, or the value.
	Call int
	// Row is the stored row or, if there is none, the one that was sent.
	Row   records.Row
	Field records.Field
	// Want is the value that was sent.
	Want records.Value
	// Doubt says why it may be no fault at all.
	Doubt Doubt
}

// FaultKind is a type of fault.
type FaultKind int

// The kinds.
const (
	NoTable FaultKind = iota
	NoField
	Missing
	Changed
	// NotDeleted is a row that is still there or, without a row, the table.
	NotDeleted
	// Doubled is a row that the retry of an unanswered call made a second time.
	Doubled
	// Repeated is a row that one request sent twice, with success both times.
	Repeated
)

// Doubt is a reason not to be certain of a fault.
type Doubt int

// The doubts.
const (
	NoDoubt Doubt = iota
	// LaterCall says that a later call, which the log does not spell out, may have caused it.
	LaterCall
	// Incomparable says that the values are [records.Unclear].
	Incomparable
	// MayBeOlder says that the second row may have been there before the run.
	MayBeOlder
	// ValueUntold says that the log cannot tell what was sent for a field that is empty.
	ValueUntold
)

// Landing says whether the read-back shows what one call did.
type Landing struct {
	State State
	// Why is for [Unread]. It is nil if the log does not say what to look for.
	Why *evidence.Problem
}

// State is a type of landing. For a call with several rows, the latest in this list counts.
type State int

// The states.
const (
	// Needless is a failed call whose work other calls have done, or undone.
	Needless State = iota
	// Shown is a call whose effect is there, or was replaced by a later call's.
	Shown
	// Unread is a call whose rows could not be read.
	Unread
	// Absent is a failed call whose effect is not there.
	Absent
	// Doubtful and Faulty are calls that have a [Fault], with a doubt and without.
	Doubtful
	Faulty
)

// Follow sets the run's changes beside the stored rows.
func Follow(in Input) *Result {
	f := newFollower(in)
	for _, step := range in.Steps {
		f.apply(step)
	}
	f.checkTable()
	f.checkRows()
	f.lookForFailed()
	f.findRepeated()
	return f.Result
}

// follower holds the state of [Follow].
type follower struct {
	Input
	*Result
	// unclaimed finds the rows that no call is known to have added, and all finds any.
	unclaimed, all *records.Index
	finder         records.FieldFinder
	// positions holds the position of each stored row, by its id.
	positions map[string]int
	// emptyFields remembers the answers of mayBeHidden.
	emptyFields map[string]bool

	// expected holds what the successful calls say of each row, in the order of their first calls. byKey finds them.
	expected []*expectation
	byKey    map[string]*expectation
	// lastDrop is the last call that deleted the table, and lastAnyRowChange the last that may have changed any row.
	lastDrop, lastAnyRowChange int
	// lastOldRowChange is the last call that changed a row which no call is known to have added.
	lastOldRowChange int
	// gone holds the rows that were not found, and lateRows those that unanswered calls turned out to have made.
	gone     []*expectation
	lateRows []lateRows
}

func newFollower(in Input) *follower {
	f := &follower{
		Input: in, Result: &Result{Landings: map[int]Landing{}}, finder: in.Stored.FieldFinder(),
		unclaimed: records.NewIndex(in.Stored.Rows, in.Comparer), all: records.NewIndex(in.Stored.Rows, in.Comparer),
		positions: make(map[string]int, len(in.Stored.Rows)), byKey: map[string]*expectation{},
		emptyFields: map[string]bool{}, lastDrop: NoCall, lastAnyRowChange: in.UnseenWriter, lastOldRowChange: NoCall,
	}
	for at, row := range in.Stored.Rows {
		if row.ID != "" {
			f.positions[row.ID] = at
		}
	}
	return f
}

// land notes a state of a call, unless a worse one is known.
func (f *follower) land(call int, state State, why *evidence.Problem) {
	if known, isKnown := f.Landings[call]; !isKnown || state > known.State {
		f.Landings[call] = Landing{State: state, Why: why}
	}
}

func (f *follower) report(fault Fault) {
	if fault.Doubt == NoDoubt && f.lastAnyRowChange > fault.Call {
		fault.Doubt = LaterCall
	}
	f.Faults = append(f.Faults, fault)
	if fault.Doubt == NoDoubt {
		f.land(fault.Call, Faulty, nil)
	} else {
		f.land(fault.Call, Doubtful, nil)
	}
}
