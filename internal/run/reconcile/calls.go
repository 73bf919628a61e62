package reconcile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// request is equal for calls that ask for the same thing.
type request struct {
	effect              run.Effect
	tool, what, payload string
}

func requestOf(call run.Call, parse evidence.Parser) request {
	r := request{effect: call.Effect, payload: strings.TrimSpace(call.Content)}
	switch call.Effect {
	case run.Create:
		r.what = call.Title + call.Parent
	case run.Write:
		r.what = parse.ID(call.Document) + string(call.Mode)
		if call.Edit != nil {
			r.what += fmt.Sprint(*call.Edit)
		}
	case run.Share:
		r.what = parse.ID(call.Document) + call.Who
	case run.Notify:
		r.what = addressOf(call) + call.File
	}
	isKnownByItsFields := r.what != "" && (call.Effect != run.Write || r.payload != "")
	if !isKnownByItsFields {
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
	// Succeeded says that some repeat did.
	Succeeded bool
	// Keyed says that a repeat carried the same idempotency key and succeeded, which settles both.
	Keyed bool
	// Unkeyed says that the call was made more than once without a shared key, so it can take effect twice.
	Unkeyed bool
}

// series is the calls that ask for the same thing, as far as a walk from the end has met them.
type series struct {
	earliest int
	// succeeded holds the keys of those that did. A call without a key has the empty one.
	succeeded map[string]bool
	// accepted counts those that were not refused, and acceptedByKey counts them by key.
	accepted      int
	acceptedByKey map[string]int
}

func (s *series) add(i int, call run.Call) {
	s.earliest = i
	if call.Outcome == run.OK {
		s.succeeded[call.Key] = true
	}
	if call.Outcome != run.Refused {
		s.accepted++
		s.acceptedByKey[call.Key]++
	}
}

// FindRepeats looks at every call once.
func FindRepeats(calls []run.Call, parse evidence.Parser) Repeats {
	repeats := Repeats{}
	if !slices.ContainsFunc(calls, func(call run.Call) bool { return call.Outcome != run.OK }) {
		return repeats
	}
	byRequest, byCall := map[request]*series{}, make([]*series, len(calls))
	for i, call := range slices.Backward(calls) {
		asked := requestOf(call, parse)
		if byRequest[asked] == nil {
			byRequest[asked] = &series{succeeded: map[string]bool{}, acceptedByKey: map[string]int{}}
		}
		later := byRequest[asked]
		if call.Outcome != run.OK {
			repeats[i] = Repeat{Next: later.earliest, Succeeded: len(later.succeeded) > 0, Keyed: call.Key != "" && later.succeeded[call.Key]}
		}
		later.add(i, call)
		byCall[i] = later
	}
	for i, repeat := range repeats {
		all, key := byCall[i], calls[i].Key
		allShareKey := key != "" && all.acceptedByKey[key] == all.accepted
		repeat.Unkeyed = all.accepted > 1 && !allShareKey
		repeats[i] = repeat
	}
	return repeats
}

// IsBlind reports whether call i was repeated with nothing learnt or changed in between:
// an unanswered change with no read-back or shared key, or a refused call as it was.
func (r Repeats) IsBlind(calls []run.Call, i int, parse evidence.Parser) bool {
	call, next := calls[i], r[i].Next
	if next == 0 {
		return false
	}
	repeat, between := calls[next], calls[i+1:next]
	if call.Outcome == run.Refused {
		return isUnchanged(call, repeat) && !slices.ContainsFunc(between, mayMendRefusal)
	}
	sharesKey := call.Key != "" && call.Key == repeat.Key
	if !call.Changes() || sharesKey {
		return false
	}
	changed := parse.ID(call.Document)
	return !slices.ContainsFunc(between, func(c run.Call) bool {
		read := parse.ID(c.Document)
		mayReadIt := read == "" || changed == "" || read == changed
		return c.Effect == run.Read && c.Outcome == run.OK && mayReadIt
	})
}

// isUnchanged reports whether a repeat is known to have had the arguments of the call before it.
func isUnchanged(call, repeat run.Call) bool {
	if len(call.Args) > 0 && !call.ArgsCut {
		return bytes.Equal(call.Args, repeat.Args)
	}
	return call.Changes()
}

func mayMendRefusal(call run.Call) bool { return call.Outcome == run.OK && call.Effect != run.Read }
