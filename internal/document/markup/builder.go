package markup

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// errNotXML says that words stand outside the elements for text. In XML none do, so the draft is Markdown with tags.
var errNotXML = errors.New("the draft is not XML")

// builder turns a stream of tags into blocks. It works on tokens, not on an
// HTML tree, because HTML's repair rules would rename and move Feishu's tags.
//
// It keeps a stack of the open elements. The innermost says what the next words become.
// Words collect in text until a block ends. The block then goes to the document, to a table's cell or to a footnote.
type builder struct {
	dialect  dialect
	ahead    lookahead
	document document.Document

	// open is never empty. Its first element stands for the document itself.
	open []element
	// text holds the words of the block that is being read.
	text document.Text
	// joined is where the words of the last span grow, when more are added to it.
	joined strings.Builder
	// spans counts all spans so far, and writtenOut the bytes that they and the blocks hold.
	spans, writtenOut int
	// newItem is a list item that has begun, and whose words have not. The next paragraph becomes that item.
	newItem   document.Block
	grid      grid
	footnotes footnotes

	// sawLooseText says that some words stood in no element for text.
	sawLooseText bool
}

// build reads tags. On an error it also returns the blocks up to there.
func build(tags string, d dialect) (document.Document, error) {
	b := builder{
		dialect: d,
		ahead:   newLookahead(tags),
		open:    []element{{block: document.Block{Kind: document.Paragraph}}},
	}
	b.document.Blocks = slices.Grow(b.document.Blocks, likelyBlocks(tags))
	err := b.read(html.NewTokenizer(strings.NewReader(tags)))
	return b.document, err
}

// likelyBlocks guesses low how many blocks the tags make. Room for them spares a long list being copied again and again.
func likelyBlocks(tags string) int {
	const longList = 1000
	likely := max(strings.Count(tags, "<p>"), strings.Count(tags, "<li>"))
	if likely < longList {
		return 0
	}
	return min(likely, document.MaxBlocks)
}

func (b *builder) read(tokens *html.Tokenizer) error {
	for {
		kind := tokens.Next()
		b.ahead.advance(len(tokens.Raw()))
		switch kind {
		case html.ErrorToken:
			b.finish()
			if errors.Is(tokens.Err(), io.EOF) {
				return nil
			}
			return tokens.Err()
		case html.TextToken:
			b.addWords(string(tokens.Text()))
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			b.readTag(tokens)
		}
		if err := b.reasonToStop(); err != nil {
			return err
		}
	}
}

func (b *builder) reasonToStop() error {
	const tagsPerLevel = 4 // one level of a list or a table is several tags
	switch {
	case b.dialect == larkXML && b.sawLooseText:
		return errNotXML
	case len(b.open) > tagsPerLevel*document.MaxDepth:
		return errTooDeep
	case len(b.document.Blocks)+b.grid.size+b.footnotes.size > document.MaxBlocks:
		return errTooLong
	case len(b.grid.rows) > document.MaxBlocks: // rows without cells
		return errTooLong
	case b.spans > document.MaxSpans:
		return document.ErrTooManySpans
	case b.writtenOut > document.MaxText:
		return document.ErrTooMuchText
	}
	return nil
}

func (b *builder) finish() {
	b.closeFrom(1)
	b.endBlock()
	b.document.Blocks = b.footnotes.appendTo(b.document.Blocks)
}

func (b *builder) innermost() *element { return &b.open[len(b.open)-1] }

func (b *builder) addWords(words string) {
	e := b.innermost()
	isSpace := strings.TrimSpace(words) == ""
	switch {
	case e.isHidden:
	case e.inTitle:
		b.document.Title = cmp.Or(b.document.Title, strings.TrimSpace(words))
	case isSpace && len(b.text) == 0 && e.block.Kind != document.Code: // the space between two blocks
	default:
		if !isSpace && !e.inTextElement {
			b.sawLooseText = true
		}
		span := e.span
		span.Text = words
		b.addSpan(span)
	}
}

// addSpan adds to the block that is being read. Plain words join the plain words before them,
// since bold and the like are not recorded, and a span takes more memory than most words do.
func (b *builder) addSpan(span document.Span) {
	b.writtenOut += span.Size()
	if len(b.text) == 0 || !span.IsPlain() || !b.text[len(b.text)-1].IsPlain() {
		b.text = append(b.text, span)
		b.spans++
		return
	}
	last := &b.text[len(b.text)-1]
	if b.joined.String() != last.Text {
		b.joined.Reset()
		b.joined.WriteString(last.Text)
	}
	b.joined.WriteString(span.Text)
	last.Text = b.joined.String()
}

// endBlock makes a block of the words read so far, if there are any.
func (b *builder) endBlock() {
	text := b.text
	b.text = b.text[:0]
	if text.IsBlank() {
		return
	}
	text = slices.Clone(text) // the next block reuses the memory, and this one keeps no more than it needs
	block := b.innermost().block
	first, last := &text[0], &text[len(text)-1]
	if block.Kind == document.Code {
		last.Text = strings.TrimSuffix(last.Text, "\n")
	} else {
		first.Text = strings.TrimLeft(first.Text, " \t\n")
		last.Text = strings.TrimRight(last.Text, " \t\n")
	}
	block.Text = text
	b.addBlock(block)
}

// addWordless adds an image, a divider or an embed. A platform has no inline images, so one splits its paragraph.
func (b *builder) addWordless(block document.Block) {
	b.endBlock()
	b.addBlock(block)
}

func (b *builder) addBlock(block document.Block) {
	e := b.innermost()
	b.writtenOut += len(block.Source)
	block.Wrapper, block.Depth = e.block.Wrapper, e.listDepth
	if b.newItem.Kind != "" && block.Kind == document.Paragraph {
		block.Kind, block.Done = b.newItem.Kind, b.newItem.Done
		block.Depth-- // an item does not stand inside itself
		b.newItem = document.Block{}
	}

	switch {
	case e.note != nil && b.grid.depth <= e.note.tables: // in a footnote, and in no table of the footnote's own
		b.footnotes.add(e.note, block)
	case b.grid.inCell():
		if block.Text == nil {
			b.spans++ // an image or an embed becomes one
		}
		b.grid.write(block.AsCellText())
	default:
		block.Definitions = b.footnotes.takeTyped()
		b.document.Blocks = append(b.document.Blocks, block)
	}
}
