package blocks

import (
	"encoding/json"
	"errors"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// The reasons to refuse blocks that a client sent.
var (
	ErrInvalid   = errors.New("invalid block")
	ErrStructure = errors.New("the blocks do not form a tree")
	ErrTooDeep   = errors.New("the blocks are nested too deeply")
	ErrColumns   = errors.New("too many columns")
	ErrCells     = errors.New("too many cells")
)

const (
	// maxEmptySide limits the rows and the columns of a table that is created without its cells.
	maxEmptySide = 9
	// emptyImageSide is the width and height that an image reports before anything is attached.
	emptyImageSide = 100
)

// Incoming is a block as a client sends it, naming its children by temporary ids.
type Incoming struct {
	block    Block
	children []string
}

// UnmarshalJSON reads a block whose payload fits its type.
func (in *Incoming) UnmarshalJSON(data []byte) error {
	var head struct {
		ID       string `json:"block_id"`
		Type     Type   `json:"block_type"`
		Children []string
	}
	var fields map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(data, &head), json.Unmarshal(data, &fields)); err != nil {
		return err
	}
	block := Block{ID: head.ID, Type: head.Type}
	if err := block.setPayload(fields[head.Type.key()]); err != nil {
		return err
	}
	*in = Incoming{block: block, children: head.Children}
	return nil
}

// setPayload checks and stores the payload that a client sent, which is nil if it sent none.
func (b *Block) setPayload(sent json.RawMessage) error {
	if sent == nil && (b.Type == Cell || b.Type == Divider) {
		sent = json.RawMessage("{}")
	}
	var payload struct {
		Elements []struct{}
		Property tableProperty
	}
	if err := json.Unmarshal(sent, &payload); err != nil {
		return ErrInvalid
	}
	b.payload = sent
	switch {
	case b.Type == Page:
		return ErrInvalid
	case b.Type.holdsText() && payload.Elements == nil:
		return ErrInvalid
	case b.Type == Table && payload.Property.Spans != nil: // merge_info is read-only, though convert returns it
		return ErrInvalid
	case b.Type == Table:
		b.table = payload.Property
		return b.table.checkSize()
	case b.Type == Image && b.Token() == "":
		b.setFields(Object{"token": "", "width": emptyImageSide, "height": emptyImageSide})
	}
	return nil
}

// Fill returns blocks that were sent without children, giving containers the empty ones that they need.
// A file comes back inside the view that always holds one.
func Fill(sent []Incoming) ([]*Block, error) {
	filled := make([]*Block, len(sent))
	for i, in := range sent {
		block := &in.block
		switch {
		case block.Type == Table && max(block.table.Rows, block.table.Columns) > maxEmptySide:
			return nil, ErrInvalid
		case block.Type == Table:
			block.Children = emptyCells(block.table.Rows * block.table.Columns)
		case block.Type.needsChild():
			block.Children = []*Block{emptyText()}
		case block.Type == File:
			block = New(View, Object{"view_type": 1}, block)
		}
		filled[i] = block
	}
	return filled, nil
}

// Assemble links blocks into the trees under top. Each must be used exactly once.
func Assemble(top []string, sent []Incoming) ([]*Block, error) {
	unused := make(map[string]Incoming, len(sent))
	for _, in := range sent {
		unused[in.block.ID] = in
	}
	if len(unused) < len(sent) { // two have the same id
		return nil, ErrStructure
	}
	roots, err := take(top, unused, 0)
	if err != nil {
		return nil, err
	}
	if len(unused) > 0 {
		return nil, ErrStructure
	}
	return roots, nil
}

// take removes the named blocks and all below them from unused, and returns them as trees.
func take(ids []string, unused map[string]Incoming, depth int) ([]*Block, error) {
	var siblings []*Block
	for _, id := range ids {
		in, ok := unused[id]
		if !ok || !in.block.Allows(len(in.children)) {
			return nil, ErrStructure
		}
		if depth >= document.MaxDepth {
			return nil, ErrTooDeep
		}
		delete(unused, id)
		children, err := take(in.children, unused, depth+1)
		if err != nil {
			return nil, err
		}
		in.block.Children = children
		siblings = append(siblings, &in.block)
	}
	return siblings, nil
}
