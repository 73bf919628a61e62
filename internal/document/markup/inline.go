package markup

import (
	"bytes"
	"html"
	"regexp"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// doubleMarks reads ** and ~~ also beside CJK punctuation, where CommonMark
// refuses them. A single ~ stays text, since Chinese writes ranges as 3~5.
type doubleMarks struct{}

func (doubleMarks) Trigger() []byte { return []byte("*~") }

func (doubleMarks) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, segment := reader.PeekLine()
	mark := parser.ScanDelimiter(line, before, len("**"), pairedMark(line[0]))
	if mark == nil {
		return nil
	}
	isLongerRun := mark.OriginalLength > len("~~") || before == '~'
	if mark.Char == '~' && isLongerRun {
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

// pairedMark tells goldmark what a pair of ** or ~~ encloses.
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
	// Between two dollar signs, each of these shows that they are not a formula's.
	holdsMarkup     = regexp.MustCompile(`\*\*|\]\(|</|<br`)
	startsWithPrice = regexp.MustCompile(`^\$[\d.,]+(?: [a-z]{2,} |[^\\]*\p{Han})`)
)

func (formulas) Trigger() []byte { return []byte("$") }

func (formulas) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	formula := leadingFormula.Find(line)
	if formula == nil {
		return nil
	}
	after := line[len(formula):]
	endsInPrice := len(after) > 0 && util.IsNumeric(after[0]) // as in $5-$10
	if endsInPrice || startsWithPrice.Match(formula) || holdsMarkup.Match(formula) {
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
