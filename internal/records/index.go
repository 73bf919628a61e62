package records

import (
	"iter"
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Cell is a value that a field should hold.
type Cell struct {
	Field Field
	Value Value
}

// Holds says whether a row holds all the cells.
func (c Comparer) Holds(row Row, cells []Cell) Answer {
	answer := Same
	for _, cell := range cells {
		if answer = min(answer, c.Compare(cell.Value, row.Values[cell.Field.Name], cell.Field)); answer == Different {
			break
		}
	}
	return answer
}

// Index finds rows by their values, so that looking for many rows does not take their number times the table's.
type Index struct {
	rows     []Row
	comparer Comparer
	taken    []bool
	// byField holds, for each field that was searched, the positions of the rows under each of their keys.
	byField map[string]map[string][]int
}

// NewIndex returns an index of rows. A field is indexed when it is first searched.
func NewIndex(rows []Row, comparer Comparer) *Index {
	return &Index{rows: rows, comparer: comparer, taken: make([]bool, len(rows)), byField: map[string]map[string][]int{}}
}

// Take leaves the row at a position out of later searches.
func (x *Index) Take(at int) { x.taken[at] = true }

// Find yields the position of each row that is not taken and that holds the cells, or may. It yields each once.
func (x *Index) Find(cells []Cell) iter.Seq2[int, Answer] {
	return func(yield func(int, Answer) bool) {
		seen := map[int]bool{}
		for _, list := range x.fewestCandidates(cells) {
			for _, at := range list {
				if x.taken[at] || seen[at] {
					continue
				}
				answer := x.comparer.Holds(x.rows[at], cells)
				if answer == Different {
					continue
				}
				seen[at] = true
				if !yield(at, answer) {
					return
				}
			}
		}
	}
}

// TakeOne takes a row that holds the cells, and returns its position. If there is none, it says whether one may.
func (x *Index) TakeOne(cells []Cell) (int, Answer) {
	best := Different
	for at, answer := range x.Find(cells) {
		if answer == Same {
			x.Take(at)
			return at, Same
		}
		best = answer
	}
	return -1, best
}

// The keys that no text can be. Every row stands under the first. A value that might equal anything stands under the second.
const (
	everyRow = "\x00every"
	anyValue = "\x00any"
)

// fewestCandidates returns lists of positions, among which is every row that may hold the cells.
func (x *Index) fewestCandidates(cells []Cell) [][]int {
	fewest, count := x.lists("", []string{everyRow})
	for _, cell := range cells {
		isTelling := !cell.Value.IsEmpty() && cell.Value.Kind != List && cell.Field.Type != Bool
		if !isTelling || count <= 1 {
			continue
		}
		if lists, length := x.lists(cell.Field.Name, x.wantedKeys(cell.Value)); length < count {
			fewest, count = lists, length
		}
	}
	return fewest
}

// lists returns the positions under some keys, and how many they are. It drops the taken ones that a list starts with.
func (x *Index) lists(field string, keys []string) (lists [][]int, length int) {
	byKey := x.indexOf(field)
	for _, key := range keys {
		list := byKey[key]
		for len(list) > 0 && x.taken[list[0]] {
			list = list[1:]
			byKey[key] = list
		}
		lists, length = append(lists, list), length+len(list)
	}
	return lists, length
}

func (x *Index) indexOf(field string) map[string][]int {
	if x.byField[field] != nil {
		return x.byField[field]
	}
	byKey := map[string][]int{}
	for at, row := range x.rows {
		for _, key := range append(storedKeys(row.Values[field]), everyRow) {
			if list := byKey[key]; len(list) == 0 || list[len(list)-1] != at {
				byKey[key] = append(list, at)
			}
		}
	}
	x.byField[field] = byKey
	return byKey
}

// storedKeys and [Index.wantedKeys] share a key whenever two values are not [Different].
func storedKeys(v Value) (keys []string) {
	if v.IsEmpty() {
		return nil
	}
	for _, item := range v.Items {
		keys = append(keys, storedKeys(item)...)
	}
	for _, name := range v.Also {
		keys = append(keys, document.Fold(name))
	}
	if v.Kind == Unread || v.Kind == Person {
		keys = append(keys, anyValue)
	}
	if stored, ok := readMoment(v); ok {
		keys = append(keys, dayKeys(stored, 0)...)
	}
	return append(keys, plainKeys(v)...)
}

func (x *Index) wantedKeys(v Value) []string {
	keys := append(plainKeys(v), anyValue)
	if parts := splitList(v); len(parts) > 1 {
		keys = append(keys, x.wantedKeys(parts[0])...)
	}
	if wanted, ok := readWantedMoment(v); ok {
		const daysApart = 2 // at most, between a date and an instant that some zone shows as that date
		keys = append(keys, dayKeys(wanted, daysApart)...)
	}
	return keys
}

func plainKeys(v Value) []string {
	keys := []string{document.Fold(v.Text)}
	if amount, ok := readNumber(v); ok && amount.digits != keys[0] {
		keys = append(keys, amount.digits)
	}
	if isTrue, ok := readBool(v); ok {
		keys = append(keys, strconv.FormatBool(isTrue))
	}
	return keys
}

func dayKeys(m moment, daysAround int) (keys []string) {
	for _, reading := range m.readings() {
		for days := -daysAround; days <= daysAround; days++ {
			keys = append(keys, "\x00"+reading.at.UTC().AddDate(0, 0, days).Format(time.DateOnly))
		}
	}
	return keys
}
