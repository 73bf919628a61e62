package records

import (
	"iter"
	"slices"
	"strings"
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
		answer = min(answer, c.Compare(cell.Value, cell.Field.ValueIn(row), cell.Field))
		if answer == Different {
			break
		}
	}
	return answer
}

// Index finds rows by their values, so that looking for many rows does not take their number times the table's.
//
// A search narrows the rows down one cell at a time, until few are left. Each step is remembered for later searches.
// So it is fast even where no single field tells the rows apart.
type Index struct {
	rows     []Row
	comparer Comparer
	taken    []bool
	all      *group
}

// group is the rows that are left after some steps of a search.
type group struct {
	// positions are in ascending order.
	positions []int
	// byField holds, for each field that was searched, the positions of the rows under each of their keys.
	byField map[string]map[string][]int
	// narrower holds the large groups that a further step has led to.
	narrower map[step]*group
}

// step is one cell of a search, in a form that can be a map's key.
type step struct {
	field Field
	value string
}

// fewRows is how many rows are compared one by one, rather than narrowed down further.
const fewRows = 8

// NewIndex returns an index of rows. The work is done as searches call for it.
func NewIndex(rows []Row, comparer Comparer) *Index {
	all := &group{positions: make([]int, len(rows))}
	for at := range rows {
		all.positions[at] = at
	}
	return &Index{rows: rows, comparer: comparer, taken: make([]bool, len(rows)), all: all}
}

// Take leaves the row at a position out of later searches.
func (x *Index) Take(at int) { x.taken[at] = true }

// Find yields, in order, the position of each row that is not taken and that holds the cells, or may.
func (x *Index) Find(cells []Cell) iter.Seq2[int, Answer] {
	return func(yield func(int, Answer) bool) {
		for _, at := range x.candidates(cells) {
			if x.taken[at] {
				continue
			}
			answer := x.comparer.Holds(x.rows[at], cells)
			if answer != Different && !yield(at, answer) {
				return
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

// candidates returns positions among which is every row that may hold the cells.
func (x *Index) candidates(cells []Cell) []int {
	left := x.all
	for _, cell := range peopleLast(cells) {
		if len(left.positions) <= fewRows {
			break
		}
		left = x.narrow(left, cell)
	}
	// Rows that are alike are taken in order, and would be passed over again and again.
	for len(left.positions) > 0 && x.taken[left.positions[0]] {
		left.positions = left.positions[1:]
	}
	return left.positions
}

// peopleLast puts off the cells that no key can find, since a person may be known by a name that the table does not show.
func peopleLast(cells []Cell) []Cell {
	isPerson := func(cell Cell) bool { return cell.Field.Type == Person }
	isOther := func(cell Cell) bool { return !isPerson(cell) }
	if !slices.ContainsFunc(cells, isPerson) {
		return cells
	}
	return append(slices.DeleteFunc(slices.Clone(cells), isPerson), slices.DeleteFunc(slices.Clone(cells), isOther)...)
}

// narrow returns a group's rows without most of those that differ from a cell.
func (x *Index) narrow(g *group, cell Cell) *group {
	next := step{field: cell.Field, value: spelling(cell.Value)}
	if known := g.narrower[next]; known != nil {
		return known
	}
	positions := x.sharingKey(g, cell)
	if len(positions) <= fewRows {
		return &group{positions: positions}
	}
	differs := func(at int) bool { return x.comparer.Holds(x.rows[at], []Cell{cell}) == Different }
	if g.narrower == nil {
		g.narrower = map[step]*group{}
	}
	g.narrower[next] = &group{positions: slices.Clone(slices.DeleteFunc(positions, differs))}
	return g.narrower[next]
}

// spelling is equal only for values that are written alike.
func spelling(v Value) string {
	parts := []string{string(v.Kind), v.String()}
	for _, item := range v.Items {
		parts = append(parts, spelling(item))
	}
	return strings.Join(parts, "\x00")
}

// sharingKey returns a new list of those of a group's rows whose value shares a key with the cell's.
func (x *Index) sharingKey(g *group, cell Cell) (positions []int) {
	// An empty cell has no key, and may be what is wanted.
	if cell.Value.IsEmpty() || cell.Value.Kind == Unread || cell.Field.Type == Bool {
		return slices.Clone(g.positions)
	}
	byKey := x.keysIn(g, cell.Field)
	for _, key := range x.comparer.wantedKeys(cell.Value) {
		positions = append(positions, byKey[key]...)
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}

func (x *Index) keysIn(g *group, field Field) map[string][]int {
	if known := g.byField[field.Name]; known != nil {
		return known
	}
	byKey := map[string][]int{}
	for _, at := range g.positions {
		for _, key := range x.comparer.storedKeys(field.ValueIn(x.rows[at])) {
			byKey[key] = append(byKey[key], at)
		}
	}
	if g.byField == nil {
		g.byField = map[string]map[string][]int{}
	}
	g.byField[field.Name] = byKey
	return byKey
}
