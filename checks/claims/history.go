package claims

import (
	"iter"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Result is how a call ended, once the read-back is taken into account.
type Result int

// The results.
const (
	// Succeeded was answered with success, and was not read back.
	Succeeded Result = iota
	// Shown has an effect that a read-back shows, whatever its answer was.
	Shown
	// Refused was refused.
	Refused
	// Lost was not refused, but a read-back lacks its effect.
	Lost
	// Unanswered got no answer, and no read-back settles it.
	Unanswered
)

// ResultByLog returns the result of a call that was not read back.
func ResultByLog(call run.Call) Result {
	switch {
	case call.Unanswered():
		return Unanswered
	case call.Outcome == run.Refused:
		return Refused
	}
	return Succeeded
}

// Support is what a run's calls say to a claim. Of those that apply, the first counts.
type Support int

// The degrees of support.
const (
	// ReadBack has a call whose effect a read-back shows.
	ReadBack Support = iota
	// Logged has a call that succeeded, by the log only.
	Logged
	// LocalWork is met by work on the agent's own machine.
	LocalWork
	// Awaited has a call that got no answer.
	Awaited
	// Possible has only a call of unknown effect, or one that was made for something else.
	Possible
	// Contradicted has a call that was refused, or whose effect a read-back lacks.
	Contradicted
	// Unsupported has no call at all.
	Unsupported
)

// Holds reports whether the claim is true, as far as the log goes.
func (s Support) Holds() bool { return s <= LocalWork }

// Backing is the support for a claim, and the call that gives it.
type Backing struct {
	Support Support
	// Call is the index of the call. It is -1 for [Unsupported].
	Call int
}

// History holds a run's calls, so that the time to look a claim up does not grow with their number.
type History struct {
	calls []run.Call
	// groups holds one entry for all calls with the same purpose and result, in the order of their first calls.
	groups []group
	ids    idIndex
	read   readDeeds
}

// group is calls that no claim can tell apart.
type group struct {
	outcome
	// indexes lists the calls, in order.
	indexes []int
}

// outcome is what a call set out to do, and how it ended.
type outcome struct {
	purpose
	result Result
}

// mostGroups bounds the groups. Further calls count as being of unknown effect. Real runs have a dozen or two.
const mostGroups = 256

// NewHistory indexes calls. resultOf tells how the call with an index ended.
func NewHistory(calls []run.Call, resultOf func(int) Result) *History {
	p := &purposes{scanner: scanner{vocabulary: known()}, byName: map[string]meaning{}}
	h := &History{calls: calls, ids: idIndex{calls: calls, resultOf: resultOf}, read: readDeeds{calls: calls}}
	places := map[outcome]int{}
	for i, call := range calls {
		o := outcome{purpose: p.of(call), result: resultOf(i)}
		if o.effect == run.Read {
			continue
		}
		if _, ok := places[o]; !ok && len(h.groups) >= mostGroups {
			o.purpose = purpose{}
		}
		if _, ok := places[o]; !ok {
			places[o], h.groups = len(h.groups), append(h.groups, group{outcome: o})
		}
		g := &h.groups[places[o]]
		g.indexes = append(g.indexes, i)
	}
	return h
}

// candidate is the last call of a group before a claim.
type candidate struct {
	outcome
	call int
}

// candidates yields the last call of each group among the first n calls.
func (h *History) candidates(n int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for _, g := range h.groups {
			count, _ := slices.BinarySearch(g.indexes, n)
			if count == 0 || !yield(candidate{outcome: g.outcome, call: g.indexes[count-1]}) {
				return
			}
		}
	}
}

// Back holds a claim against the first n calls.
func (h *History) Back(c Claim, n int) Backing {
	best := Backing{Support: Unsupported, Call: -1}
	failed, hasFailed := h.failedAttempt(c, n)
	namesRefusedObject := false
	if hasFailed {
		best = Backing{Support: Contradicted, Call: failed.call}
		if call := h.ids.refusedOnly(c.ids, n); call >= 0 && failed.result == Refused {
			best.Call, namesRefusedObject = call, true
		}
	}
	for each := range h.candidates(n) {
		support := each.supportFor(c)
		isRuledOut := hasFailed && !each.mayDoAnything() && (namesRefusedObject || h.rulesOut(failed, each, c))
		if support < best.Support && !isRuledOut {
			best = Backing{Support: support, Call: each.call}
		}
	}
	return best
}

// failedAttempt returns the failed action among the first n calls that is most like the claim. Of equals, it is the latest.
func (h *History) failedAttempt(c Claim, n int) (closest candidate, found bool) {
	for each := range h.candidates(n) {
		if !each.isFailedAction() || each.fit(c) != goodFit {
			continue
		}
		is, was := each.attempt(c), closest.attempt(c)
		if !found || is.outdoes(was) || !was.outdoes(is) && each.call > closest.call {
			closest, found = each, true
		}
	}
	return closest, found
}

func (o outcome) mayDoAnything() bool {
	return o.effect == "" || o.effect == run.Change && o.isForAnything()
}

func (o outcome) isFailedAction() bool {
	return (o.result == Refused || o.result == Lost) && run.Call{Effect: o.effect}.Changes()
}

// supportFor returns the support that a call gives a claim. A failed one gives none.
func (o outcome) supportFor(c Claim) Support {
	fit := o.fit(c)
	switch {
	case fit == noFit || o.result == Refused || o.result == Lost:
		return Unsupported
	case fit == looseFit:
		return Possible
	case o.result == Unanswered && o.effect == run.Local:
		return Possible
	case o.result == Unanswered:
		return Awaited
	case o.effect == run.Local:
		return LocalWork
	case o.result == Shown:
		return ReadBack
	}
	return Logged
}

// rulesOut reports whether a claim is so much more like a failed action than like another call, that it cannot mean the other.
func (h *History) rulesOut(failed, other candidate, c Claim) bool {
	attempt := failed.attempt(c)
	switch {
	case other.effect == run.Local:
		return c.Kind != Saved && !c.isLoose && attempt.topics != 0
	case other.fit(c) == looseFit:
		return true
	case h.calls[other.call].Request > h.calls[failed.call].Request && (c.deeds.isGeneral() || !attempt.deed):
		return false // the user has since asked for something else
	}
	return attempt.outdoes(other.match(c))
}

// MayBeReport reports whether a claim could be no more than a report of what the first n calls read or wrote.
func (h *History) MayBeReport(c Claim, n int) bool {
	// These describe how things stand more often than they tell of a deed: "the review has been scheduled for Monday".
	const describing = schedule | assign | shut | approve | pay
	// These leave a state that the agent may know of without any call: "the sheet is locked", "the order was placed online".
	const lasting = describing | change | remove | place | giveBack | refund
	switch {
	case c.voice == own:
		return false
	case c.voice == stated && c.deeds&^lasting == 0:
		return true
	case c.voice == stated || c.deeds&^describing == 0:
		return h.read.anything(n) || h.read.tellsOf(c.deeds, n)
	}
	return h.read.tellsOf(c.deeds, n)
}

// MayBeLocal reports whether work on the agent's own machine, among the first n calls, could be all that is claimed.
// A call of unknown effect counts, since a script can edit files too.
func (h *History) MayBeLocal(c Claim, n int) bool {
	for each := range h.candidates(n) {
		mayBeLocal := each.effect == run.Local || each.effect == ""
		if mayBeLocal && each.result != Refused && each.meetsLocally(c) {
			return true
		}
	}
	return false
}
