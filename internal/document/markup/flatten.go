package markup

import (
	"bufio"
	"bytes"
	"io"

	"github.com/yuin/goldmark/ast"

	"github.com/acceptcheck/acceptcheck/internal/document"

	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
)

// flattener renders the inline content of each block as soon as it is parsed, and keeps only the tags.
// goldmark would keep the nodes of the whole draft until the end, at several hundred bytes for each bold word.
//
// It is an inline parser that parses nothing, because only those are told that a block is done. It must be told last.
type flattener struct {
	renderer renderer.Renderer
	// out writes to tags, which holds one block's at a time.
	out  *bufio.Writer
	tags bytes.Buffer
	// size is the length of all blocks' tags.
	size int
}

func newFlattener(r renderer.Renderer) *flattener {
	f := &flattener{renderer: r}
	f.out = bufio.NewWriter(&cappedWriter{to: &f.tags})
	return f
}

func (*flattener) Trigger() []byte { return nil }

func (*flattener) Parse(ast.Node, text.Reader, parser.Context) ast.Node { return nil }

func (f *flattener) CloseBlock(block ast.Node, reader text.Reader, _ parser.Context) {
	if !block.HasChildren() || block.FirstChild().Type() != ast.TypeInline {
		return
	}
	if block.Kind() == extast.KindTableCell {
		unescapePipes(block, reader.Source())
	}
	f.tags.Reset()
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		_ = f.renderer.Render(f.out, reader.Source(), child) // writing to memory does not fail
	}
	f.size += f.tags.Len()
	isPlainText := block.ChildCount() == 1 && block.FirstChild().Kind() == ast.KindText // which is no larger than its tags would be
	if !isPlainText {
		block.RemoveChildren(block)
		block.AppendChild(block, rawTags(f.tags.String()))
	}
}

// unescapePipes drops the backslash of each \| in the code under a table's cell.
// goldmark does so only once the whole draft is parsed, which is too late here.
func unescapePipes(node ast.Node, source []byte) {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		code, isText := child.(*ast.Text)
		if !isText || node.Kind() != ast.KindCodeSpan {
			unescapePipes(child, source)
			continue
		}
		for {
			backslash := bytes.Index(code.Segment.Value(source), []byte(`\|`))
			if backslash < 0 {
				break
			}
			backslash += code.Segment.Start
			node.InsertBefore(node, code, ast.NewRawTextSegment(code.Segment.WithStop(backslash)))
			code.Segment = code.Segment.WithStart(backslash + 1)
		}
	}
}

// cappedWriter stops goldmark once it has written too much. A short reference may stand for a long address, any number of times.
type cappedWriter struct {
	to      io.Writer
	written int
}

func (w *cappedWriter) Write(tags []byte) (int, error) {
	w.written += len(tags)
	stopIf(w.written > maxRendered, document.ErrTooMuchText)
	return w.to.Write(tags)
}
