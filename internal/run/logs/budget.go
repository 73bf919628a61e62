package logs

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// What a record keeps, so that its size does not follow the log's.
const (
	maxValue = input.MiB // one call's arguments, or its result
	// Once valueBudget is spent only short values are kept, until shortBudget is spent too.
	valueBudget   = 16 * input.MiB
	shortValue    = 256
	shortBudget   = valueBudget + 8*input.MiB
	contentBudget = 24 * input.MiB
	linkBudget    = 16 * input.MiB
	maxUserLinks  = 10_000
	maxHeld       = 24 * input.MiB // the arguments of calls that await a result

	// After fullRecord calls, only those that change something or use a new tool are kept.
	fullRecord = 250_000
	maxCalls   = 260_000
)

// budget is what a record has spent.
type budget struct {
	values, contents, links, tasks int
	// further counts the further effects of calls.
	further int
	// overflowed are the tools that were used after the record was full.
	overflowed map[string]bool
}

// appendCall grows a long list once and for all: pages that are never used cost nothing, and a second copy would.
func appendCall(calls []run.Call, call run.Call) []run.Call {
	const long = 16_000
	switch size := len(calls); {
	case size < cap(calls):
	case size < long:
		calls = slices.Grow(calls, max(16, min(3*size, long-size)))
	default:
		calls = append(make([]run.Call, 0, max(maxCalls, size+1)), calls...)
	}
	return append(calls, call)
}

// store puts a described call and its further effects in their place.
func (r *recorder) store(place *openCall, calls []run.Call, args, result string) {
	first := &calls[0]
	if place.index == overflow {
		if r.overflowed[first.Tool] && !slices.ContainsFunc(calls, run.Call.Changes) {
			r.lacksCalls = true
			return
		}
		if r.overflowed == nil {
			r.overflowed = map[string]bool{}
		}
		r.overflowed[first.Tool], place.index = true, len(r.record.Calls)
		r.record.Calls = appendCall(r.record.Calls, run.Call{})
	}
	first.Args, first.ArgsCut = r.keepValue(args, first.ArgsCut)
	first.Result, first.ResultCut = r.keepValue(result, first.ResultCut)
	first.ArgLinks, first.ResultLinks = r.keepLinks(first.ArgLinks), r.keepLinks(first.ResultLinks)
	for i := range calls {
		calls[i].At = place.at
		if size := len(calls[i].Content); r.contents+size <= contentBudget {
			r.contents += size
		} else {
			calls[i].Content, calls[i].Lossy = "", true
		}
	}
	r.record.Calls[place.index] = *first
	if r.further += len(calls) - 1 - len(r.inner[place.index]); len(calls) > 1 {
		r.inner[place.index] = calls[1:]
	} else {
		delete(r.inner, place.index)
	}
	if len(r.record.Calls)+r.further > maxCalls {
		r.err = &input.Error{Cause: fmt.Sprintf("the log holds more than the limit of %d calls", maxCalls), Remedy: "narrow it with --since"}
	}
}

func (b *budget) keepValue(value string, wasCut bool) (kept json.RawMessage, cut bool) {
	limit := valueBudget
	if len(value) <= shortValue {
		limit = shortBudget
	}
	switch {
	case value == "", value == "null":
		return nil, wasCut
	case len(value) > maxValue, b.values+len(value) > limit:
		return nil, true
	}
	b.values += len(value)
	return json.RawMessage(value), wasCut
}

func (r *recorder) keepLinks(links []string) []string {
	const overhead = 32
	size := 0
	for _, address := range links {
		size += len(address) + overhead
	}
	if r.links+size > linkBudget {
		r.lacksCalls = true // so nothing can be concluded from a link's absence
		return nil
	}
	r.links += size
	return links
}
