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
func renderMarkdown(source string) (string, error) {
	gfm, err := toGFM(source)
	if err != nil {
		return "", err
	}
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers()...),
			parser.WithInlineParsers(inlineParsers()...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(extension.Table, extension.TaskList, newFootnoteSyntax()),
		goldmark.WithRendererOptions(
			html.WithUnsafe(), // passes the draft's own tags on
			renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
		),
	)
	var tags strings.Builder
	err = converter.Convert([]byte(gfm), &tags)
	return tags.String(), err
}

// inlineParsers returns goldmark's parsers and ours. Of two parsers for one character, the lower priority is tried first.
func inlineParsers() []util.PrioritizedValue {
	const beforeLinks, beforeEmphasis = 150, 450
	return append(parser.DefaultInlineParsers(),
		util.Prioritized(formulas{}, beforeLinks),
		util.Prioritized(doubleMarks{}, beforeEmphasis),
		util.Prioritized(underscores{}, beforeEmphasis),
	)
}

// blockParsers returns goldmark's parsers, with rawBlocks in place of the one for HTML.
func blockParsers() []util.PrioritizedValue {
	parsers, htmlBlocks := parser.DefaultBlockParsers(), parser.NewHTMLBlockParser()
	for n := range parsers {
		if parsers[n].Value == htmlBlocks {
			parsers[n].Value = rawBlocks{BlockParser: htmlBlocks}
		}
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
