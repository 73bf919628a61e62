package blocks

import (
	"cmp"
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

// Convert answers as the convert endpoint does: the blocks in no useful order, with temporary ids
// from newID, and a list of the images still to be uploaded.
func Convert(text string, newID func() string) (Object, error) {
	roots, err := importer{}.parse(text)
	if err != nil {
		return nil, err
	}
	entries := List("", roots...)
	images := []Object{}
	for _, entry := range entries {
		entry.ID = newID()
		if entry.Type == Image {
			images = append(images, Object{"block_id": entry.ID, "image_url": entry.imageURL})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.ID, b.ID) })
	if entries == nil {
		entries = []Entry{} // so that it is written as a list
	}
	return Object{"first_level_block_ids": ids(roots), "blocks": entries, "block_id_to_image_urls": images}, nil
}

// importer turns parsed Markdown into blocks.
type importer struct {
	// imageToken is given to every image. It is empty if the images are still to be uploaded.
	imageToken string
}

func (im importer) parse(text string) ([]*Block, error) {
	parsed, err := markup.Parse(text)
	if err != nil {
		return nil, err
	}
	return im.nest(parsed.Blocks, ""), nil
}

// nest turns the parser's flat list into trees. The list stands inside the given wrapper, such as a quote, or inside none.
func (im importer) nest(flat []document.Block, inside document.Wrapper) []*Block {
	var siblings []*Block
	for len(flat) > 0 {
		first := flat[0]
		opensWrapper := first.Wrapper != "" && first.Wrapper != inside
		end := groupEnd(flat, opensWrapper)
		if opensWrapper {
			siblings = append(siblings, wrap(first.Wrapper, im.nest(flat[:end], first.Wrapper))...)
		} else {
			continuesList := len(siblings) > 0 && siblings[len(siblings)-1].Type == Ordered
			block := im.block(first, continuesList)
			block.Children = append(block.Children, im.nest(flat[1:end], inside)...)
			siblings = append(siblings, block)
		}
		flat = flat[end:]
	}
	return siblings
}

// groupEnd returns the index of the first block that does not belong with flat[0]: to the wrapper that it opens, or under it in a list.
func groupEnd(flat []document.Block, opensWrapper bool) int {
	first := flat[0]
	for i := 1; i < len(flat); i++ {
		inWrapper := opensWrapper && flat[i].Wrapper == first.Wrapper
		underItem := first.IsItem() && flat[i].Depth > first.Depth
		if !inWrapper && !underItem {
			return i
		}
	}
	return len(flat)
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
	document.Sheet:      Sheet,
	document.Base:       Bitable,
	document.Synced:     SyncedCopy,
	document.Drawing:    Board,
	document.Attachment: File,
	document.Frame:      Iframe,
	document.ChatCard:   ChatCard,
}

// languages holds Feishu's numbers for the common ones. A fence in another is imported as if it named none.
var languages = map[string]int{
	"text": 1, "bash": 7, "c": 10, "css": 12, "go": 22, "html": 24, "json": 28, "java": 29, "javascript": 30, "js": 30, "markdown": 39,
	"python": 49, "rust": 53, "sql": 56, "sh": 60, "shell": 60, "typescript": 63, "xml": 66, "yaml": 67, "diff": 69, "toml": 75,
}

const (
	headingLevels = 9
	// importedImageSide is the width and height of every imported image, since none is ever fetched.
	importedImageSide = 240
)

func (im importer) block(b document.Block, continuesList bool) *Block {
	switch b.Kind {
	case document.Heading:
		level := min(max(b.Level, 1), headingLevels)
		return textBlock(Heading1+Type(level-1), b.Text, Object{})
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
		return codeBlock(b)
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

func codeBlock(b document.Block) *Block {
	style := Object{}
	if language, ok := languages[strings.ToLower(b.Source)]; ok {
		style["language"] = language
	}
	code := strings.TrimSuffix(b.Text.String(), "\n")
	return textBlock(Code, document.Plain(code), style)
}

func (im importer) image(source string) *Block {
	token := im.imageToken
	if source == "" { // there is nothing to upload
		token = ""
	}
	image := New(Image, Object{"token": token, "width": importedImageSide, "height": importedImageSide})
	image.imageURL = source
	return image
}

// table is as wide as the longest row. Shorter ones are filled with empty cells.
func (im importer) table(rows [][]document.Text) *Block {
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	var cells []*Block
	for _, row := range rows {
		for _, text := range row {
			cells = append(cells, im.cell(text))
		}
		cells = append(cells, emptyCells(columns-len(row))...)
	}
	return &Block{Type: Table, Children: cells, table: tableProperty{Rows: len(rows), Columns: columns}}
}

func (im importer) cell(text document.Text) *Block {
	cell := New(Cell, nil, textBlock(Text, text, Object{}))
	for _, span := range text {
		if span.Kind == document.Picture {
			cell.Children = append(cell.Children, im.image(span.Link))
		}
	}
	return cell
}
