package sandbox

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// directory finds things by their ids, which are unique, or by their names, which need not be. Names are found in any letter case.
type directory[T any] struct {
	// holds says what is in it, for error messages.
	holds phrase.Phrase
	// all is in the order of adding.
	all    []*T
	byID   map[string]*T
	byName map[string][]*T
}

func newDirectory[T any](holds phrase.Phrase) directory[T] {
	return directory[T]{holds: holds, byID: map[string]*T{}, byName: map[string][]*T{}}
}

// add adds an entry under its name and all of its ids. Empty ids are passed over.
func (d *directory[T]) add(entry *T, name string, ids ...string) error {
	for _, id := range ids {
		if d.byID[id] != nil {
			return phrase.Errorf("%q is used twice; give each %s its own", id, d.holds)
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

// withID returns the entry with that id, or nil. An email address, which is kept in lower case, is found in any.
func (d *directory[T]) withID(id string) *T {
	return cmp.Or(d.byID[id], d.byID[strings.ToLower(id)])
}

// find returns the entry with that id or, failing that, the only one with that name.
func (d *directory[T]) find(ref string) (*T, error) {
	if entry := d.withID(ref); entry != nil {
		return entry, nil
	}
	named := d.byName[strings.ToLower(ref)]
	if ref == "" || len(named) == 0 {
		return nil, phrase.Errorf("no %s is called %q; check the spelling, and list it before what refers to it", d.holds, ref)
	}
	if len(named) > 1 {
		return nil, phrase.Errorf("more than one %s is called %q; refer to it by id", d.holds, ref)
	}
	return named[0], nil
}
