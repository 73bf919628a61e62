package notion

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// block is one block of a page, with all that stands in it.
type block struct {
	header
	Type        string
	HasChildren bool
	content     content

	children []*block
	// unread says why its children are not known, if they are not.
	unread *evidence.Problem
}

// content is what stands under the key that a block's type names. Each type has only some of these members.
type content struct {
	RichText, Caption richText
	Cells             []richText
	Checked           bool
	Language          string
	Expression        string
	// Title is that of a subpage or of meeting notes.
	Title string
	// Address is that of a bookmark, an embedded page or a file.
	Address string
	// Target is what a link to a page leads to, and Original the block that a copy of a synced block shows.
	Target, Original id
}

var (
	errNotJSON = errors.New("a listing of blocks is not JSON")
	// errPartialBlock is for a block of which the answer gives only the id.
	errPartialBlock = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "a block has no type"}
)

// children reads the answer of a block's listing that starts at a cursor.
// The next requests wait for it, so it is read with gjson, which takes a fraction of the time of encoding/json here.
func (c *client) children(ctx context.Context, of id, cursor string) (page rest.Page[*block], err error) {
	if c.fault != nil {
		return page, c.fault
	}
	answer, err := c.rest.Get(ctx, place{collection: blocks, id: of}.path()+"/children", pageQuery(cursor))
	if err != nil {
		return page, err
	}
	if !gjson.ValidBytes(answer.Body) {
		return page, errNotJSON
	}
	members := gjson.ParseBytes(answer.Body).Map()
	page.Next = members["next_cursor"].Str
	if hasMore := members["has_more"]; hasMore.IsBool() {
		page.More = new(hasMore.Bool())
	}
	for _, item := range members["results"].Array() {
		b := readBlock(item)
		if !item.IsObject() || b.isTrashed() {
			continue
		}
		if b.Type == "" {
			return page, errPartialBlock
		}
		page.Items = append(page.Items, b)
	}
	return page, nil
}

// readBlock shares no memory with the answer, most of which is not needed.
func readBlock(item gjson.Result) *block {
	members := item.Map()
	b := &block{Type: stringOf(members["type"]), HasChildren: members["has_children"].Bool()}
	b.ID, b.InTrash, b.Archived = parseID(members["id"].Str), members["in_trash"].Bool(), members["archived"].Bool()
	b.Edited, b.EditedBy.ID = members["last_edited_time"].Time(), parseID(members["last_edited_by"].Get("id").Str)
	b.content = contentOf(members[b.Type].Map())
	return b
}

func contentOf(members map[string]gjson.Result) content {
	// The query of an uploaded file's link is a signature, which is new for each read and opens the file.
	uploaded, _, _ := strings.Cut(stringOf(members["file"].Get("url")), "?")
	c := content{
		RichText:   readRichText(members["rich_text"]),
		Caption:    readRichText(members["caption"]),
		Checked:    members["checked"].Bool(),
		Language:   stringOf(members["language"]),
		Expression: stringOf(members["expression"]),
		Title:      cmp.Or(stringOf(members["title"]), readRichText(members["title"]).String()),
		Address:    cmp.Or(stringOf(members["url"]), uploaded, stringOf(members["external"].Get("url"))),
		Target:     parseID(cmp.Or(members["page_id"].Str, members["database_id"].Str)),
		Original:   parseID(members["synced_from"].Get("block_id").Str),
	}
	for _, cell := range members["cells"].Array() {
		c.Cells = append(c.Cells, readRichText(cell))
	}
	return c
}

// stringOf returns a copy of a string in an answer, so that the answer can be freed. It is empty for any other value.
func stringOf(value gjson.Result) string { return strings.Clone(value.Str) }

// holder returns the block whose children this one shows, or "" if it shows none that are part of the page.
func (b *block) holder() id {
	switch {
	case b.content.Original != "":
		return b.content.Original
	case !b.HasChildren, b.isOwnObject(), b.Type == "unsupported":
		return ""
	}
	return b.ID
}

// isOwnObject reports whether the block stands for a subpage or a database. Its children and its times are then that object's.
func (b *block) isOwnObject() bool { return b.Type == "child_page" || b.Type == "child_database" }

// walk visits the block and all within it, in reading order.
func (b *block) walk(visit func(*block)) {
	visit(b)
	for _, child := range b.children {
		child.walk(visit)
	}
}
