package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// renderMarkdown turns Markdown into tags for the builder. They are never shown to a browser.
func renderMarkdown(source string) (_ string, err error) {
	gfm, err := toGFM(source)
	if err != nil {
		return "", err
	}
	defer recoverPastLimit(&err)

	converter, inlines := newConverter()
	markdown := []byte(gfm)
	tree := converter.Parser().Parse(text.NewReader(markdown))
	var tags strings.Builder
	tags.Grow(inlines.size)
	err = converter.Renderer().Render(&cappedWriter{to: &tags}, markdown, tree)
	return tags.String(), err
}

// newConverter sets goldmark up for one draft.
func newConverter() (goldmark.Markdown, *flattener) {
	const beforeTables, last = 150, 1000
	budget := &blockBudget{}
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers(budget)...),
			parser.WithInlineParsers(inlineParsers()...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(budget, beforeTables)),
		)),
		goldmark.WithExtensions(extension.Table, extension.TaskList, newFootnoteSyntax(budget)),
		goldmark.WithRendererOptions(
			html.WithUnsafe(), // passes the draft's own tags on
			renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
		),
	)
	inlines := newFlattener(converter.Renderer())
	converter.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(inlines, last)))
	return converter, inlines
}

// inlineParsers returns goldmark's parsers and ours. Of two parsers for one character, the lower priority is tried first.
func inlineParsers() []util.PrioritizedValue {
	const first, beforeLinks, beforeEmphasis = -1, 150, 450
	pairingSteps := new(int)
	parsers, emphasis := parser.DefaultInlineParsers(), parser.NewEmphasisParser()
	for n := range parsers {
		if parsers[n].Value == emphasis {
			parsers[n].Value = countedPairing{InlineParser: emphasis, steps: pairingSteps}
		}
	}
	return append(parsers,
		util.Prioritized(&markCounter{}, first),
		util.Prioritized(formulas{}, beforeLinks),
		util.Prioritized(countedPairing{InlineParser: doubleMarks{}, steps: pairingSteps}, beforeEmphasis),
		util.Prioritized(underscores{}, beforeEmphasis),
	)
}

// blockParsers returns goldmark's parsers, with rawBlocks in place of the one for HTML. All draw on the budget.
func blockParsers(budget *blockBudget) []util.PrioritizedValue {
	parsers, htmlBlocks := parser.DefaultBlockParsers(), parser.NewHTMLBlockParser()
	for n := range parsers {
		blocks := parsers[n].Value.(parser.BlockParser)
		if blocks == htmlBlocks {
			blocks = rawBlocks{BlockParser: htmlBlocks}
		}
		parsers[n].Value = countedBlocks{BlockParser: blocks, budget: budget}
	}
	return parsers
}

// rawBlocks keeps only comments and preformatted text from being read as Markdown.
// Inside every other tag, Feishu's dialects go on reading it.
type rawBlocks struct{ parser.BlockParser }

func (r rawBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	line = bytes.TrimSpace(line)
	if bytes.HasPrefix(line, []byte("<!--")) || bytes.HasPrefix(line, []byte("<pre")) {
		return r.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}
