package markup

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// renderMarkdown turns Markdown into tags for the builder. They are never shown to a browser.
func renderMarkdown(source string) (string, error) {
	gfm, err := toGFM(source)
	if err != nil {
		return "", err
	}
	blockParsers := parser.DefaultBlockParsers()
	for i, blockParser := range blockParsers {
		if blockParser.Value == parser.NewHTMLBlockParser() {
			blockParsers[i].Value = rawBlocks{parser.NewHTMLBlockParser()}
		}
	}
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers...),
			parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(doubleMarks{}, 450), util.Prioritized(underscores{}, 450), util.Prioritized(formulas{}, 150))...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))),
		goldmark.WithExtensions(extension.Table, extension.TaskList, newFootnoteSyntax()),
		goldmark.WithRendererOptions(htmlrenderer.WithUnsafe(), renderer.WithNodeRenderers(
			util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500))))
	var tags strings.Builder
	err = converter.Convert([]byte(gfm), &tags)
	return tags.String(), err
}

// rawBlocks keeps only comments and preformatted text from being read as Markdown.
// Inside every other tag, Feishu's dialects go on reading it.
type rawBlocks struct{ parser.BlockParser }

func (r rawBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if line = bytes.TrimSpace(line); bytes.HasPrefix(line, []byte("<!--")) || bytes.HasPrefix(line, []byte("<pre")) {
		return r.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

// doubleMarks reads ** and ~~ also beside CJK punctuation, where CommonMark
// refuses them. A single ~ stays text, since Chinese writes ranges as 3~5.
type doubleMarks struct{}

func (doubleMarks) Trigger() []byte { return []byte("*~") }

func (d doubleMarks) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, segment := reader.PeekLine()
	mark := parser.ScanDelimiter(line, before, 2, pairedMark(line[0]))
	if mark == nil || mark.Char == '~' && (mark.OriginalLength > 2 || before == '~') {
		return nil
	}
	after := ' '
	if mark.OriginalLength < len(line) {
		after = util.ToRune(line, mark.OriginalLength)
	}
	if before > unicode.MaxASCII || after > unicode.MaxASCII {
		mark.CanOpen, mark.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	mark.Segment = segment.WithStop(segment.Start + mark.OriginalLength)
	reader.Advance(mark.OriginalLength)
	pc.PushDelimiter(mark)
	return mark
}

type pairedMark byte

func (m pairedMark) IsDelimiter(b byte) bool { return b == byte(m) }

func (pairedMark) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (m pairedMark) OnMatch(consumed int) ast.Node {
	if m == '~' {
		return extast.NewStrikethrough()
	}
	return ast.NewEmphasis(consumed)
}

// formulas keeps the backslashes and asterisks of $...$ from being read as Markdown.
type formulas struct{}

var (
	leadingFormula = regexp.MustCompile(`^(?:` + document.FormulaPattern + `)`)
	// Markup, or a price and then words, between two dollar signs.
	notMathematics = regexp.MustCompile(`\*\*|\]\(|</|<br|^\$[\d.,]+(?: [a-z]{2,} |[^\\]*\p{Han})`)
)

func (formulas) Trigger() []byte { return []byte("$") }

func (formulas) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	formula := leadingFormula.Find(line)
	if formula == nil || len(formula) < len(line) && util.IsNumeric(line[len(formula)]) || notMathematics.Match(formula) {
		return nil
	}
	reader.Advance(len(formula))
	return rawTags("<latex>" + html.EscapeString(string(bytes.Trim(formula, "$"))) + "</latex>")
}

// rawTags returns a node that is rendered as it is given.
func rawTags(tags string) ast.Node {
	node := ast.NewString([]byte(tags))
	node.SetCode(true)
	return node
}
