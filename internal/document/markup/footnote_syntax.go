package markup

import (
	"fmt"
	"html"
	"slices"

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

func newFootnoteSyntax(budget *blockBudget) *footnoteSyntax {
	definitions := countedBlocks{BlockParser: extension.NewFootnoteBlockParser(), budget: budget}
	return &footnoteSyntax{BlockParser: definitions, labels: map[int]string{}}
}

// Extend installs the parts at the priorities that goldmark's own extension has.
func (s *footnoteSyntax) Extend(m goldmark.Markdown) {
	references := footnoteReferences{InlineParser: extension.NewFootnoteParser()}
	m.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(s, 999)),
		parser.WithInlineParsers(util.Prioritized(references, 101)),
		parser.WithASTTransformers(util.Prioritized(s, 999)),
	)
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(s, 500)))
}

// Close leaves a placeholder where a definition stood.
func (s *footnoteSyntax) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	place := definitionPlace{definition: node.(*extast.Footnote), placeholder: ast.NewTextBlock()}
	node.Parent().InsertBefore(node.Parent(), node, place.placeholder)
	s.places = append(s.places, place)
	stopIf(len(s.places) > maxDefinitions, errTooManyDefined)
	s.BlockParser.Close(node, reader, pc)
}

// Transform puts the definitions back, now that goldmark has numbered them.
func (s *footnoteSyntax) Transform(*ast.Document, text.Reader, parser.Context) {
	for _, place := range s.places {
		parent := place.placeholder.Parent()
		parent.ReplaceChild(parent, place.placeholder, place.definition)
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
			_, err = fmt.Fprintf(w, `<%s label="%s">[%d]</%[1]s>`, footnoteMarkTag, html.EscapeString(s.label(node.Index)), node.Index)
		}
	}
	return ast.WalkContinue, err
}

// label returns the label of the definition to which goldmark has given that number.
func (s *footnoteSyntax) label(number int) string {
	if s.labels[number] == "" {
		at := slices.IndexFunc(s.places, func(place definitionPlace) bool { return place.definition.Index == number })
		s.labels[number] = string(s.places[at].definition.Ref)
	}
	return s.labels[number]
}

// footnoteReferences puts a copy of each reference into the tree.
// goldmark keeps its own to the end, and one that stood in the tree would keep its neighbours in memory too.
type footnoteReferences struct{ parser.InlineParser }

func (r footnoteReferences) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	reference, found := r.InlineParser.Parse(parent, reader, pc).(*extast.FootnoteLink)
	if !found {
		return nil
	}
	return extast.NewFootnoteLink(reference.Index)
}
