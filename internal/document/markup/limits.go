package markup

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

const (
	maxBrackets    = 1000 // in one paragraph
	maxDefinitions = 5000 // of links and footnotes
)

var (
	errTooDeep        = fmt.Errorf("quotes, lists or tags are nested more than %d deep", document.MaxDepth)
	errTooLong        = fmt.Errorf("there are more than %d blocks and table cells", document.MaxBlocks)
	errTooManyLinks   = fmt.Errorf("a paragraph has more than %d links or brackets", maxBrackets)
	errTooManyDefined = fmt.Errorf("more than %d links and footnotes are defined", maxDefinitions)

	nestingMark = regexp.MustCompile(`^[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])`)
)

// budget refuses, line by line, the Markdown on which the parser's time or memory would grow with the square of its size.
type budget struct {
	units, definitions int
	columns, brackets  int // of the table and the paragraph that the line is in
}

func (b *budget) admit(line string) error {
	content := strings.TrimLeft(line, " \t")
	switch {
	case content == "":
		b.columns, b.brackets = 0, 0
		return nil
	case strings.Contains(content, "-") && strings.Trim(content, "|-:> \t") == "":
		b.columns = strings.Count(content, "|")
	case content[0] == '[' && strings.Contains(content, "]:"):
		b.definitions, b.brackets = b.definitions+1, 0
	case b.brackets > 0 && (b.columns > 0 || content[0] == '#' || nestingMark.MatchString(strings.TrimLeft(content, "> "))):
		b.brackets = 0
	}
	b.brackets += strings.Count(content, "[")
	switch b.units += max(b.columns-1, 1); {
	case b.units > 2*document.MaxBlocks: // a block may take several lines
		return errTooLong
	case b.definitions > maxDefinitions:
		return errTooManyDefined
	case b.brackets > maxBrackets:
		return errTooManyLinks
	case len(line)-len(content) > 4*document.MaxDepth && nestingMark.MatchString(content), hasTooManyMarks(content):
		return errTooDeep
	}
	return nil
}

func hasTooManyMarks(line string) bool {
	if len(line) <= document.MaxDepth || strings.Trim(line, "-* \t") == "" {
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
