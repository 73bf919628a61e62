// Package blocks is the sandbox's model of a Feishu document: a tree of blocks,
// its form on the wire, and what Markdown becomes when it is imported.
package blocks

import (
	"encoding/json"
	"slices"
	"strings"
)

// Type is Feishu's number for a kind of block.
type Type int

// The types that the sandbox makes or treats specially.
const (
	Page           Type = 1
	Text           Type = 2
	Heading1       Type = 3
	Bullet         Type = 12
	Ordered        Type = 13
	Code           Type = 14
	Quote          Type = 15
	Todo           Type = 17
	Bitable        Type = 18
	Callout        Type = 19
	ChatCard       Type = 20
	Divider        Type = 22
	File           Type = 23
	GridColumn     Type = 25
	Iframe         Type = 26
	Image          Type = 27
	Sheet          Type = 30
	Table          Type = 31
	Cell           Type = 32
	QuoteContainer Type = 34
	Board          Type = 43
	SyncedSource   Type = 49
	SyncedCopy     Type = 50
	Undefined      Type = 999
)

var payloadKeys = [...]string{
	1: "page", "text", "heading1", "heading2", "heading3", "heading4", "heading5", "heading6", "heading7", "heading8",
	11: "heading9", "bullet", "ordered", "code", "quote", "equation", "todo", "bitable", "callout", "chat_card",
	21: "diagram", "divider", "file", "grid", "grid_column", "iframe", "image", "isv", "mindnote", "sheet",
	31: "table", "table_cell", "view", "quote_container", "task", "okr", "okr_objective", "okr_key_result", "okr_progress", "add_ons",
	41: "jira_issue", "wiki_catalog", "board", "agenda", "agenda_item", "agenda_item_title", "agenda_item_content", "link_preview", "source_synced", "reference_synced",
	51: "sub_page_list", "ai_template",
}

// key names the field that holds the payload.
func (t Type) key() string {
	if t < Page || int(t) >= len(payloadKeys) {
		return "undefined"
	}
	return payloadKeys[t]
}

func (t Type) holdsText() bool { return t >= Page && t <= Todo }

func (t Type) needsChild() bool { return t == Cell || t == GridColumn || t == Callout }

// Object is a JSON object on its way out.
type Object = map[string]any

// Block is a block and all that is below it. Once in a document it never
// changes, so revisions share what they have in common.
type Block struct {
	ID       string
	Type     Type
	Children []*Block

	payload  json.RawMessage
	table    tableProperty
	imageURL string
}

type tableProperty struct {
	Rows      int    `json:"row_size"`
	Columns   int    `json:"column_size"`
	Widths    []int  `json:"column_width,omitempty"`
	HeaderRow bool   `json:"header_row"`
	Merges    []span `json:"merge_info"`
}

type span struct {
	Rows    int `json:"row_span"`
	Columns int `json:"col_span"`
}

// New returns a block that has no id yet.
func New(t Type, payload Object, children ...*Block) *Block {
	if payload == nil {
		payload = Object{}
	}
	encoded, _ := json.Marshal(payload) // payloads are plain data
	return &Block{Type: t, Children: children, payload: encoded}
}

// Entry is a block at its place in a listing.
type Entry struct {
	*Block
	Parent string
}

// List returns the blocks and all below them in pre-order.
func List(parent string, roots ...*Block) []Entry {
	var entries []Entry
	var visit func(parent string, siblings []*Block)
	visit = func(parent string, siblings []*Block) {
		for _, block := range siblings {
			entries = append(entries, Entry{block, parent})
			visit(block.ID, block.Children)
		}
	}
	visit(parent, roots)
	return entries
}

// MarshalJSON writes the block as the API does.
func (e Entry) MarshalJSON() ([]byte, error) {
	wire := Object{"block_id": e.ID, "parent_id": e.Parent, "block_type": e.Type, e.Type.key(): e.payload}
	if len(e.Children) > 0 {
		wire["children"] = ids(e.Children)
	}
	if e.Type == Table {
		property := e.table
		property.Merges = slices.Repeat([]span{{1, 1}}, len(e.Children))
		wire["table"] = Object{"cells": ids(e.Children), "property": property}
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

// String joins the block's own text runs.
func (b *Block) String() string {
	var payload struct {
		Elements []struct {
			Run struct{ Content string } `json:"text_run"`
		}
	}
	_ = json.Unmarshal(b.payload, &payload) // any other payload has no text
	var text strings.Builder
	for _, element := range payload.Elements {
		text.WriteString(element.Run.Content)
	}
	return text.String()
}

// WithChildren returns a copy of the tree in which the block called id has other children.
func (b *Block) WithChildren(id string, children []*Block) *Block {
	if b.ID == id {
		changed := *b
		changed.Children = children
		return &changed
	}
	for i, child := range b.Children {
		if changed := child.WithChildren(id, children); changed != child {
			siblings := slices.Clone(b.Children)
			siblings[i] = changed
			return b.WithChildren(b.ID, siblings)
		}
	}
	return b
}

// Allows reports whether the block may be left with so many children.
func (b *Block) Allows(children int) bool {
	if b.Type == Table {
		return children > 0 && children == b.table.Rows*b.table.Columns
	}
	return children > 0 || !b.Type.needsChild()
}
