package sandbox

import (
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

const maxUpdates = 200

func (s *Server) updateBlock(c *call) (object, *refusal) {
	return s.editDocument(c, func(it *item) (*blocks.Block, object, *refusal) {
		var update blocks.Update
		if c.decode(&update) != nil {
			return nil, nil, errDocParam
		}
		update.BlockID = c.path("block")
		page, updated, refused := s.applyUpdate(it, it.latest(), update)
		return page, object{"block": updated}, refused
	})
}

// updateBlocks makes all of its updates or none.
func (s *Server) updateBlocks(c *call) (object, *refusal) {
	return s.editDocument(c, func(it *item) (*blocks.Block, object, *refusal) {
		var body struct{ Requests []blocks.Update }
		if c.decode(&body) != nil || !isBatch(body.Requests) {
			return nil, nil, errDocParam
		}
		page := it.latest()
		updated := make([]blocks.Entry, len(body.Requests))
		for i, update := range body.Requests {
			var refused *refusal
			page, updated[i], refused = s.applyUpdate(it, page, update)
			if refused != nil {
				return nil, nil, refused
			}
		}
		return page, object{"blocks": updated}, nil
	})
}

// isBatch reports whether the updates may be sent together: not too many, and no two for one block.
func isBatch(updates []blocks.Update) bool {
	ids := map[string]bool{}
	for _, update := range updates {
		ids[update.BlockID] = true
	}
	return len(updates) > 0 && len(updates) <= maxUpdates && len(ids) == len(updates)
}

// applyUpdate returns the page with one update made, and the block that it changed.
func (s *Server) applyUpdate(it *item, page *blocks.Block, update blocks.Update) (*blocks.Block, blocks.Entry, *refusal) {
	entry, found := findBlock(it.list(page), update.BlockID)
	if !found {
		return nil, blocks.Entry{}, errDocNotFound
	}
	if refused := s.resolveMedia(update); refused != nil {
		return nil, blocks.Entry{}, refused
	}
	changed, err := entry.Updated(update)
	if err != nil {
		return nil, blocks.Entry{}, blockRefusal(err)
	}
	for _, child := range changed.Children {
		if child.ID == "" { // a new cell
			s.assignIDs([]*blocks.Block{child})
		}
	}
	return page.With(changed), blocks.Entry{Block: changed, Parent: entry.Parent}, nil
}

// resolveMedia checks that what an update attaches was uploaded for that very block, and fills in its name.
func (s *Server) resolveMedia(update blocks.Update) *refusal {
	media := update.Media()
	if media == nil {
		return nil
	}
	uploaded := s.uploads[media.Token]
	if uploaded == nil {
		return errDocNoResource
	}
	if uploaded.block != update.BlockID {
		return errDocRelation
	}
	media.Name = uploaded.name
	return nil
}

// drawDiagram accepts a diagram for a board. The sandbox keeps nothing of it, since no endpoint here reads a board.
func (s *Server) drawDiagram(c *call) (object, *refusal) {
	var body struct {
		Code string `json:"plant_uml_code"`
	}
	if c.decode(&body) != nil || body.Code == "" {
		return nil, errBoardParam
	}
	token := c.path("id")
	it := s.documentWith(func(block *blocks.Block) bool { return block.Type == blocks.Board && block.Token() == token })
	if it == nil {
		return nil, errBoardNotFound
	}
	if s.access(c.caller, it) < edit {
		return nil, errBoardDenied
	}
	return object{"node_id": s.ids.next(boardNodeStyle)}, nil
}

// documentWith returns a document whose latest revision has such a block, or nil.
func (s *Server) documentWith(match func(*blocks.Block) bool) *item {
	for _, it := range filter(s.items.all, (*item).isDocument) {
		for _, entry := range it.list(it.latest()) {
			if match(entry.Block) {
				return it
			}
		}
	}
	return nil
}
