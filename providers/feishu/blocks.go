package feishu

import (
	"cmp"
	"slices"

	larkdocx "github.com/larksuite/oapi-sdk-go/v3/service/docx/v1"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Block types. Dispatch goes by these, since some clients fill in payload keys of other types.
const (
	typePage            = 1
	typeText            = 2
	typeHeading1        = 3
	typeHeading9        = 11
	typeBullet          = 12
	typeOrdered         = 13
	typeCode            = 14
	typeQuote           = 15
	typeEquation        = 16
	typeTodo            = 17
	typeCallout         = 19
	typeDivider         = 22
	typeFile            = 23
	typeImage           = 27
	typeSheet           = 30
	typeTable           = 31
	typeQuoteContainer  = 34
	typeObjective       = 37
	typeKeyResult       = 38
	typeAgendaTitle     = 46
	typeSyncedReference = 50
)

// containers have no content but their children.
var containers = []int{
	typePage,
	24, 25, // a grid, and its columns
	32,     // a table's cell
	33,     // the view of a file
	36, 39, // an OKR, and its progress
	44, 45, 47, // an agenda, its items and their contents
	49, // the source of a synced block
}

// objects are the blocks whose content the listing does not hold. Any other type without children is unknown.
var objects = map[int]document.Object{
	18: document.Base, 20: document.ChatCard, typeFile: document.Attachment, 26: document.Frame,
	21: document.Drawing, 28: document.Drawing, 29: document.Drawing, 40: document.Drawing,
	42: document.Drawing, 43: document.Drawing, 51: document.Drawing, 52: document.Drawing,
	typeSheet: document.Sheet, typeSyncedReference: document.Synced,
}

// tree turns a listing into blocks in reading order.
type tree struct {
	byID     map[string]*larkdocx.Block
	embedded embedded
	visited  map[string]bool
	// unread collects why embedded content could not be read.
	unread []*evidence.Problem
	// err is the first fault in the listing. It ends the walk.
	err error
}

func newTree(listing []*larkdocx.Block, embedded embedded) *tree {
	t := &tree{byID: make(map[string]*larkdocx.Block, len(listing)), visited: make(map[string]bool, len(listing)), embedded: embedded}
	for _, block := range listing {
		t.byID[value(block.BlockId)] = block
	}
	return t
}

func (t *tree) flatten(root string) ([]document.Block, error) {
	blocks := t.add(make([]document.Block, 0, len(t.byID)), root, document.Block{}, 0)
	return blocks, t.err
}

// add appends a block and its descendants. around carries the depth and the wrapper of its place.
func (t *tree) add(out []document.Block, id string, around document.Block, nesting int) []document.Block {
	source := t.byID[id]
	switch {
	case source == nil:
		t.err = inconsistent("the listing lacks block " + id)
	case nesting > document.MaxDepth || len(out) > document.MaxBlocks:
		t.err = &evidence.Problem{Cause: evidence.TooLarge, Detail: "too many blocks, or nested too deep"}
	}
	if t.err != nil || t.visited[id] {
		return out
	}
	t.visited[id] = true

	if value(source.BlockType) == typeTable {
		around.Kind, around.Rows = document.Table, t.rows(source, nesting)
		return append(out, around)
	}
	block, inside, isKnown := readBlock(source, around)
	if !isKnown && len(source.Children) == 0 {
		return t.addObject(out, source, block)
	}
	if block.Kind != "" {
		out = append(out, block)
	}
	for _, child := range source.Children {
		out = t.add(out, child, inside, nesting+1)
	}
	return out
}

// readBlock returns what a block shows by itself, which has no kind if that is nothing, and the place that it makes for its children.
func readBlock(source *larkdocx.Block, around document.Block) (block, inside document.Block, isKnown bool) {
	block, inside = around, around
	switch blockType := value(source.BlockType); blockType {
	case typeCallout:
		inside.Wrapper = document.Callout
	case typeQuoteContainer:
		inside.Wrapper = document.Quote
	case typeDivider:
		block.Kind = document.Divider
	case typeImage:
		image := value(source.Image)
		block.Kind, block.Source = document.Image, value(image.Token)
		if caption := value(value(image.Caption).Content); caption != "" {
			block.Text = document.Plain(caption)
		}
	case typeFile:
		isEmpty := value(value(source.File).Token) == "" // nothing was attached, so there is nothing to see
		return block, inside, isEmpty
	default:
		isKnown = slices.Contains(containers, blockType) || readText(source, &block)
		if block.IsItem() {
			inside.Depth++
		}
		return block, inside, isKnown
	}
	return block, inside, true
}

// addObject appends what a sheet or a synced block shows, or else a block that stands for the object.
func (t *tree) addObject(out []document.Block, source *larkdocx.Block, block document.Block) []document.Block {
	content := t.embedded[embeddedKey(source)]
	if content.Known() {
		return append(out, content.Value...)
	}
	if content.Asked() {
		t.unread = append(t.unread, content.Problem)
	}
	block.Kind, block.Object = document.Embed, cmp.Or(objects[value(source.BlockType)], document.Unknown)
	return append(out, block)
}

func (t *tree) rows(table *larkdocx.Block, nesting int) [][]document.Text {
	ids := table.Children
	if len(ids) == 0 {
		ids = value(table.Table).Cells
	}
	cells := make([]document.Text, len(ids))
	for i, id := range ids {
		for _, block := range t.add(nil, id, document.Block{}, nesting+1) {
			cells[i] = cells[i].AddLine(block.AsCellText())
		}
	}
	columns := value(value(value(table.Table).Property).ColumnSize)
	return slices.Collect(slices.Chunk(cells, max(columns, 1)))
}
