package sandbox

import (
	"errors"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

const (
	maxTitle       = 800
	maxConverted   = 10 << 20
	maxChildren    = 50
	maxDescendants = 1000
)

func (s *Server) createDocument(c *call) (object, *refusal) {
	var body struct {
		Title  string
		Folder string `json:"folder_token"`
	}
	if len(c.body) > 0 && c.decode(&body) != nil || utf8.RuneCountInString(body.Title) > maxTitle {
		return nil, errValidation
	}
	switch parent := s.items.byID[body.Folder]; {
	case body.Folder == "":
	case parent == nil || parent.kind != folder || parent.deleted:
		return nil, errDocNoFolder
	case s.access(c.caller, parent) < edit:
		return nil, errDocFolder
	}
	it, err := s.newDocument(Document{ID: s.ids.next(Token), Title: body.Title, Owner: c.caller.id, Under: body.Folder})
	if err != nil {
		return nil, errDocParam
	}
	c.apply(func() { s.items.insert(it, it.title, it.id) })
	return it.summary(), nil
}

func (s *Server) convert(c *call) (object, *refusal) {
	var body struct {
		Type    string `json:"content_type"`
		Content string
	}
	if c.decode(&body) != nil || body.Type != "markdown" && body.Type != "html" || body.Content == "" || utf8.RuneCountInString(body.Content) > maxConverted {
		return nil, errValidation
	}
	converted, err := blocks.Convert(body.Content, func() string { return uuid.NewSHA1(uuid.Nil, []byte(s.ids.next(Token))).String() })
	if err != nil {
		return nil, errDocParam
	}
	return converted, nil
}

// editChildren carries out an edit to the children of the block in the path.
// The change returns the children that the block is to have, and its own part of the answer.
func (s *Server) editChildren(c *call, change func(parent *blocks.Block) ([]*blocks.Block, object, error)) (object, *refusal) {
	it, refused := s.openDocument(c, edit)
	if refused != nil {
		return nil, refused
	}
	if refused := s.charge(it.id, errThrottled, limit{3, time.Second}); refused != nil {
		return nil, refused
	}
	key := c.query.Get("client_token")
	return s.once(c, it.id, key, func() (object, *refusal) {
		parent, refused := c.block(it.list(it.latest()))
		if refused != nil {
			return nil, refused
		}
		children, extra, err := change(parent.Block)
		if err == nil && !parent.Allows(len(children)) {
			err = blocks.ErrStructure
		}
		if err != nil {
			return nil, blockRefusal(err)
		}
		answer := object{"document_revision_id": len(it.revisions) + 1, "client_token": key}
		maps.Copy(answer, extra)
		c.apply(func() { s.revise(it, c.caller, it.latest().WithChildren(parent.ID, children)) })
		return answer, nil
	})
}

func blockRefusal(err error) *refusal {
	switch {
	case errors.Is(err, blocks.ErrStructure):
		return errDocStructure
	case errors.Is(err, blocks.ErrTooDeep):
		return errDocTooDeep
	case errors.Is(err, blocks.ErrColumns):
		return errDocColumns
	case errors.Is(err, blocks.ErrCells):
		return errDocCells
	}
	return errDocParam
}

// insertion is the body of both calls that create blocks.
type insertion struct {
	Index       int
	Children    []blocks.Incoming
	Top         []string `json:"children_id"`
	Descendants []blocks.Incoming
}

func (s *Server) createChildren(c *call) (object, *refusal) {
	return s.insert(c, func(body insertion) ([]*blocks.Block, error) {
		if len(body.Children) > maxChildren {
			return nil, blocks.ErrInvalid
		}
		return blocks.Fill(body.Children)
	})
}

func (s *Server) createDescendants(c *call) (object, *refusal) {
	return s.insert(c, func(body insertion) ([]*blocks.Block, error) {
		if len(body.Descendants) > maxDescendants {
			return nil, blocks.ErrInvalid
		}
		return blocks.Assemble(body.Top, body.Descendants)
	})
}

func (s *Server) insert(c *call, build func(insertion) ([]*blocks.Block, error)) (object, *refusal) {
	return s.editChildren(c, func(parent *blocks.Block) ([]*blocks.Block, object, error) {
		body := insertion{Index: -1}
		if err := c.decode(&body); err != nil {
			return nil, nil, err
		}
		added, err := build(body)
		switch {
		case err != nil:
			return nil, nil, err
		case len(added) == 0 || body.Index < -1 || body.Index > len(parent.Children):
			return nil, nil, blocks.ErrInvalid
		case body.Index == -1:
			body.Index = len(parent.Children)
		}
		answer := object{"children": mapped(added, under(parent.ID))}
		if relations := s.identify(added); c.route.name == CreateDescendants {
			answer["block_id_relations"] = relations
		}
		return slices.Concat(parent.Children[:body.Index], added, parent.Children[body.Index:]), answer, nil
	})
}

func (s *Server) deleteChildren(c *call) (object, *refusal) {
	return s.editChildren(c, func(parent *blocks.Block) ([]*blocks.Block, object, error) {
		var body struct {
			Start int `json:"start_index"`
			End   int `json:"end_index"`
		}
		if c.decode(&body) != nil || body.Start < 0 || body.Start >= body.End || body.End > len(parent.Children) {
			return nil, nil, blocks.ErrInvalid
		}
		return slices.Concat(parent.Children[:body.Start], parent.Children[body.End:]), nil, nil
	})
}
