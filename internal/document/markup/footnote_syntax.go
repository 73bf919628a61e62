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
}

// definitionPlace remembers where a definition stood before goldmark moved it to its list of footnotes.
type definitionPlace struct {
	definition  *extast.Footnote
	placeholder ast.Node
}

func newFootnoteSyntax(budget *blockBudget) *footnoteSyntax {
	return &footnoteSyntax{BlockParser: countedBlocks{BlockParser: extension.NewFootnoteBlockParser(), budget: budget}}
}

// Extend installs the parts at the priorities that goldmark's own extension has.
func (s *footnoteSyntax) Extend(m goldmark.Markdown) {
	references := footnoteReferences{InlineParser: extension.NewFootnoteParser(), syntax: s, tags: map[int]string{}}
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
}

func (s *footnoteSyntax) render(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	note, isNote := node.(*extast.Footnote)
	if !isNote {
		return ast.WalkContinue, nil
	}
	tag := "</" + footnoteTag + ">"
	if entering {
		tag = fmt.Sprintf(`<%s label="%s" number="%d">`, footnoteTag, html.EscapeString(string(note.Ref)), max(note.Index, 0))
	}
	_, err := w.WriteString(tag)
	return ast.WalkContinue, err
}

// footnoteReferences turns each reference that goldmark finds into tags at once.
// goldmark keeps its own nodes for references to the end, and one that stood in the tree would keep its neighbours too.
type footnoteReferences struct {
	parser.InlineParser
	syntax *footnoteSyntax
	tags   map[int]string // by number
}

func (r footnoteReferences) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	reference, found := r.InlineParser.Parse(parent, reader, pc).(*extast.FootnoteLink)
	if !found {
		return nil
	}
	number := reference.Index
	if r.tags[number] == "" {
		at := slices.IndexFunc(r.syntax.places, func(place definitionPlace) bool { return place.definition.Index == number })
		label := html.EscapeString(string(r.syntax.places[at].definition.Ref))
		r.tags[number] = fmt.Sprintf(`<%s label="%s">[%d]</%[1]s>`, footnoteMarkTag, label, number)
	}
	return rawTags(r.tags[number])
}
