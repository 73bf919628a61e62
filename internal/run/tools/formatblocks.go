package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// Blocks writes a flat list of blocks as a tree. It starts from those that are no other's children.
func (n node) Blocks(path string) string {
	list := within(n.value, path).Array()
	n.index(list)
	isChild := map[string]bool{}
	for _, block := range list {
		for _, id := range block.Get(n.format.Children).Array() {
			isChild[id.Str] = true
		}
	}
	var text strings.Builder
	for _, block := range list {
		if id := block.Get(n.format.ID).Str; !isChild[id] {
			delete(n.unwritten, id)
			text.WriteString(n.write(block))
		}
	}
	return text.String()
}

// BlocksFrom writes a flat list of blocks as a tree. It starts from those whose ids are listed at the second path.
func (n node) BlocksFrom(path, idsPath string) string {
	n.index(within(n.value, path).Array())
	return strings.Join(n.writeIDs(idsPath), "")
}

func (n *node) index(list []gjson.Result) {
	n.unwritten = make(map[string]gjson.Result, len(list))
	for _, block := range list {
		n.unwritten[block.Get(n.format.ID).Str] = block
	}
}

// writeIDs writes each block once, so that a loop among the ids cannot make the text grow.
func (n node) writeIDs(path string) []string {
	var texts []string
	for _, id := range within(n.value, path).Array() {
		block, found := n.unwritten[id.Str]
		if !found || id.Type != gjson.String {
			texts = append(texts, shell.Unknown)
			continue
		}
		delete(n.unwritten, id.Str)
		texts = append(texts, n.write(block))
	}
	return texts
}

// Children writes the blocks inside this one.
func (n node) Children() string { return strings.Join(n.writeIDs(n.format.Children), "") }

// Rows writes the blocks inside this one, and groups them by the number of columns that stands at the path.
func (n node) Rows(path string) [][]string {
	columns := int(within(n.value, path).Int())
	if columns < 1 {
		return [][]string{{shell.Unknown}}
	}
	return slices.Collect(slices.Chunk(n.writeIDs(n.format.Children), columns))
}

// ID returns the block's id as an attribute, with a space before it, or nothing.
func (n node) ID() string {
	if !n.Has(n.format.ID) {
		return ""
	}
	return ` id="` + n.XML(n.format.ID) + `"`
}
