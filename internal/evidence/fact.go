package evidence

import (
	"errors"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Fact is the outcome of one read. The zero value was never asked for.
type Fact[T any] struct {
	State State `json:"state,omitempty"`
	// Value is whole when the fact is present. An unreadable list may hold the part that was seen.
	Value   T        `json:"value,omitzero"`
	Problem *Problem `json:"problem,omitempty"`
}

// State says what a read found.
type State string

// "Cannot see" is kept apart from "is not there".
const (
	Present    State = "present"
	Absent     State = "absent"
	Unreadable State = "unreadable"
)

// Of turns the result of a read into a fact.
func Of[T any](value T, err error) Fact[T] {
	if err == nil {
		return Fact[T]{State: Present, Value: value}
	}
	problem, ok := errors.AsType[*Problem](err)
	if !ok {
		problem = &Problem{Cause: Outage, Detail: err.Error()}
	}
	if problem.Cause == NotFound {
		return Fact[T]{State: Absent, Problem: problem}
	}
	return Fact[T]{State: Unreadable, Value: value, Problem: problem}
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

// Why returns the reason that the fact is not present.
func (f Fact[T]) Why() *Problem {
	if f.Problem == nil {
		return &Problem{Cause: NotRead}
	}
	return f.Problem
}

// Problem is why a read gave nothing. Providers return it as their error.
type Problem struct {
	Cause Cause `json:"cause"`
	// Detail is the service's own word, such as a code and a log id.
	Detail string `json:"detail,omitempty"`
	// Scopes lists, for NoScope, the scopes of which any one would do.
	Scopes []string `json:"scopes,omitempty"`
}

// Cause is a kind of problem.
type Cause string

// The causes.
const (
	NotFound     Cause = "not_found"
	Denied       Cause = "denied"
	Refused      Cause = "refused"
	NoScope      Cause = "no_scope"
	Credentials  Cause = "credentials"
	Setup        Cause = "setup"
	Quota        Cause = "quota"
	Throttled    Cause = "throttled"
	Outage       Cause = "outage"
	Timeout      Cause = "timeout"
	Changing     Cause = "changing"
	Inconsistent Cause = "inconsistent"
	TooLarge     Cause = "too_large"
	Unsupported  Cause = "unsupported"
	Private      Cause = "private_address"
	Ambiguous    Cause = "ambiguous"
	Unlisted     Cause = "unlisted"
	NotRead      Cause = "not_read"
)

var causes = map[Cause]phrase.Phrase{
	NotFound:     phrase.Of("it was not found"),
	Denied:       phrase.Of("access was denied"),
	Refused:      phrase.Of("the service refused the request"),
	Credentials:  phrase.Of("the credentials were refused"),
	Setup:        phrase.Of("the service does not accept the settings"),
	Quota:        phrase.Of("the app's monthly quota is used up"),
	Throttled:    phrase.Of("the service kept throttling"),
	Outage:       phrase.Of("the service failed"),
	Timeout:      phrase.Of("no answer came in time"),
	Changing:     phrase.Of("it kept changing while it was read"),
	Inconsistent: phrase.Of("the service's answers do not fit together"),
	TooLarge:     phrase.Of("it is past a size limit"),
	Unsupported:  phrase.Of("it is of a kind that cannot be read"),
	Private:      phrase.Of("its address is private, and --allow-host does not name it"),
	Ambiguous:    phrase.Of("several have that name"),
	Unlisted:     phrase.Of("the app can see no such person or chat"),
	NotRead:      phrase.Of("it was not read"),
}

// detailLength is how much of a problem's detail is shown.
const detailLength = 160

// Phrase says what went wrong, as a clause.
func (p *Problem) Phrase() phrase.Phrase {
	switch {
	case p.Cause == NoScope:
		return phrase.Of("the app lacks the scope %s", strings.Join(p.Scopes, " | "))
	case p.Detail != "":
		return phrase.Of("%s (%s)", causes[p.Cause], phrase.Excerpt(p.Detail, detailLength))
	}
	return causes[p.Cause]
}

func (p *Problem) Error() string { return p.Phrase().String() }

// Passing reports whether time alone could cure the problem.
func (p *Problem) Passing() bool {
	switch p.Cause {
	case Throttled, Outage, Timeout, Changing, Inconsistent:
		return true
	}
	return false
}
