package checks

import (
	"strconv"

	"github.com/tidwall/gjson"
)

// argDifference is an argument that is not as expected.
type argDifference struct {
	// path leads to it, as in flights.0.date.
	path string
	// expected and observed are JSON. observed is empty if the call lacks the argument.
	expected, observed string
}

// compareArgs returns the places where a value differs from the one that is wanted.
// Objects match by the keys that are wanted, and lists item by item.
func compareArgs(path string, want, got gjson.Result) []argDifference {
	switch {
	case want.IsObject() && got.IsObject():
		return compareKeys(path+".", want, got)
	case want.IsArray() && got.IsArray() && len(want.Array()) == len(got.Array()):
		return compareItems(path+".", want.Array(), got.Array())
	case got.Exists() && isEqual(want, got):
		return nil
	}
	return []argDifference{{path: path, expected: want.Raw, observed: got.Raw}}
}

func compareKeys(prefix string, want, got gjson.Result) (differences []argDifference) {
	given := got.Map()
	for key, value := range want.ForEach {
		differences = append(differences, compareArgs(prefix+key.Str, value, given[key.Str])...)
	}
	return differences
}

func compareItems(prefix string, want, got []gjson.Result) (differences []argDifference) {
	for i := range want {
		differences = append(differences, compareArgs(prefix+strconv.Itoa(i), want[i], got[i])...)
	}
	return differences
}

// pairOff gives as many entries as possible a call of their own, and returns the entry of each call that was taken.
// candidates lists for each entry the calls that meet it.
//
// Taking the first free call would not do: an entry that any call meets could take the only one that meets another.
// So an entry may take a call from an earlier one, if that one can move to another call.
func pairOff(candidates [][]int) (entryOf map[int]int) {
	entryOf = map[int]int{}
	var place func(entry int, tried map[int]bool) bool
	place = func(entry int, tried map[int]bool) bool {
		for _, call := range candidates[entry] {
			if _, isTaken := entryOf[call]; !isTaken {
				entryOf[call] = entry
				return true
			}
		}
		for _, call := range candidates[entry] {
			if tried[call] {
				continue
			}
			tried[call] = true
			if place(entryOf[call], tried) {
				entryOf[call] = entry
				return true
			}
		}
		return false
	}
	for entry := range candidates {
		place(entry, map[int]bool{})
	}
	return entryOf
}
