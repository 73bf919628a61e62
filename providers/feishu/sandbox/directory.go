package sandbox

import (
	"fmt"
	"slices"
	"strings"
)

// directory finds things by their unique ids or by their names.
type directory[T any] struct {
	holds  string // what is in it, for messages
	all    []*T
	byID   map[string]*T
	byName map[string][]*T
}

func newDirectory[T any](holds string) directory[T] {
	return directory[T]{holds: holds, byID: map[string]*T{}, byName: map[string][]*T{}}
}

func (d *directory[T]) add(entry *T, name string, ids ...string) error {
	for _, id := range ids {
		if d.byID[id] != nil {
			return fmt.Errorf("%q is used twice; give each %s its own", id, d.holds)
		}
	}
	d.insert(entry, name, ids...)
	return nil
}

// insert adds an entry whose ids are known to be new.
func (d *directory[T]) insert(entry *T, name string, ids ...string) {
	for _, id := range ids {
		if id != "" {
			d.byID[id] = entry
		}
	}
	d.all = append(d.all, entry)
	name = strings.ToLower(name)
	d.byName[name] = append(d.byName[name], entry)
}

// rename files an entry under another name.
func (d *directory[T]) rename(entry *T, from, to string) {
	from, to = strings.ToLower(from), strings.ToLower(to)
	d.byName[from] = slices.DeleteFunc(d.byName[from], func(other *T) bool { return other == entry })
	d.byName[to] = append(d.byName[to], entry)
}

// count returns how many entries have the name.
func (d *directory[T]) count(name string) int { return len(d.byName[strings.ToLower(name)]) }

func (d *directory[T]) find(ref string) (*T, error) {
	lower := strings.ToLower(ref) // as emails and names are kept
	switch named := d.byName[lower]; {
	case d.byID[ref] != nil:
		return d.byID[ref], nil
	case d.byID[lower] != nil:
		return d.byID[lower], nil
	case ref == "" || len(named) == 0:
		return nil, fmt.Errorf("no %s is called %q; check the spelling, and list it before what refers to it", d.holds, ref)
	case len(named) > 1:
		return nil, fmt.Errorf("more than one %s is called %q; refer to it by id", d.holds, ref)
	default:
		return named[0], nil
	}
}
