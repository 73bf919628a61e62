package sandbox

import (
	"errors"
	"slices"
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
	if len(c.body) > 0 && c.decode(&body) != nil {
		return nil, errValidation
	}
	if utf8.RuneCountInString(body.Title) > maxTitle {
		return nil, errValidation
	}
	parent, refused := s.openFolder(c, body.Folder, errDocNoFolder)
	if refused != nil {
		return nil, refused
	}
	return s.create(c, parent, body.Title, nil).summary(), nil
}

// openFolder returns a folder in which the caller may create documents. No token stands for the caller's root, which is nil.
func (s *Server) openFolder(c *call, token string, notFound *refusal) (*item, *refusal) {
	if token == "" {
		return nil, nil
	}
	parent := s.itemOfType(token, string(folder))
	if parent == nil || parent.deleted {
		return nil, notFound
	}
	if s.access(c.caller, parent) < edit {
		return nil, c.route.denied
	}
	return parent, nil
}

// create makes a document that the caller owns. Under a space or a wiki page it is a wiki page.
func (s *Server) create(c *call, parent *item, title string, body []*blocks.Block) *item {
	it := s.newItem(docx, s.ids.next(Token), title)
	it.parent = parent
	it.owner = c.caller
	it.editor = c.caller
	if it.root().kind == space {
		it.page = s.ids.next(Token)
	}
	s.assignIDs(body)
	it.revisions = []*blocks.Block{blocks.NewPage(it.id, title, body)}
	c.apply(func() { s.items.insert(it, it.title, it.id, it.page) })
	return it
}

func (s *Server) convert(c *call) (object, *refusal) {
	var body struct {
		Type    string `json:"content_type"`
		Content string
	}
	if c.decode(&body) != nil {
		return nil, errValidation
	}
	knownType := body.Type == "markdown" || body.Type == "html"
	if !knownType || body.Content == "" || utf8.RuneCountInString(body.Content) > maxConverted {
		return nil, errValidation
	}
	temporaryID := func() string { return uuid.NewSHA1(uuid.Nil, []byte(s.ids.next(Token))).String() }
	converted, err := blocks.Convert(body.Content, temporaryID)
	if err != nil {
		return nil, errDocParam
	}
	return converted, nil
}

// documentEdit works out an edit without making it. It returns the next revision's page block, and its own part of the answer.
type documentEdit func(it *item) (page *blocks.Block, answer object, refused *refusal)

// editDocument does what all edits of the document in the path have in common. Each makes exactly one revision.
func (s *Server) editDocument(c *call, workOut documentEdit) (object, *refusal) {
	it, refused := s.openDocument(c, edit)
	if refused != nil {
		return nil, refused
	}
	if refused := s.throttle(it.id, perSecond(3), errThrottled); refused != nil {
		return nil, refused
	}
	key := c.query.Get("client_token")
	return s.idempotent(c, it.id, key, func() (object, *refusal) {
		page, answer, refused := workOut(it)
		if refused != nil {
			return nil, refused
		}
		answer["document_revision_id"] = len(it.revisions) + 1
		answer["client_token"] = key
		c.apply(func() { s.revise(it, c.caller, page) })
		return answer, nil
	})
}

// editChildren is an edit of the children of the block in the path. The change returns those that the block is to have.
func (s *Server) editChildren(c *call, change func(parent *blocks.Block) ([]*blocks.Block, object, error)) (object, *refusal) {
	return s.editDocument(c, func(it *item) (*blocks.Block, object, *refusal) {
		parent, found := findBlock(it.list(it.latest()), c.path("block"))
		if !found {
			return nil, nil, errDocNotFound
		}
		children, answer, err := change(parent.Block)
		if err != nil {
			return nil, nil, blockRefusal(err)
		}
		if !parent.Allows(len(children)) {
			return nil, nil, errDocStructure
		}
		return it.latest().WithChildren(parent.ID, children), answer, nil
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
	case errors.Is(err, blocks.ErrWrongType):
		return errDocWrongType
	case errors.Is(err, blocks.ErrRowRange):
		return errDocRowRange
	case errors.Is(err, blocks.ErrColumnRange):
		return errDocColumnRange
	}
	return errDocParam
}

// insertion is the body of both calls that create blocks. One sends Children, and the other Top and Descendants.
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
		body := insertion{Index: blocks.AtEnd}
		if err := c.decode(&body); err != nil {
			return nil, nil, err
		}
		added, err := build(body)
		if err != nil {
			return nil, nil, err
		}
		at := body.Index
		if at == blocks.AtEnd {
			at = len(parent.Children)
		}
		if len(added) == 0 || at < 0 || at > len(parent.Children) {
			return nil, nil, blocks.ErrInvalid
		}
		relations := s.assignIDs(added)
		answer := object{"children": mapped(added, under(parent.ID))}
		if c.route.name == CreateDescendants {
			answer["block_id_relations"] = relations
		}
		return slices.Concat(parent.Children[:at], added, parent.Children[at:]), answer, nil
	})
}

func (s *Server) deleteChildren(c *call) (object, *refusal) {
	return s.editChildren(c, func(parent *blocks.Block) ([]*blocks.Block, object, error) {
		var body struct {
			Start int `json:"start_index"`
			End   int `json:"end_index"`
		}
		if err := c.decode(&body); err != nil {
			return nil, nil, err
		}
		if body.Start < 0 || body.Start >= body.End || body.End > len(parent.Children) {
			return nil, nil, blocks.ErrInvalid
		}
		return slices.Concat(parent.Children[:body.Start], parent.Children[body.End:]), object{}, nil
	})
}
