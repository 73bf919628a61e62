package markup

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// The types in this file count what goldmark makes while it makes it, and stop it at a limit.
// A count taken beforehand would have to guess how goldmark reads each line, and a wrong guess could cost gigabytes.

// pastLimit is the panic that stops goldmark, whose parsers cannot return an error.
type pastLimit struct{ err error }

// recoverPastLimit turns that panic into an error. Whatever runs goldmark defers it.
func recoverPastLimit(err *error) {
	switch reason := recover().(type) {
	case nil:
	case pastLimit:
		*err = reason.err
	default:
		panic(reason)
	}
}

func stopIf(isPast bool, err error) {
	if isPast {
		panic(pastLimit{err: err})
	}
}

// blockBudget counts the blocks of one draft.
type blockBudget struct {
	nodes int
	// nestedLines counts each line once for every block that it stands in. goldmark keeps a record of each.
	nestedLines int
}

func (b *blockBudget) addNodes(count int) {
	const nodesPerBlock = 3 // an item may be a list, the item and its paragraph
	b.nodes += count
	stopIf(b.nodes > nodesPerBlock*document.MaxBlocks, errTooLong)
}

// Transform counts the cells of the table that a paragraph is about to become. It changes nothing.
func (b *blockBudget) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	lineAt := func(n int) []byte { return reader.Source()[lines.At(n).Start:lines.At(n).Stop] }
	widest := 0 // the most cells that any delimiter row would give the table
	for n := 1; n < lines.Len(); n++ {
		if isDelimiterRow(lineAt(n)) {
			// Every row is padded to the width of the delimiter row. The header is not cut to it.
			widest = max(widest, countCells(lineAt(n-1))+countCells(lineAt(n))*(lines.Len()-n-1))
			stopIf(countCells(lineAt(n)) > document.MaxBlocks, errTooLong)
		}
	}
	b.addNodes(widest)
}

func isDelimiterRow(line []byte) bool {
	return len(bytes.Trim(line, "|-: \t\n")) == 0 && bytes.ContainsRune(line, '-')
}

func countCells(row []byte) int {
	row = bytes.TrimSpace(row)
	row = bytes.TrimSuffix(bytes.TrimPrefix(row, []byte("|")), []byte("|"))
	return bytes.Count(row, []byte("|")) + 1
}

// countedBlocks is a block parser that draws on a budget.
type countedBlocks struct {
	parser.BlockParser
	budget *blockBudget
}

func (c countedBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	const nodesPerLevel = 4
	stopIf(len(pc.OpenedBlocks()) > nodesPerLevel*document.MaxDepth, errTooDeep)
	node, state := c.BlockParser.Open(parent, reader, pc)
	if node != nil {
		c.budget.addNodes(1)
	}
	return node, state
}

func (c countedBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	c.budget.nestedLines++
	stopIf(c.budget.nestedLines > maxNestedLines, errTooManyNestedLines)
	return c.BlockParser.Continue(node, reader, pc)
}

// markCounter is an inline parser that only counts the marks of each paragraph. It must be tried first.
type markCounter struct{ marks, brackets int }

func (*markCounter) Trigger() []byte { return []byte("*_~`$<[") }

func (c *markCounter) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	c.marks++
	if reader.Peek() == '[' {
		c.brackets++
	}
	stopIf(c.marks > maxMarks, errTooManyMarks)
	stopIf(c.brackets > maxBrackets, errTooManyLinks)
	return nil
}

func (c *markCounter) CloseBlock(ast.Node, text.Reader, parser.Context) { *c = markCounter{} }

// countedPairing is an inline parser whose emphasis marks count the steps that pairing them takes.
// For each mark that closes nothing, goldmark searches all that are still open.
type countedPairing struct {
	parser.InlineParser
	steps *int
}

func (c countedPairing) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	node := c.InlineParser.Parse(parent, reader, pc)
	if mark, isMark := node.(*parser.Delimiter); isMark {
		mark.Processor = countedSteps{DelimiterProcessor: mark.Processor, steps: c.steps}
	}
	return node
}

type countedSteps struct {
	parser.DelimiterProcessor
	steps *int
}

func (c countedSteps) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	*c.steps++
	stopIf(*c.steps > maxPairingSteps, errTooManyUnpaired)
	return c.DelimiterProcessor.CanOpenCloser(opener, closer)
}
