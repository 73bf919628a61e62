package claims

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// idIndex knows which ids the calls name. It tells a refused change of one order from a successful change of another.
type idIndex struct {
	calls    []run.Call
	resultOf func(int) Result

	// These hold the index of the first call for each id, or for each pattern of an id. They are filled on first use.
	refused, other, patterns map[string]int
}

// refusedOnly returns a refused action among the first n calls that names one of the ids, or -1.
// It is -1 too if another call names any of them, or if the successful actions name their objects in some other way.
func (x *idIndex) refusedOnly(ids []string, n int) int {
	if len(ids) == 0 {
		return -1
	}
	if x.refused == nil {
		x.fill()
	}
	isAmong := func(first map[string]int, key string) bool {
		i, ok := first[key]
		return ok && i < n
	}
	found := -1
	for _, id := range ids {
		if isAmong(x.other, id) {
			return -1
		}
		if isAmong(x.refused, id) && isAmong(x.patterns, patternOf(id)) {
			found = x.refused[id]
		}
	}
	return found
}

func (x *idIndex) fill() {
	x.refused, x.other, x.patterns = map[string]int{}, map[string]int{}, map[string]int{}
	// Walking back leaves the first call for each.
	for i, call := range slices.Backward(x.calls) {
		switch {
		case !call.MayChange():
		case x.resultOf(i) != Refused:
			x.noteOther(i)
		case call.Changes():
			for id := range idsIn(call.Args) {
				x.refused[id] = i
			}
		}
	}
}

func (x *idIndex) noteOther(i int) {
	for id := range idsIn(x.calls[i].Args) {
		x.other[id], x.patterns[patternOf(id)] = i, i
	}
	for id := range idsIn(x.calls[i].Result) {
		x.other[id] = i
	}
}

func idsIn(data []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		isOutside := func(r rune) bool { return !isLatin(r) && r != '-' && r != '_' }
		for field := range strings.FieldsFuncSeq(string(data), isOutside) {
			if isIdentifier(field) && !yield(field) {
				return
			}
		}
	}
}

// patternOf is equal for ids of one sort, such as A-1001 and B-1002.
func patternOf(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return 'x'
		}
		return r
	}, id)
}
