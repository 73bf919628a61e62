package sandbox

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// level is how much somebody may do with an item. Each level includes those before it.
type level int

const (
	noAccess level = iota
	view
	edit
	manage
)

// The names of the levels in a tenant file, and in the API.
var (
	levelNames = []string{view: "view", edit: "edit", manage: "manage"}
	permNames  = []string{view: "view", edit: "edit", manage: "full_access"}
)

// grant is access that was given on one item. A party has at most one on it.
type grant struct {
	to    *party
	level level
	// singlePage keeps a grant on a wiki page from the pages below it.
	singlePage bool
}

func (it *item) grant(g grant) {
	it.revoke(g.to)
	it.grants = append(it.grants, g)
}

func (it *item) revoke(from *party) {
	it.grants = slices.DeleteFunc(it.grants, func(g grant) bool { return g.to == from })
}

// grantedLevel returns the level of the party's own grant on the item.
func (it *item) grantedLevel(to *party) level {
	for _, g := range it.grants {
		if g.to == to {
			return g.level
		}
	}
	return noAccess
}

// addGrants makes the grants that a tenant describes.
func (s *Server) addGrants(it *item, grants ...Grant) error {
	for _, g := range grants {
		to, err := s.grantee(it, g)
		if err != nil {
			return err
		}
		can := level(slices.Index(levelNames, cmp.Or(g.Can, "view")))
		if can < view {
			return phrase.Errorf("access cannot be %q; use one of %v", g.Can, levelNames[view:])
		}
		it.grant(grant{to: to, level: can, singlePage: g.SinglePage})
	}
	return nil
}

// access returns the most that who may do with the item: as its owner, by its link, or by any grant that reaches them.
func (s *Server) access(who *party, it *item) level {
	if who == it.owner {
		return manage
	}
	best := it.settings.linkLevel()
	if it.followsSpace() {
		best = max(best, it.root().settings.linkLevel())
	}
	for _, g := range slices.Concat(it.grants, it.inherited(), it.fromSpace()) {
		if s.covers(g.to, who) {
			best = max(best, g.level)
		}
	}
	return best
}

// inherited returns the grants that come from the folders and pages above.
func (it *item) inherited() []grant {
	parent := it.parent
	if it.locked || parent == nil || parent.kind == space {
		return nil
	}
	var grants []grant
	if parent.kind == folder {
		grants = append(grants, grant{to: parent.owner, level: manage})
	}
	passedDown := filter(parent.grants, func(g grant) bool { return !g.singlePage })
	return slices.Concat(grants, passedDown, parent.inherited())
}

// fromSpace returns the grants that come from a wiki page's space. A lock keeps out all but the administrators.
func (it *item) fromSpace() []grant {
	wiki := it.root()
	if wiki.kind != space {
		return nil
	}
	if it.followsSpace() {
		return wiki.grants
	}
	return filter(wiki.grants, func(g grant) bool { return g.level == manage })
}

// followsSpace reports whether the item is in a space, with no lock on it or on a page above it.
func (it *item) followsSpace() bool {
	if it.kind == space {
		return true
	}
	return !it.locked && it.parent != nil && it.parent.followsSpace()
}

// covers reports whether a grant to p reaches who.
func (s *Server) covers(p, who *party) bool {
	if p == who {
		return true
	}
	for _, member := range p.directMembers() {
		isSubDepartment := p.kind == department && member.kind == department
		if isSubDepartment && s.hasQuirk(ShallowDepartments) {
			continue
		}
		if s.covers(member, who) {
			return true
		}
	}
	return false
}
