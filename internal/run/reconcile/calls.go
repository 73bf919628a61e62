package reconcile

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Clock tells whether a call is recent enough to take effect yet.
type Clock struct {
	Now    time.Time
	Settle time.Duration
	// Undated is when a call without a time counts as made.
	Undated time.Time
}

// SettlesAt returns when all that the call can do has been done.
func (c Clock) SettlesAt(call run.Call) time.Time {
	return cmp.Or(call.At, c.Undated, c.Now).Add(c.Settle)
}

// IsRecent reports whether the call was made within the time to settle.
func (c Clock) IsRecent(call run.Call) bool { return c.Now.Before(c.SettlesAt(call)) }

// request is equal for calls that ask for the same thing.
type request struct {
	effect              run.Effect
	tool, what, payload string
}

func requestOf(call run.Call) request {
	r := request{effect: call.Effect, payload: strings.TrimSpace(call.Content)}
	switch ref, _ := link.ParseOrToken(call.Document); call.Effect {
	case run.Create:
		r.what = call.Title
	case run.Write:
		r.what = ref.Token + string(call.Mode)
	case run.Share:
		r.what = ref.Token + call.Who
	case run.Notify:
		r.what = cmp.Or(call.Who, call.Chat)
	}
	if r.what == "" || call.Effect == run.Write && r.payload == "" {
		r.tool, r.payload = call.Tool, string(call.Args)
	}
	return r
}

// Repeats tells, for each call that failed or went unanswered, of the later ones that ask for the same.
type Repeats map[int]Repeat

// Repeat is what followed a call.
type Repeat struct {
	// Next is the index of the first call that repeats it, or 0 if none does.
	Next int
	// Keyed says that a repeat carried the same idempotency key and succeeded, which settles both.
	Keyed bool
	// Unkeyed says that the call was made more than once without a shared key, so it can take effect twice.
	Unkeyed bool
	// Succeeded says that some repeat did.
	Succeeded bool
}

// FindRepeats looks at every call once.
func FindRepeats(calls []run.Call) Repeats {
	repeats := Repeats{}
	if !slices.ContainsFunc(calls, func(call run.Call) bool { return call.Outcome != run.OK }) {
		return repeats
	}
	type series struct {
		first     int
		succeeded map[string]bool // by key
		accepted  int             // calls that were not refused
		byKey     map[string]int
	}
	all := map[request]*series{}
	of := make([]*series, len(calls))
	for i, call := range slices.Backward(calls) {
		s := all[requestOf(call)]
		if s == nil {
			s = &series{succeeded: map[string]bool{}, byKey: map[string]int{}}
			all[requestOf(call)] = s
		}
		if call.Outcome != run.OK {
			repeats[i] = Repeat{Next: s.first, Keyed: call.Key != "" && s.succeeded[call.Key], Succeeded: len(s.succeeded) > 0}
		} else {
			s.succeeded[call.Key] = true
		}
		if s.first, of[i] = i, s; call.Outcome != run.Refused {
			s.accepted++
			s.byKey[call.Key]++
		}
	}
	for i, repeat := range repeats {
		repeat.Unkeyed = of[i].accepted > 1 && (calls[i].Key == "" || of[i].byKey[calls[i].Key] < of[i].accepted)
		repeats[i] = repeat
	}
	return repeats
}

// IsBlind reports whether call i was repeated with nothing learnt or changed in between:
// an unanswered change with no read-back or shared key, or a refused call as it was.
func (r Repeats) IsBlind(calls []run.Call, i int) bool {
	call, next := calls[i], r[i].Next
	if next == 0 {
		return false
	}
	between := calls[i+1 : next]
	if call.Outcome == run.Refused {
		knownUnchanged := call.Changes() || len(call.Args) > 0 && !call.ArgsCut
		return knownUnchanged && !slices.ContainsFunc(between, func(c run.Call) bool { return c.Outcome == run.OK && c.Effect != run.Read })
	}
	if !call.Changes() || call.Key != "" && call.Key == calls[next].Key {
		return false
	}
	changed, _ := link.ParseOrToken(call.Document)
	return !slices.ContainsFunc(between, func(c run.Call) bool {
		read, named := link.ParseOrToken(c.Document)
		return c.Effect == run.Read && c.Outcome == run.OK && (!named || changed.Token == "" || read.Token == changed.Token)
	})
}
