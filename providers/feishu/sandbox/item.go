package sandbox

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// itemKind is a kind of item, as the drive endpoints spell it.
type itemKind string

const (
	docx   itemKind = "docx"
	folder itemKind = "folder"
	space  itemKind = "space"
	base   itemKind = "bitable"
)

// item is anything that access is given to: a document, a base, a folder or a wiki space.
//
// Items form trees. The root of one is a space, or a folder or document in its owner's own drive.
// A document in a space's tree is a wiki page, and has a second token for that.
// A deleted item stays, since Feishu answers differently for one that never existed.
type item struct {
	kind      itemKind
	id, title string
	// page is a wiki page's token, and empty for anything else.
	page    string
	parent  *item
	deleted bool

	// owner is nil for a space, and for a document that belongs to nobody in the tenant.
	owner    *party
	grants   []grant
	settings settings
	// locked stops it from inheriting access from what it is under.
	locked bool
	// groups holds a space's groups of members.
	groups map[partyKind]*party

	created, modified time.Time
	// editor made the latest revision.
	editor *party
	// revisions holds the page block of every revision of a document. Revision 1 is at index 0.
	revisions []*blocks.Block
	// listing is the last one made, so that paging does not walk the tree once per page.
	listing []blocks.Entry

	// A base has these.
	tables   []*table
	advanced bool
}

// newItem returns an item that is not yet in the tenant, with the tenant's settings for its kind.
func (s *Server) newItem(kind itemKind, id, title string) *item {
	now := time.Now()
	it := &item{kind: kind, id: id, title: title, settings: defaultSettings(), created: now, modified: now}
	if kind == docx {
		it.settings[linkSharing] = cmp.Or(s.tenant.LinkSharing, closed)
	}
	return it
}

// itemOfType returns the item that a token names, if it is of the type that the caller claims: docx, bitable, folder or wiki.
func (s *Server) itemOfType(token, claimed string) *item {
	it := s.items.byID[token]
	if it == nil || it.kind == space {
		return nil
	}
	actual := string(it.kind)
	if token == it.page {
		actual = "wiki"
	}
	if claimed != actual {
		return nil
	}
	return it
}

func (it *item) url() string {
	switch {
	case it.kind == folder:
		return blocks.Site + "/drive/folder/" + it.id
	case it.kind == space:
		return blocks.Site + "/wiki/settings/" + it.id
	case it.page != "":
		return blocks.Site + "/wiki/" + it.page
	case it.kind == base:
		return blocks.Site + "/base/" + it.id
	}
	return blocks.Site + "/docx/" + it.id
}

func (it *item) root() *item {
	for it.parent != nil {
		it = it.parent
	}
	return it
}

// childrenOf returns what is directly under parent or, if that is nil, in the owner's own drive.
func (s *Server) childrenOf(parent *item, owner *party) []*item {
	return filter(s.items.all, func(it *item) bool {
		if it.deleted || it.parent != parent {
			return false
		}
		return parent != nil || it.owner == owner
	})
}

// delete deletes an item. What is in a folder goes with it.
func (s *Server) delete(it *item) {
	it.deleted = true
	if it.kind == folder {
		for _, child := range s.childrenOf(it, nil) {
			s.delete(child)
		}
	}
}

func (it *item) latest() *blocks.Block { return it.revisions[len(it.revisions)-1] }

// list returns the blocks of one of the document's revisions.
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

// idRelation tells a client which id its block was given.
type idRelation struct {
	Temporary string `json:"temporary_block_id"`
	ID        string `json:"block_id"`
}

// assignIDs gives new blocks their ids, and a new board its token. It returns which temporary ids were replaced.
func (s *Server) assignIDs(roots []*blocks.Block) []idRelation {
	var relations []idRelation
	for _, entry := range blocks.List("", roots...) {
		id := s.ids.next(Token)
		if entry.ID != "" {
			relations = append(relations, idRelation{Temporary: entry.ID, ID: id})
		}
		entry.ID = id
		if entry.Type == blocks.Board {
			entry.SetToken(s.ids.from(Token, "board in "+id))
		}
	}
	return relations
}
