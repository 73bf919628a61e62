package blocks

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

// Site is where the sandbox's links point. Only the token in a link matters.
const Site = "https://example.feishu.cn"

// FromMarkdown returns the blocks of a finished document, with its images
// uploaded. They have no ids yet.
func FromMarkdown(text string) ([]*Block, error) {
	return importer{imageToken: "boxcnSandboxUploadedImage01"}.parse(text)
}

// Convert answers as the convert endpoint does: the blocks in no useful order
// and without parents, and the images still to be uploaded.
func Convert(text string, newID func() string) (Object, error) {
	roots, err := importer{}.parse(text)
	if err != nil {
		return nil, err
	}
	entries, images := List("", roots...), []Object{}
	for _, entry := range entries {
		entry.ID = newID()
		if entry.Type == Image {
			images = append(images, Object{"block_id": entry.ID, "image_url": entry.imageURL})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	return Object{"first_level_block_ids": ids(roots), "blocks": append([]Entry{}, entries...), "block_id_to_image_urls": images}, nil
}

// NewPage returns the root of a document, whose text is the title.
func NewPage(id, title string, body []*Block) *Block {
	page := New(Page, Object{"elements": []Object{run(document.Span{Text: title})}, "style": Object{"align": 1}}, body...)
	page.ID = id
	return page
}

type importer struct{ imageToken string }

func (im importer) parse(text string) ([]*Block, error) {
	parsed, err := markup.Parse(text)
	return im.nest(parsed.Blocks, ""), err
}

// nest turns a flat list, which stands inside the given wrapper, into a tree.
func (im importer) nest(flat []document.Block, inside document.Wrapper) []*Block {
	var siblings []*Block
	for len(flat) > 0 {
		first, n := flat[0], 1
		opensWrapper := first.Wrapper != "" && first.Wrapper != inside
		for n < len(flat) && (opensWrapper && flat[n].Wrapper == first.Wrapper || first.IsItem() && flat[n].Depth > first.Depth) {
			n++
		}
		if opensWrapper {
			siblings = append(siblings, wrap(first.Wrapper, im.nest(flat[:n], first.Wrapper))...)
		} else {
			block := im.block(first, len(siblings) > 0 && siblings[len(siblings)-1].Type == Ordered)
			block.Children = append(block.Children, im.nest(flat[1:n], inside)...)
			siblings = append(siblings, block)
		}
		flat = flat[n:]
	}
	return siblings
}

// wrap makes a quote of plain paragraphs into quote blocks, and anything else into a container.
func wrap(wrapper document.Wrapper, inner []*Block) []*Block {
	if wrapper == document.Callout {
		return []*Block{New(Callout, Object{"emoji_id": "bulb"}, inner...)}
	}
	if slices.ContainsFunc(inner, func(b *Block) bool { return b.Type != Text }) {
		return []*Block{New(QuoteContainer, nil, inner...)}
	}
	for _, block := range inner {
		block.Type = Quote
	}
	return inner
}

var objectTypes = map[document.Object]Type{
	document.Sheet: Sheet, document.Base: Bitable, document.Synced: SyncedCopy, document.Drawing: Board,
	document.Attachment: File, document.Frame: Iframe, document.ChatCard: ChatCard,
}

// languages holds the common ones; a fence in another is imported as if it named none.
var languages = map[string]int{
	"text": 1, "bash": 7, "c": 10, "css": 12, "go": 22, "html": 24, "json": 28, "java": 29, "javascript": 30, "js": 30, "markdown": 39,
	"python": 49, "rust": 53, "sql": 56, "sh": 60, "shell": 60, "typescript": 63, "xml": 66, "yaml": 67, "diff": 69, "toml": 75,
}

func (im importer) block(b document.Block, continuesList bool) *Block {
	switch b.Kind {
	case document.Heading:
		return textBlock(Heading1+Type(min(max(b.Level, 1), 9)-1), b.Text, Object{})
	case document.Bullet:
		return textBlock(Bullet, b.Text, Object{})
	case document.Ordered:
		if continuesList {
			return textBlock(Ordered, b.Text, Object{"sequence": "auto"})
		}
		return textBlock(Ordered, b.Text, Object{"sequence": "1"})
	case document.Todo:
		return textBlock(Todo, b.Text, Object{"done": b.Done})
	case document.Code:
		style := Object{}
		if language, ok := languages[strings.ToLower(b.Source)]; ok {
			style["language"] = language
		}
		return textBlock(Code, document.Plain(strings.TrimSuffix(b.Text.String(), "\n")), style)
	case document.Table:
		return im.table(b.Rows)
	case document.Image:
		return im.image(b.Source)
	case document.Divider:
		return New(Divider, nil)
	case document.Embed:
		return New(cmp.Or(objectTypes[b.Object], Undefined), nil)
	}
	return textBlock(Text, b.Text, Object{})
}

func (im importer) image(source string) *Block {
	if source == "" {
		im.imageToken = ""
	}
	image := New(Image, Object{"token": im.imageToken, "width": 240, "height": 240})
	image.imageURL = source
	return image
}

func (im importer) table(rows [][]document.Text) *Block {
	table := &Block{Type: Table, table: tableProperty{Rows: len(rows)}}
	for _, row := range rows {
		table.table.Columns = max(table.table.Columns, len(row))
	}
	for _, row := range rows {
		for _, text := range slices.Concat(row, make([]document.Text, table.table.Columns-len(row))) {
			cell := New(Cell, nil, textBlock(Text, text, Object{}))
			for _, span := range text {
				if span.Kind == document.Picture {
					cell.Children = append(cell.Children, im.image(span.Link))
				}
			}
			table.Children = append(table.Children, cell)
		}
	}
	return table
}

func textBlock(t Type, text document.Text, style Object) *Block {
	var all []Object
	for _, span := range text {
		all = append(all, elements(span)...)
	}
	if len(all) == 0 {
		all = elements(document.Span{})
	}
	style["align"] = 1
	return New(t, Object{"elements": all, "style": style})
}

func elements(span document.Span) []Object {
	switch span.Kind {
	case document.Picture:
		return nil
	case document.Formula:
		return []Object{{"equation": Object{"content": span.Text + "\n"}}}
	case document.UserMention:
		return []Object{{"mention_user": Object{"user_id": span.Link}}}
	case document.DocMention:
		return []Object{{"mention_doc": Object{"token": span.Link, "obj_type": 22, "url": Site + "/docx/" + span.Link, "title": span.Text}}}
	case document.Widget:
		return []Object{{"undefined": Object{}}}
	}
	// Real runs break anywhere, even inside a word, and most often before the last line.
	cut := strings.LastIndex(span.Text, "\n") + 1
	if runes := []rune(span.Text); cut == 0 && len(runes) >= 8 {
		cut = len(string(runes[:len(runes)/2]))
	}
	if cut == 0 {
		return []Object{run(span)}
	}
	head, tail := span, span
	head.Text, tail.Text = span.Text[:cut], span.Text[cut:]
	return []Object{run(head), run(tail)}
}

func run(span document.Span) Object {
	style := Object{"bold": false, "italic": false, "underline": false, "strikethrough": span.Struck, "inline_code": span.Kind == document.InlineCode}
	if span.Link != "" {
		style["link"] = Object{"url": strings.ReplaceAll(url.QueryEscape(span.Link), "+", "%20")}
	}
	return Object{"text_run": Object{"content": span.Text, "text_element_style": style}}
}

func emptyText() *Block { return textBlock(Text, nil, Object{}) }
