package sandbox

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

const (
	maxRevisionsBack = 1000
	sheetID          = "Sb1x2y" // of the one sheet in every spreadsheet
)

var blockPaging = paging{key: "items", size: 500, maxSize: 500, badToken: errDocPageToken}

// openDocument returns the document in the path, if the caller may do so much with it.
func (s *Server) openDocument(c *call, need level) (*item, *refusal) {
	id := c.path("id")
	switch it := s.items.byID[id]; {
	case len(id) != tokenLength:
		return nil, errValidation
	case it == nil || it.kind != docx || it.id != id: // a wiki token is not a document id
		return nil, errDocNotFound
	case it.deleted:
		return nil, errDocDeleted
	case s.access(c.caller, it) < need:
		return nil, errDocDenied
	default:
		return it, nil
	}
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

// pinnedListing returns the blocks of the revision that the call asks for. Only editors see old ones.
func (s *Server) pinnedListing(c *call) ([]blocks.Entry, *refusal) {
	it, refused := s.openDocument(c, view)
	if refused != nil {
		return nil, refused
	}
	latest := len(it.revisions)
	switch revision, ok := c.number("document_revision_id", -1); {
	case revision == -1 || revision == latest:
		return it.list(it.latest()), nil
	case !ok || revision < 1 || revision > latest:
		return nil, errDocParam
	case s.access(c.caller, it) < edit:
		return nil, errDocDenied
	case latest-revision > maxRevisionsBack:
		return nil, errDocTooOld
	default:
		return it.list(it.revisions[revision-1]), nil
	}
}

func asIs(entry blocks.Entry) blocks.Entry { return entry }

func (s *Server) listBlocks(c *call) (object, *refusal) {
	listing, refused := s.pinnedListing(c)
	if refused != nil {
		return nil, refused
	}
	return page(s, c, blockPaging, listing, asIs)
}

func (c *call) block(listing []blocks.Entry) (blocks.Entry, *refusal) {
	id := c.path("block")
	at := slices.IndexFunc(listing, func(entry blocks.Entry) bool { return entry.ID == id })
	if at < 0 {
		return blocks.Entry{}, errDocNotFound
	}
	return listing[at], nil
}

func (s *Server) listChildren(c *call) (object, *refusal) {
	listing, refused := s.pinnedListing(c)
	if refused != nil {
		return nil, refused
	}
	parent, refused := c.block(listing)
	if refused != nil {
		return nil, refused
	}
	if c.query.Get("with_descendants") == "true" {
		return page(s, c, blockPaging, blocks.List(parent.Parent, parent.Block), asIs)
	}
	return page(s, c, blockPaging, parent.Children, under(parent.ID))
}

func under(parent string) func(*blocks.Block) blocks.Entry {
	return func(block *blocks.Block) blocks.Entry { return blocks.Entry{Block: block, Parent: parent} }
}

// sheetValues answers with the whole sheet, whatever cells the range names.
func (s *Server) sheetValues(c *call) (object, *refusal) {
	sheet, ok := s.sheets[c.path("id")]
	switch id, _, _ := strings.Cut(c.path("range"), "!"); {
	case !ok || id != sheetID:
		return nil, errSheetNotFound
	case sheet.Hidden:
		return nil, errSheetDenied
	}
	values := object{"majorDimension": "ROWS", "range": c.path("range"), "revision": 1, "values": sheet.Sheet}
	return object{"revision": 1, "spreadsheetToken": c.path("id"), "valueRange": values}, nil
}
