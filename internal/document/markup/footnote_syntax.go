package markup

import (
	"fmt"
	"html"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Tags of our own, by which the Markdown renderer tells the builder of footnotes.
const (
	footnoteTag     = "md-footnote"
	footnoteMarkTag = "md-footnote-mark"
)

// footnoteSyntax is goldmark's footnote extension, but for one thing: it renders every
// definition where it was typed, also one that nothing refers to. It serves one conversion.
type footnoteSyntax struct {
	parser.BlockParser
	places []definitionPlace
	labels map[int]string // by number
}

// definitionPlace remembers where a definition stood before goldmark moved it to its list of footnotes.
type definitionPlace struct {
	definition  *extast.Footnote
	placeholder ast.Node
}

func newFootnoteSyntax() *footnoteSyntax {
	return &footnoteSyntax{BlockParser: extension.NewFootnoteBlockParser(), labels: map[int]string{}}
}

// Extend installs the parts at the priorities that goldmark's own extension has.
func (s *footnoteSyntax) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(s, 999)),
		parser.WithInlineParsers(util.Prioritized(extension.NewFootnoteParser(), 101)),
		parser.WithASTTransformers(util.Prioritized(s, 999)),
	)
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(s, 500)))
}

// Close leaves a placeholder where a definition stood.
func (s *footnoteSyntax) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	place := definitionPlace{definition: node.(*extast.Footnote), placeholder: ast.NewTextBlock()}
	node.Parent().InsertBefore(node.Parent(), node, place.placeholder)
	s.places = append(s.places, place)
	s.BlockParser.Close(node, reader, pc)
}

// Transform puts the definitions back, now that goldmark has numbered them.
func (s *footnoteSyntax) Transform(*ast.Document, text.Reader, parser.Context) {
	for _, place := range s.places {
		parent := place.placeholder.Parent()
		parent.ReplaceChild(parent, place.placeholder, place.definition)
		s.labels[place.definition.Index] = string(place.definition.Ref)
	}
}

func (s *footnoteSyntax) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(extast.KindFootnoteList, s.render)
	registry.Register(extast.KindFootnote, s.render)
	registry.Register(extast.KindFootnoteLink, s.render)
}

func (s *footnoteSyntax) render(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	var err error
	switch node := node.(type) {
	case *extast.Footnote:
		if entering {
			_, err = fmt.Fprintf(w, `<%s label="%s" number="%d">`, footnoteTag, html.EscapeString(string(node.Ref)), max(node.Index, 0))
		} else {
			_, err = fmt.Fprintf(w, `</%s>`, footnoteTag)
		}
	case *extast.FootnoteLink:
		if entering {
			_, err = fmt.Fprintf(w, `<%s label="%s">[%d]</%[1]s>`, footnoteMarkTag, html.EscapeString(s.labels[node.Index]), node.Index)
		}
	}
	return ast.WalkContinue, err
}
