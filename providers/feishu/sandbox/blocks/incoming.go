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
	maxColumns   = 100
	maxCells     = 2000
	maxEmptySide = 9 // of a table that is created without its cells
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
	raw := fields[head.Type.key()]
	if raw == nil && (head.Type == Cell || head.Type == Divider) {
		raw = json.RawMessage("{}")
	}
	var payload struct {
		Elements []struct{}
		Property tableProperty
	}
	if json.Unmarshal(raw, &payload) != nil || head.Type == Page || head.Type.holdsText() && payload.Elements == nil {
		return ErrInvalid
	}
	switch table := payload.Property; {
	case head.Type != Table:
	case table.Merges != nil || table.Rows < 1 || table.Columns < 1: // merge_info is read-only, though convert returns it
		return ErrInvalid
	case table.Columns > maxColumns:
		return ErrColumns
	case table.Rows > maxCells/table.Columns:
		return ErrCells
	}
	*in = Incoming{Block{ID: head.ID, Type: head.Type, payload: raw, table: payload.Property}, head.Children}
	return nil
}

// Fill returns blocks that were sent without children, giving containers the empty ones that they need.
func Fill(sent []Incoming) ([]*Block, error) {
	filled := make([]*Block, len(sent))
	for i, in := range sent {
		block := in.block
		switch {
		case block.Type == Table && max(block.table.Rows, block.table.Columns) > maxEmptySide:
			return nil, ErrInvalid
		case block.Type == Table:
			for range block.table.Rows * block.table.Columns {
				block.Children = append(block.Children, New(Cell, nil, textBlock(Text, nil, Object{})))
			}
		case block.Type.needsChild():
			block.Children = []*Block{textBlock(Text, nil, Object{})}
		}
		filled[i] = &block
	}
	return filled, nil
}

// Assemble links blocks into the trees under top. Each must be used exactly once.
func Assemble(top []string, sent []Incoming) ([]*Block, error) {
	unused := make(map[string]Incoming, len(sent))
	for _, in := range sent {
		unused[in.block.ID] = in
	}
	if len(unused) < len(sent) {
		return nil, ErrStructure
	}
	roots, err := take(top, unused, 0)
	if err == nil && len(unused) > 0 {
		return nil, ErrStructure
	}
	return roots, err
}

func take(ids []string, unused map[string]Incoming, depth int) (siblings []*Block, err error) {
	for _, id := range ids {
		in, ok := unused[id]
		switch {
		case !ok || !in.block.Allows(len(in.children)):
			return nil, ErrStructure
		case depth >= document.MaxDepth:
			return nil, ErrTooDeep
		}
		delete(unused, id)
		if in.block.Children, err = take(in.children, unused, depth+1); err != nil {
			return nil, err
		}
		siblings = append(siblings, &in.block)
	}
	return siblings, nil
}
