package evidence

import "errors"

// Fact is the outcome of one read. It keeps "cannot see" apart from "is not there".
//
// A fact is in one of four states:
//
//   - [Present]: the thing was read whole, and Value holds it.
//   - [Absent]: the service said that the thing does not exist.
//   - [Unreadable]: the read failed, and Problem says why. Nothing follows about the thing.
//   - The zero value: nobody asked for it. Nothing follows either.
//
// A check may pass or fail on the first two. On the others it is unknown.
type Fact[T any] struct {
	State State `json:"state,omitempty"`
	// Value is whole when the fact is present. An unreadable list may hold the part that was seen.
	Value   T        `json:"value,omitzero"`
	Problem *Problem `json:"problem,omitempty"`
}

// State says what a read found.
type State string

// The states of a fact that was asked for.
const (
	Present    State = "present"
	Absent     State = "absent"
	Unreadable State = "unreadable"
)

// Of turns the result of a read into a fact. An error that is no [Problem] is an [Unexpected] one.
func Of[T any](value T, err error) Fact[T] {
	if err == nil {
		return Fact[T]{State: Present, Value: value}
	}
	problem, ok := errors.AsType[*Problem](err)
	if !ok {
		problem = &Problem{Cause: Unexpected, Detail: err.Error()}
	}
	if problem.Cause == NotFound {
		return Fact[T]{State: Absent, Problem: problem}
	}
	return Fact[T]{State: Unreadable, Value: value, Problem: problem}
}

// Failed returns the fact of a read that gave nothing.
func Failed[T any](err error) Fact[T] {
	var none T
	return Of(none, err)
}

// CauseOf returns the cause of a failed read, and "" for no error.
func CauseOf(err error) Cause {
	if err == nil {
		return ""
	}
	return Of(0, err).Problem.Cause
}

// Known reports whether the fact is present.
func (f Fact[T]) Known() bool { return f.State == Present }

// Asked reports whether a read was made, whatever came of it.
func (f Fact[T]) Asked() bool { return f.State != "" }

// Settled reports whether the read showed either the thing or that there is none.
func (f Fact[T]) Settled() bool { return f.State == Present || f.State == Absent }

// Why returns the reason that the fact is not present.
func (f Fact[T]) Why() *Problem {
	if f.Problem == nil {
		return &Problem{Cause: NotRead}
	}
	return f.Problem
}

// Convert returns a fact in the same state, whose value is made from the given one's.
func Convert[From, To any](fact Fact[From], to func(From) To) Fact[To] {
	return Fact[To]{State: fact.State, Value: to(fact.Value), Problem: fact.Problem}
}
