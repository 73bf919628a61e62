package conversion

import (
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

var dividerMarks = regexp.MustCompile(`^(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$`)

// dropTypedDividers takes a paragraph such as "---" for the divider that it stands for, if the draft has dividers.
// Dividers are not compared.
func (r *Reading) dropTypedDividers() {
	if slices.ContainsFunc(r.Draft, func(b Block) bool { return b.Kind == document.Divider }) {
		r.Draft, r.Stored = slices.DeleteFunc(r.Draft, isTypedDivider), slices.DeleteFunc(r.Stored, isTypedDivider)
	}
}

func isTypedDivider(b Block) bool {
	return b.Kind == document.Paragraph && dividerMarks.MatchString(strings.TrimSpace(b.String()))
}

// withoutFrontMatter removes from one side the blocks that spell out the other side's front matter.
// An importer that does not know front matter makes a divider and some text of it, in a form of its own.
// So only the letters and digits are compared.
func withoutFrontMatter(side []Block, other []document.Block) []Block {
	for _, block := range other {
		if block.FrontMatter == "" {
			continue
		}
		from, to := findFrontMatter(side, document.Letters(block.FrontMatter))
		if from < to && to < len(side) && isTypedDivider(side[to]) {
			to++
		}
		return slices.Delete(side, from, to)
	}
	return side
}

// findFrontMatter returns the first range of blocks that opens the side or follows a divider, and holds just these letters.
// The range is empty if there is none.
func findFrontMatter(side []Block, letters string) (from, to int) {
	rest, matches := letters, true
	for n, block := range side {
		text := block.String()
		if block.Kind == document.Divider || strings.HasPrefix(text, "---") {
			from, rest, matches = n, letters, true
		}
		if matches {
			rest, matches = strings.CutPrefix(rest, document.Letters(text))
			matches = matches && block.Kind != document.Image && block.Kind != document.Embed
		}
		if matches && rest == "" {
			return from, n + 1
		}
	}
	return 0, 0
}
