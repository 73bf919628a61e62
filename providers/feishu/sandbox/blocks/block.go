// Package blocks is the sandbox's model of a Feishu document: a tree of blocks,
// its form on the wire, and what Markdown becomes when it is imported.
package blocks

import (
	"encoding/json"
	"slices"
	"strings"
)

// Object is a JSON object on its way out.
type Object = map[string]any

// AtEnd is the index by which a client asks to insert after the last child, row or column.
const AtEnd = -1

// Block is a block and all that is below it.
//
// A new block may be changed until it is put in a document. After that it never changes:
// an edit copies the blocks on the way from the page down to the edited one, and shares the rest.
// So a revision is just a pointer to its page block, and keeping all revisions costs little.
type Block struct {
	ID       string
	Type     Type
	Children []*Block

	// payload is what the API writes under the type's key. It is kept as the client sent it.
	payload json.RawMessage
	// table takes the place of the payload in a table.
	table tableProperty
	// imageURL is where the Markdown said that an image is.
	imageURL string
}

// New returns a block that has no id yet.
func New(t Type, payload Object, children ...*Block) *Block {
	if payload == nil {
		payload = Object{}
	}
	return &Block{Type: t, Children: children, payload: encode(payload)}
}

func encode(payload Object) json.RawMessage {
	encoded, _ := json.Marshal(payload) // payloads are plain data
	return encoded
}

// Entry is a block at its place in a listing.
type Entry struct {
	*Block
	// Parent is the id of the block above it.
	Parent string
}

// List returns the blocks and all below them, each before its children.
func List(parent string, roots ...*Block) []Entry { return appendEntries(nil, parent, roots) }

func appendEntries(entries []Entry, parent string, siblings []*Block) []Entry {
	for _, block := range siblings {
		entries = append(entries, Entry{Block: block, Parent: parent})
		entries = appendEntries(entries, block.ID, block.Children)
	}
	return entries
}

// MarshalJSON writes the block as the API does.
func (e Entry) MarshalJSON() ([]byte, error) {
	wire := Object{"block_id": e.ID, "parent_id": e.Parent, "block_type": e.Type, e.Type.key(): e.payload}
	if len(e.Children) > 0 {
		wire["children"] = ids(e.Children)
	}
	if e.Type == Table {
		wire["table"] = Object{"cells": ids(e.Children), "property": e.table.withSpans()}
	}
	return json.Marshal(wire)
}

func ids(siblings []*Block) []string {
	all := make([]string, len(siblings))
	for i, block := range siblings {
		all[i] = block.ID
	}
	return all
}

// element is a piece of a block's text. Only one of its fields is filled.
type element struct {
	Run      struct{ Content string } `json:"text_run"`
	Equation struct{ Content string } `json:"equation"`
	Document struct{ Title string }   `json:"mention_doc"`
	User     struct {
		ID string `json:"user_id"`
	} `json:"mention_user"`
}

func (b *Block) elements() []element {
	var payload struct{ Elements []element }
	_ = json.Unmarshal(b.payload, &payload) // any other payload has no text
	return payload.Elements
}

// String joins the block's own text runs.
func (b *Block) String() string {
	var text strings.Builder
	for _, element := range b.elements() {
		text.WriteString(element.Run.Content)
	}
	return text.String()
}

// PlainText returns a line for each block that holds text, from this one down. A mention is @ and what nameOf returns for the id.
func (b *Block) PlainText(nameOf func(userID string) string) string {
	var text strings.Builder
	for _, entry := range List("", b) {
		if !entry.Type.holdsText() {
			continue
		}
		for _, element := range entry.elements() {
			text.WriteString(element.Run.Content + element.Document.Title + strings.TrimSuffix(element.Equation.Content, "\n"))
			if element.User.ID != "" {
				text.WriteString("@" + nameOf(element.User.ID))
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

// WithChildren returns a copy of the tree in which the block called id has other children.
func (b *Block) WithChildren(id string, children []*Block) *Block {
	return b.rewrite(id, func(old *Block) *Block {
		changed := *old
		changed.Children = children
		return &changed
	})
}

// With returns a copy of the tree in which the block stands in place of the one with its id.
func (b *Block) With(replacement *Block) *Block {
	return b.rewrite(replacement.ID, func(*Block) *Block { return replacement })
}

// rewrite returns the tree with one block changed. If no block has that id, it returns b itself.
func (b *Block) rewrite(id string, change func(*Block) *Block) *Block {
	if b.ID == id {
		return change(b)
	}
	for i, child := range b.Children {
		changed := child.rewrite(id, change)
		if changed == child {
			continue
		}
		copied := *b
		copied.Children = slices.Clone(b.Children)
		copied.Children[i] = changed
		return &copied
	}
	return b
}

// Allows reports whether the block may be left with so many children.
func (b *Block) Allows(children int) bool {
	if b.Type == Table {
		return children == b.table.Rows*b.table.Columns
	}
	return children > 0 || !b.Type.needsChild()
}
