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
	cuts := []int{0}
	for node := goldmark.DefaultParser().Parse(text.NewReader([]byte(draft))).FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level <= 2 && heading.Lines().Len() > 0 {
			cuts = append(cuts, strings.LastIndex(draft[:heading.Lines().At(0).Start], "\n")+1)
		}
	}
	var sections []section
	for i, end := range append(cuts[1:], len(draft)) {
		markdown := draft[cuts[i]:end]
		// A section that cannot be read is kept, for the sandbox to refuse.
		if parsed, err := markup.Parse(markdown); err != nil || len(parsed.Blocks) > 0 {
			sections = append(sections, section{markdown, parsed.Blocks})
		}
	}
	return sections
}

// find returns the index of the section with that heading, else of the first that holds the text, else -1.
func find(sections []section, wanted string) int {
	if at := slices.IndexFunc(sections, func(s section) bool { return len(s.blocks) > 0 && s.blocks[0].String() == wanted }); at >= 0 {
		return at
	}
	return slices.IndexFunc(sections, func(s section) bool {
		return wanted != "" && slices.ContainsFunc(s.blocks, func(b document.Block) bool { return strings.Contains(b.String(), wanted) })
	})
}
