package notion

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// textKinds holds the types of block that are words, and what each is in a document.
var textKinds = map[string]document.Kind{
	"paragraph": document.Paragraph, "toggle": document.Paragraph, "template": document.Paragraph,
	"quote": document.Paragraph, "callout": document.Paragraph,
	"heading_1": document.Heading, "heading_2": document.Heading, "heading_3": document.Heading, "heading_4": document.Heading,
	"bulleted_list_item": document.Bullet, "numbered_list_item": document.Ordered, "to_do": document.Todo,
	"code": document.Code,
}

var (
	headingLevels = map[string]int{"heading_1": 1, "heading_2": 2, "heading_3": 3, "heading_4": 4}
	wrappers      = map[string]document.Wrapper{"quote": document.Quote, "callout": document.Callout}
)

// objects holds the types of block whose content the page does not hold. Any type that is not known is [document.Unknown].
var objects = map[string]document.Object{
	"child_page": document.Subpage, "child_database": document.Base, "embed": document.Frame,
	"file": document.Attachment, "pdf": document.Attachment, "video": document.Attachment, "audio": document.Attachment,
}

// flattener turns a tree into blocks in reading order.
type flattener struct {
	blocks []document.Block
	unread []*evidence.Problem
}

// snapshotOf returns what a page's blocks say.
func snapshotOf(root *block) evidence.Snapshot {
	var f flattener
	for _, child := range root.children {
		f.add(child, document.Block{})
	}
	return evidence.Snapshot{Document: document.Document{Blocks: f.blocks}, Revision: revisionOf(f.blocks), Unread: f.unread}
}

// revisionOf stands in for the revision that a page lacks.
func revisionOf(blocks []document.Block) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(blocks) // blocks can always be encoded
	return fmt.Sprintf("%s%x", evidence.DigestPrefix, hash.Sum(nil)[:8])
}

// add appends a block and all within it. around carries the depth and the wrapper of its place.
func (f *flattener) add(b *block, around document.Block) {
	around.Wrapper = cmp.Or(wrappers[b.Type], around.Wrapper)
	own := b.shown(around)
	if own.Kind != "" {
		f.blocks = append(f.blocks, own)
	}
	if b.hasCaptionBelow() {
		f.blocks = append(f.blocks, paragraph(around, b.content.Caption.text()))
	}
	if own.IsItem() {
		around.Depth++
	}
	switch {
	case b.unread != nil:
		f.addUnread(b, around)
	case b.Type != "table":
		for _, child := range b.children {
			f.add(child, around)
		}
	}
}

// addUnread marks the place of children that could not be read, so that text which may stand there is not called missing.
func (f *flattener) addUnread(b *block, around document.Block) {
	around.Kind, around.Object = document.Embed, document.Unknown
	if b.Type == "synced_block" {
		around.Object = document.Synced
	}
	f.blocks, f.unread = append(f.blocks, around), append(f.unread, b.unread)
}

// shown returns what a block shows by itself, in a place. It has no kind if that is nothing.
func (b *block) shown(around document.Block) document.Block {
	own, c := around, b.content
	if kind, isText := textKinds[b.Type]; isText {
		own.Kind, own.Text, own.Level, own.Done, own.Source = kind, c.RichText.text(), headingLevels[b.Type], c.Checked, c.Language
		return own
	}
	switch b.Type {
	case "column_list", "column", "tab", "synced_block": // these only hold others
	case "table_of_contents", "breadcrumb": // these only repeat headings and titles
	case "divider":
		own.Kind = document.Divider
	case "table":
		own.Kind, own.Rows = document.Table, b.rows()
	case "image":
		own.Kind, own.Source, own.Text = document.Image, c.Address, c.Caption.text()
	case "equation":
		return paragraph(around, document.Text{{Kind: document.Formula, Text: c.Expression}})
	case "bookmark", "link_preview":
		return paragraph(around, document.Text{{Text: c.Address, Link: c.Address}})
	case "meeting_notes", "transcription":
		return paragraph(around, document.Plain(c.Title))
	case "link_to_page":
		if c.Target != "" {
			return paragraph(around, document.Text{{Kind: document.DocMention, Link: c.Target.link()}})
		}
		fallthrough // it leads to a comment
	default:
		own.Kind, own.Object = document.Embed, cmp.Or(objects[b.Type], document.Unknown)
		own.Source, own.Text = c.Address, c.Caption.text()
	}
	return own
}

func paragraph(around document.Block, text document.Text) document.Block {
	around.Kind, around.Text = document.Paragraph, text
	return around
}

// hasCaptionBelow reports whether the block has both words of its own and a caption, which is then a paragraph.
func (b *block) hasCaptionBelow() bool {
	return len(b.content.Caption) > 0 && (b.Type == "code" || b.Type == "bookmark")
}

func (b *block) rows() (rows [][]document.Text) {
	for _, row := range b.children {
		cells := make([]document.Text, len(row.content.Cells))
		for i, cell := range row.content.Cells {
			cells[i] = cell.text()
		}
		rows = append(rows, cells)
	}
	return rows
}
