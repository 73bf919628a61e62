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

	// nestingMark opens a quote or a list item.
	nestingMark = regexp.MustCompile(`^[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])`)
)

// limiter refuses, line by line, the Markdown on which the parser's time or memory would grow with the square of its size.
// It runs before the parser, so it judges each line by its looks alone.
type limiter struct {
	// size counts the lines, and for a table the cells.
	size        int
	definitions int
	// pipes counts the "|" in the delimiter row of the table that the line is in, and is 0 outside tables.
	pipes int
	// brackets counts the "[" in the paragraph that the line is in.
	brackets int
}

// admit takes the next line outside code blocks.
func (l *limiter) admit(line string) error {
	content := strings.TrimLeft(line, " \t")
	if content == "" {
		l.pipes, l.brackets = 0, 0
		return nil
	}
	l.count(content)

	const linesPerBlock = 2
	switch {
	case l.size > linesPerBlock*document.MaxBlocks:
		return errTooLong
	case l.definitions > maxDefinitions:
		return errTooManyDefined
	case l.brackets > maxBrackets:
		return errTooManyLinks
	case isIndentedTooFar(line, content), hasTooManyMarks(content):
		return errTooDeep
	}
	return nil
}

func (l *limiter) count(content string) {
	switch {
	case isDelimiterRow(content):
		l.pipes = strings.Count(content, "|")
	case content[0] == '[' && strings.Contains(content, "]:"):
		l.definitions++
		l.brackets = 0
	case l.brackets > 0 && l.startsBlock(content):
		l.brackets = 0
	}
	l.brackets += strings.Count(content, "[")
	l.size += max(l.pipes-1, 1) // the parser pads every row to the header's width
}

func isDelimiterRow(content string) bool {
	return strings.Contains(content, "-") && strings.Trim(content, "|-:> \t") == ""
}

// startsBlock reports whether a line is a table's row, a heading or a list item, and so no more of the paragraph above.
func (l *limiter) startsBlock(content string) bool {
	return l.pipes > 0 || content[0] == '#' || nestingMark.MatchString(strings.TrimLeft(content, "> "))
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
