package sandbox

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

const (
	latestRevision   = -1
	maxRevisionsBack = 1000
	// sheetID is the id of the one sheet in every spreadsheet.
	sheetID = "Sb1x2y"
)

var blockPaging = paging{key: "items", size: 500, maxSize: 500, badToken: errDocPageToken}

// openDocument returns the document in the path, if the caller may do so much with it. A wiki token names none.
func (s *Server) openDocument(c *call, need level) (*item, *refusal) {
	id := c.path("id")
	if len(id) != tokenLength {
		return nil, errValidation
	}
	it := s.itemOfType(id, string(docx))
	switch {
	case it == nil:
		return nil, errDocNotFound
	case it.deleted:
		return nil, errDocDeleted
	case s.access(c.caller, it) < need:
		return nil, errDocDenied
	}
	return it, nil
}

func (it *item) summary() object {
	return object{"document": object{"document_id": it.id, "revision_id": len(it.revisions), "title": it.title}}
}

func (s *Server) getDocument(c *call) (object, *refusal) {
	it, refused := s.openDocument(c, view)
	if refused != nil {
		return nil, refused
	}
	return it.summary(), nil
}

func (s *Server) rawContent(c *call) (object, *refusal) {
	it, refused := s.openDocument(c, view)
	if refused != nil {
		return nil, refused
	}
	nameOf := func(id string) string {
		if person := s.partyByID(id, user); person != nil {
			return person.name
		}
		return ""
	}
	return object{"content": it.latest().PlainText(nameOf)}, nil
}

// openRevision returns the blocks of the revision that the call asks for. Only editors see an earlier one.
func (s *Server) openRevision(c *call) ([]blocks.Entry, *refusal) {
	it, refused := s.openDocument(c, view)
	if refused != nil {
		return nil, refused
	}
	latest := len(it.revisions)
	revision, ok := c.number("document_revision_id", latestRevision)
	if revision == latestRevision {
		revision = latest
	}
	switch {
	case !ok || revision < 1 || revision > latest:
		return nil, errDocParam
	case revision < latest && s.access(c.caller, it) < edit:
		return nil, errDocDenied
	case latest-revision > maxRevisionsBack:
		return nil, errDocTooOld
	}
	return it.list(it.revisions[revision-1]), nil
}

// openBlock returns the block in the path, at the revision that the call asks for.
func (s *Server) openBlock(c *call) (blocks.Entry, *refusal) {
	listing, refused := s.openRevision(c)
	if refused != nil {
		return blocks.Entry{}, refused
	}
	entry, found := findBlock(listing, c.path("block"))
	if !found {
		return blocks.Entry{}, errDocNotFound
	}
	return entry, nil
}

func findBlock(listing []blocks.Entry, id string) (blocks.Entry, bool) {
	at := slices.IndexFunc(listing, func(entry blocks.Entry) bool { return entry.ID == id })
	if at < 0 {
		return blocks.Entry{}, false
	}
	return listing[at], true
}

func (s *Server) listBlocks(c *call) (object, *refusal) {
	listing, refused := s.openRevision(c)
	if refused != nil {
		return nil, refused
	}
	return page(s, c, blockPaging, listing, asIs)
}

func (s *Server) getBlock(c *call) (object, *refusal) {
	entry, refused := s.openBlock(c)
	if refused != nil {
		return nil, refused
	}
	return object{"block": entry}, nil
}

func (s *Server) listChildren(c *call) (object, *refusal) {
	parent, refused := s.openBlock(c)
	if refused != nil {
		return nil, refused
	}
	if c.query.Get("with_descendants") == "true" {
		return page(s, c, blockPaging, blocks.List(parent.Parent, parent.Block), asIs)
	}
	return page(s, c, blockPaging, parent.Children, under(parent.ID))
}

func asIs(entry blocks.Entry) blocks.Entry { return entry }

// under returns a function that lists a block as a child of the parent.
func under(parent string) func(*blocks.Block) blocks.Entry {
	return func(block *blocks.Block) blocks.Entry { return blocks.Entry{Block: block, Parent: parent} }
}

// sheetValues answers with the whole sheet, whatever cells the range names.
func (s *Server) sheetValues(c *call) (object, *refusal) {
	sheet, ok := s.sheets[c.path("id")]
	namedSheet, _, _ := strings.Cut(c.path("range"), "!")
	if !ok || namedSheet != sheetID {
		return nil, errSheetNotFound
	}
	if sheet.Hidden {
		return nil, errSheetDenied
	}
	values := object{"majorDimension": "ROWS", "range": c.path("range"), "revision": 1, "values": sheet.Sheet}
	return object{"revision": 1, "spreadsheetToken": c.path("id"), "valueRange": values}, nil
}
