package plan

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// linker checks what a schema cannot: that ids are unique, that references lead somewhere, and that needs form no cycle.
// On the way it puts the ids in lower case, and the items in order.
type linker struct {
	*Plan
	// path and root are the file and its tree, in which a fault's line is found.
	path string
	root *yaml.Node
}

// fault returns an error that points to the line of the value at a path of keys and indexes.
func (l linker) fault(cause, remedy phrase.Phrase, at ...string) error {
	return &input.Error{File: l.path, Line: input.Line(l.root, at...), Cause: cause, Remedy: remedy}
}

func (l linker) link() error {
	l.Name = fold(l.Name)
	goalIDs, err := l.indexGoal()
	if err != nil {
		return err
	}
	if err := l.indexItems(); err != nil {
		return err
	}
	itemIDs := l.itemIDs()
	for i, item := range l.Items {
		needs := references{key: "needs", ids: item.Needs, known: itemIDs, kind: phrase.Of("an item")}
		if err := l.resolve(i, needs); err != nil {
			return err
		}
		covers := references{key: "covers", ids: item.Covers, known: goalIDs, kind: phrase.Of("a criterion of the goal")}
		if err := l.resolve(i, covers); err != nil {
			return err
		}
	}
	return l.sortItems()
}

func (l linker) indexGoal() (ids []string, err error) {
	for i, criterion := range l.Goal.Criteria {
		id := fold(criterion.ID)
		if slices.Contains(ids, id) {
			cause := phrase.Of("two criteria of the goal are called %q", id)
			return nil, l.fault(cause, phrase.Of("rename one"), "goal", "criteria", strconv.Itoa(i))
		}
		l.Goal.Criteria[i].ID = id
		ids = append(ids, id)
	}
	return ids, nil
}

func (l linker) indexItems() error {
	for i, item := range l.Items {
		item.ID = fold(item.ID)
		if l.byID[item.ID] != nil {
			return l.fault(phrase.Of("two items are called %q", item.ID), phrase.Of("rename one"), "items", strconv.Itoa(i))
		}
		l.byID[item.ID] = item
	}
	return nil
}

// references is one of an item's lists of ids, with those that it may hold.
type references struct {
	key        string
	ids, known []string
	// kind says what a known id names.
	kind phrase.Phrase
}

// resolve checks a list of the item at an index, and puts its ids in lower case.
func (l linker) resolve(index int, list references) error {
	for n, written := range list.ids {
		list.ids[n] = fold(written)
		if slices.Contains(list.known, list.ids[n]) {
			continue
		}
		cause := phrase.Of("%q %s %q, which is not %s", l.Items[index].ID, list.key, written, list.kind)
		remedy := phrase.Of("the nearest is %q", input.Nearest(written, list.known))
		return l.fault(cause, remedy, "items", strconv.Itoa(index), list.key, strconv.Itoa(n))
	}
	return nil
}

// sortItems puts each item after those that it needs.
func (l linker) sortItems() error {
	s := sorter{linker: l, isPlaced: map[string]bool{}}
	for _, item := range l.Items {
		if err := s.place(item, nil); err != nil {
			return err
		}
	}
	l.Items = s.sorted
	return nil
}

type sorter struct {
	linker
	sorted   []*Item
	isPlaced map[string]bool
}

// place adds an item after all that it needs. trail holds the ids of the items that are waiting for it.
func (s *sorter) place(item *Item, trail []string) error {
	if s.isPlaced[item.ID] {
		return nil
	}
	start := slices.Index(trail, item.ID)
	trail = append(trail, item.ID)
	if start >= 0 {
		cause := phrase.Of("the items form a cycle: %s", chainOfNeeds(trail[start:]))
		return s.fault(cause, phrase.Of("remove one of these needs"), "items", strconv.Itoa(slices.Index(s.Items, item)), "needs")
	}
	for _, need := range item.Needs {
		if err := s.place(s.byID[need], trail); err != nil {
			return err
		}
	}
	s.sorted = append(s.sorted, item)
	s.isPlaced[item.ID] = true
	return nil
}

// chainOfNeeds says that each item needs the next.
func chainOfNeeds(ids []string) phrase.Phrase {
	chain := phrase.Plain(ids[0])
	for _, id := range ids[1:] {
		chain = phrase.Of("%s needs %s", chain, id)
	}
	return chain
}
