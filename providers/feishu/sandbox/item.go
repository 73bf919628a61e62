package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// itemKind is a kind of item, as the drive endpoints spell it.
type itemKind string

const (
	docx   itemKind = "docx"
	folder itemKind = "folder"
	space  itemKind = "space"
)

// item is anything that access is given to: a document, a folder or a wiki space.
type item struct {
	kind      itemKind
	id, title string
	page      string // a wiki page's token
	parent    *item
	deleted   bool

	owner                         *party
	grants                        []grant
	groups                        map[partyKind]*party // of a space
	linkSharing                   string
	locked, external, hidesGrants bool

	created, modified time.Time
	editor            *party
	// revisions holds the page block of every revision, the first at index 0.
	revisions []*blocks.Block
	// listing is the last one made, so that paging does not walk the tree once per page.
	listing []blocks.Entry
}

type level int

const (
	noAccess level = iota
	view
	edit
	manage
)

var (
	levelNames   = []string{view: "view", edit: "edit", manage: "manage"}
	permNames    = []string{view: "view", edit: "edit", manage: "full_access"}
	linkSettings = []string{"closed", "tenant_readable", "tenant_editable", "anyone_readable", "anyone_editable"}
)

type grant struct {
	to         *party
	level      level
	singlePage bool
}

func (it *item) url() string {
	switch {
	case it.kind == folder:
		return blocks.Site + "/drive/folder/" + it.id
	case it.kind == space:
		return blocks.Site + "/wiki/settings/" + it.id
	case it.page != "":
		return blocks.Site + "/wiki/" + it.page
	}
	return blocks.Site + "/docx/" + it.id
}

func (it *item) root() *item {
	for it.parent != nil {
		it = it.parent
	}
	return it
}

func (it *item) latest() *blocks.Block { return it.revisions[len(it.revisions)-1] }

func (it *item) list(page *blocks.Block) []blocks.Entry {
	if len(it.listing) == 0 || it.listing[0].Block != page {
		it.listing = blocks.List("", page)
	}
	return it.listing
}

// revise makes the page the document's latest revision. The text of the page block is the title.
func (s *Server) revise(it *item, by *party, page *blocks.Block) {
	it.revisions = append(it.revisions, page)
	it.modified = time.Now()
	it.editor = by
	s.items.rename(it, it.title, page.String())
	it.title = page.String()
}

// delete deletes an item. What is in a folder goes with it.
func (s *Server) delete(it *item) {
	it.deleted = true
	if it.kind == folder {
		for _, child := range s.within(it, nil) {
			s.delete(child)
		}
	}
}

func (it *item) revoke(from *party) {
	it.grants = slices.DeleteFunc(it.grants, func(g grant) bool { return g.to == from })
}

func (it *item) grant(g grant) {
	it.revoke(g.to)
	it.grants = append(it.grants, g)
}

// inherited returns the grants that come from the folders and pages above.
func (it *item) inherited() []grant {
	var grants []grant
	for ; !it.locked && it.parent != nil && it.parent.kind != space; it = it.parent {
		if it.parent.kind == folder {
			grants = append(grants, grant{to: it.parent.owner, level: manage})
		}
		grants = append(grants, slices.DeleteFunc(slices.Clone(it.parent.grants), func(g grant) bool { return g.singlePage })...)
	}
	return grants
}

// access returns the most that any route lets who do.
func (s *Server) access(who *party, it *item) level {
	if who == it.owner {
		return manage
	}
	best, grants := it.linkLevel(), slices.Concat(it.grants, it.inherited())
	if wiki := it.root(); wiki.kind == space {
		open := true
		for above := it; above != wiki; above = above.parent {
			open = open && !above.locked
		}
		if open {
			best = max(best, wiki.linkLevel())
		}
		for _, g := range wiki.grants {
			if open || g.level == manage {
				grants = append(grants, g)
			}
		}
	}
	for _, g := range grants {
		if s.covers(g.to, who) {
			best = max(best, g.level)
		}
	}
	return best
}

// linkLevel is what the link gives a member of the tenant.
func (it *item) linkLevel() level {
	switch {
	case strings.HasSuffix(it.linkSharing, "_editable"):
		return edit
	case strings.HasSuffix(it.linkSharing, "_readable"):
		return view
	}
	return noAccess
}

func (it *item) setLinkSharing(setting string) error {
	if !slices.Contains(linkSettings, setting) {
		return fmt.Errorf("link sharing cannot be %q; use one of %v", setting, linkSettings)
	}
	it.linkSharing = setting
	return nil
}

func (s *Server) addGrants(it *item, grants ...Grant) error {
	for _, g := range grants {
		to, err := s.grantee(it, g)
		if err != nil {
			return err
		}
		can := level(slices.Index(levelNames, cmp.Or(g.Can, "view")))
		if can < view {
			return fmt.Errorf("access cannot be %q; use one of %v", g.Can, levelNames[view:])
		}
		it.grant(grant{to, can, g.SinglePage})
	}
	return nil
}

// within returns what is directly under parent, or in the owner's root if that is nil.
func (s *Server) within(parent *item, owner *party) []*item {
	return filter(s.items.all, func(it *item) bool {
		return it.parent == parent && !it.deleted && (parent != nil || it.owner == owner)
	})
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(entry T) bool { return !keep(entry) })
}
