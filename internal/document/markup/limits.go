package markup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// These limits bound the work of parsing, and those of package document its result. docs/limits.md states them all.
const (
	// MaxSize is the limit on a draft or a local document, in bytes.
	MaxSize  = 16 * input.MiB
	maxLines = 1_000_000
	// maxRendered bounds the tags that Markdown is rendered to. One byte becomes at most six, but for a reference.
	maxRendered = 6 * MaxSize

	maxNestedLines  = 5_000_000
	maxDefinitions  = 5000 // of links and footnotes
	maxPairingSteps = 30_000_000

	maxBrackets = 1000    // in one paragraph
	maxMarks    = 250_000 // in one paragraph
)

var (
	errTooDeep            = fmt.Errorf("quotes, lists or tags are nested more than %d deep", document.MaxDepth)
	errTooLong            = document.ErrTooManyBlocks
	errTooManyLines       = fmt.Errorf("there are more than %d lines", maxLines)
	errTooManyNestedLines = fmt.Errorf("there are more than %d lines, counting each once for every list and quote around it", maxNestedLines)
	errTooManyDefined     = fmt.Errorf("more than %d links and footnotes are defined", maxDefinitions)
	errTooManyUnpaired    = errors.New("paragraphs have thousands of emphasis marks that nothing closes")
	errTooManyLinks       = fmt.Errorf("a paragraph has more than %d links or brackets", maxBrackets)
	errTooManyMarks       = fmt.Errorf("a paragraph has more than %d marks of emphasis, code, formulas or tags", maxMarks)

	// nestingMark opens a quote or a list item.
	nestingMark = regexp.MustCompile(`^[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])`)
)

// limiter refuses, line by line, the Markdown on which the parser's time would grow with the square of its size.
// It runs before the parser, so it judges each line by its looks alone. budget.go has the limits that need the parser.
type limiter struct{ definitions int }

// admit takes the next line outside code blocks.
func (l *limiter) admit(line string) error {
	content := strings.TrimLeft(line, " \t")
	if strings.HasPrefix(content, "[") && strings.Contains(content, "]:") {
		l.definitions++
	}
	switch {
	case l.definitions > maxDefinitions:
		return errTooManyDefined
	case isIndentedTooFar(line, content), hasTooManyMarks(content):
		return errTooDeep
	}
	return nil
}

func isIndentedTooFar(line, content string) bool {
	const spacesPerLevel = 4
	return len(line)-len(content) > spacesPerLevel*document.MaxDepth && nestingMark.MatchString(content)
}

// hasTooManyMarks reports whether one line opens too many quotes and lists, as in "> > > - - -".
func hasTooManyMarks(line string) bool {
	if len(line) <= document.MaxDepth {
		return false
	}
	if isDivider := strings.Trim(line, "-* \t") == ""; isDivider {
		return false
	}
	for range document.MaxDepth + 1 {
		mark := nestingMark.FindString(line)
		if mark == "" {
			return false
		}
		line = line[len(mark):]
	}
	return true
}
