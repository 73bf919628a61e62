package compare

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// footnoteMark matches the start of a numbered note, the start of a typed definition, or a typed reference.
var footnoteMark = regexp.MustCompile(`^\[(?P<number>\d+)\]:? *|^\[\^(?P<defined>[^\]\s]+)\]: *|\[\^(?P<referred>[^\]\s]+)\]`)

// The groups of footnoteMark.
const (
	numberGroup = iota + 1
	definedGroup
	referredGroup
)

// footnoteNumbers numbers the footnotes that one side holds as typed, as an importer that knows footnotes would have.
type footnoteNumbers struct {
	// defined holds the labels that have a definition. Any other "[^a]" is text, such as a regular expression.
	defined map[string]bool
	numbers map[string]int // by label
}

// definedLabels returns the labels of the definitions that stand as typed in any of the lists of blocks.
func definedLabels(sides ...[]document.Block) map[string]bool {
	labels := map[string]bool{}
	for _, blocks := range sides {
		for _, block := range blocks {
			if len(block.Text) == 0 || !strings.HasPrefix(block.Text[0].Text, "[") {
				continue
			}
			if groups := footnoteMark.FindStringSubmatch(block.String()); groups != nil && groups[definedGroup] != "" {
				labels[groups[definedGroup]] = true
			}
		}
	}
	return labels
}

func newFootnoteNumbers(defined map[string]bool) *footnoteNumbers {
	return &footnoteNumbers{defined: defined, numbers: map[string]int{}}
}

// renumber writes every footnote mark in text as a number in brackets.
func (f *footnoteNumbers) renumber(text string) string {
	if !strings.HasPrefix(text, "[") && !strings.Contains(text, "[^") {
		return text
	}
	return footnoteMark.ReplaceAllStringFunc(text, func(mark string) string {
		groups := footnoteMark.FindStringSubmatch(mark)
		label := groups[definedGroup] + groups[referredGroup]
		switch {
		case label == "":
			return "[" + groups[numberGroup] + "]"
		case !f.defined[label]:
			return mark
		case f.numbers[label] == 0:
			f.numbers[label] = len(f.numbers) + 1
		}
		return "[" + strconv.Itoa(f.numbers[label]) + "]"
	})
}
