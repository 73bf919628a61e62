package reconcile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Match says whether a successful call did what a failed one set out to do.
type Match int

// The matches, from the worst to the best.
const (
	Different Match = iota
	// Perhaps is for a call that may be the retry, and may be another piece of work.
	Perhaps
	Same
)

// Remedy is what the later successful calls make of one that failed or went unanswered.
type Remedy struct {
	// Match is the best among them. It decides for a call that is known to have had no effect.
	Match Match
	// Settled says that it no longer matters whether the call had an effect: a repeat succeeded, and the two cannot add up.
	Settled bool
}

// mostCandidates bounds the later calls that are compared with each failed one.
const mostCandidates = 20

// Remedies returns the remedy of each action that failed or went unanswered, by its index.
func (c *Chats) Remedies(repeats Repeats) map[int]Remedy {
	if len(repeats) == 0 {
		return nil
	}
	f := newRemedyFinder(c, repeats)
	remedies, successes := map[int]Remedy{}, map[request][]int{}
	for i, call := range slices.Backward(f.calls) {
		if !call.Changes() {
			continue
		}
		object := f.objectOf(call)
		later := successes[object]
		if call.Outcome == run.OK {
			successes[object] = append(later, i)
			continue
		}
		nearest := slices.Clone(later[max(len(later)-mostCandidates, 0):])
		slices.Reverse(nearest)
		remedies[i] = f.remedyOf(i, nearest)
	}
	return remedies
}

// remedyFinder compares failed calls with later ones.
type remedyFinder struct {
	*Chats
	calls   []run.Call
	repeats Repeats
	// reached holds the addresses to which a send succeeded, and reachedWith holds them by the text that was sent.
	reached     map[string]bool
	reachedWith map[string]map[string]bool
}

func newRemedyFinder(c *Chats, repeats Repeats) *remedyFinder {
	f := &remedyFinder{Chats: c, calls: c.task.Calls(), repeats: repeats, reached: map[string]bool{}}
	f.reachedWith = map[string]map[string]bool{}
	for _, call := range f.calls {
		if call.Effect != run.Notify || call.Outcome != run.OK {
			continue
		}
		said := call.Content + call.File
		if f.reachedWith[said] == nil {
			f.reachedWith[said] = map[string]bool{}
		}
		f.reached[addressOf(call)], f.reachedWith[said][addressOf(call)] = true, true
	}
	return f
}

// objectOf is equal for calls that have the same effect on the same object or, where no object is known, come from the same tool.
func (f *remedyFinder) objectOf(call run.Call) request {
	object := request{effect: call.Effect, payload: strings.ToLower(call.Who)}
	switch {
	case call.Effect == run.Notify || call.WritesDocument():
		return request{effect: call.Effect} // these are told apart by their texts
	case sendsRows(call):
		return request{effect: call.Effect, what: "rows"} // and these by their values
	case call.Document != "" || call.Message != "":
		object.what = cmp.Or(f.e.Parse.ID(call.Document), call.Document) + call.Message + string(call.Mode)
	default:
		// A retry may mend the spelling of an id, as from "w123" to "#W123".
		object.tool, object.what = commandOf(call), strings.ToLower(document.Letters(call.Object))
	}
	return object
}

// commandOf returns a tool's name, or the first two words of a command, such as "git push".
func commandOf(call run.Call) string {
	words := strings.Fields(call.Name())
	return strings.Join(words[:min(len(words), 2)], " ")
}

// matchOfChange tells a retry from the same command with other words. A retry may say more or less: "git push origin x" for "git push".
func matchOfChange(failed, success run.Call) Match {
	a, b := failed.Name()+" ", success.Name()+" "
	hasObject := failed.Document != "" || failed.Message != ""
	return sameIf(hasObject || strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// remedyOf holds call i against later successes with the same effect and object.
func (f *remedyFinder) remedyOf(i int, later []int) Remedy {
	failed := f.calls[i]
	switch {
	case f.repeats[i].Keyed:
		return Remedy{Match: Same, Settled: true}
	case failed.Effect == run.Notify:
		return Remedy{Match: f.matchOfSends(i, later)}
	case sendsRows(failed):
		return f.remedyOfRows(failed, later)
	}
	var remedy Remedy
	for _, j := range later {
		success := f.calls[j]
		match := matchOfChange(failed, success)
		if failed.WritesDocument() {
			match = matchOfWrite(failed, success)
		}
		isRepeat := match == Same && (failed.Deletes() || haveSameValues(failed, success))
		remedy.Match, remedy.Settled = max(remedy.Match, match), remedy.Settled || failed.Repeatable && isRepeat
	}
	return remedy
}

// haveSameValues reports whether two calls were given the same arguments.
func haveSameValues(a, b run.Call) bool {
	if a.Values != "" || b.Values != "" {
		return a.Values == b.Values
	}
	return bytes.Equal(a.Args, b.Args) && !a.ArgsCut && !b.ArgsCut
}

func holdsText(call run.Call) bool { return call.Content != "" && !call.Lossy }

// matchOfWrite tells a retry from a sibling, which is made from the same template under another title.
func matchOfWrite(failed, success run.Call) Match {
	if !holdsText(failed) || !holdsText(success) {
		return sameIf(failed.Title == success.Title)
	}
	hasOtherTitle := failed.Title != "" && success.Title != "" && !isShortenedOrExtended(failed.Title, success.Title)
	switch {
	case !hasOtherTitle:
		return sameIf(CarriesSameText(failed, success))
	case isShortenedOrExtended(failed.Content, success.Content):
		return Perhaps
	}
	return Different
}

func sameIf(isSame bool) Match {
	if isSame {
		return Same
	}
	return Different
}
