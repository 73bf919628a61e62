package drill

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

// section is the part of a draft that is sent in one batch.
type section struct {
	markdown string
	blocks   []document.Block
}

// split cuts a draft before each heading of the first or second level.
func split(draft string) []section {
	var sections []section
	start := 0
	for _, end := range append(headingStarts(draft), len(draft)) {
		markdown := draft[start:end]
		start = end
		parsed, err := markup.Parse(markdown)
		isBlank := err == nil && len(parsed.Blocks) == 0
		if !isBlank { // a section that cannot be read is kept, for the sandbox to refuse
			sections = append(sections, section{markdown: markdown, blocks: parsed.Blocks})
		}
	}
	return sections
}

// headingStarts returns where each line begins that holds a heading of the first or second level.
func headingStarts(draft string) []int {
	var starts []int
	root := goldmark.DefaultParser().Parse(text.NewReader([]byte(draft)))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok || heading.Level > 2 || heading.Lines().Len() == 0 {
			continue
		}
		beforeText := draft[:heading.Lines().At(0).Start]
		starts = append(starts, strings.LastIndex(beforeText, "\n")+1)
	}
	return starts
}

// find returns the index of the section with that heading, else of the first that holds the text, else -1.
func find(sections []section, wanted string) int {
	at := slices.IndexFunc(sections, func(s section) bool { return s.startsWith(wanted) })
	if at >= 0 || wanted == "" {
		return at
	}
	return slices.IndexFunc(sections, func(s section) bool { return s.holds(wanted) })
}

func (s section) startsWith(heading string) bool {
	return len(s.blocks) > 0 && s.blocks[0].String() == heading
}

func (s section) holds(words string) bool {
	return slices.ContainsFunc(s.blocks, func(b document.Block) bool { return strings.Contains(b.String(), words) })
}
