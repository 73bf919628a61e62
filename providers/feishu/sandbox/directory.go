package sandbox

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/big"
	"strings"
)

const tokenLength = 27

// Token returns a well-formed id for a document, folder or wiki page: the same for the same seed.
func Token(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	// The digit tells a wiki token from a word in a link.
	return "Sbx0" + new(big.Int).SetBytes(sum[:]).Text(62)[1:tokenLength-3]
}

// hexID returns an id in the style of people's, chats' and messages'.
func hexID(prefix, seed string) string {
	sum := sha256.Sum256([]byte(prefix + seed))
	return prefix + hex.EncodeToString(sum[:16])
}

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
	for _, id := range ids {
		if id != "" {
			d.byID[id] = entry
		}
	}
	d.all = append(d.all, entry)
	name = strings.ToLower(name)
	d.byName[name] = append(d.byName[name], entry)
	return nil
}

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
