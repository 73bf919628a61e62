package blocks

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Ids that stand for the first and the last block of a document.
const (
	firstBlock = "0"
	lastBlock  = "-1"
)

// Selection is a run of neighbouring blocks. It is empty if the log does not show them.
type Selection struct {
	document *Document
	nodes    []*node
}

func (d *Document) find(id string) *node {
	if id != firstBlock && id != lastBlock {
		return d.byID[id]
	}
	if d.root == nil {
		return nil
	}
	all := d.blocksOf(d.root)
	at := 0
	if id == lastBlock {
		at = len(all) - 1
	}
	if len(all) == 0 || all[at].isGap() {
		return nil
	}
	return all[at]
}

// Select returns the blocks from one id through another.
func (d *Document) Select(from, through string) Selection {
	first, last := d.find(from), d.find(through)
	switch {
	case first == nil, last == nil, first.container() != last.container():
		return Selection{document: d}
	case first == last:
		return Selection{document: d, nodes: []*node{first}}
	case first.container().scattered:
		return Selection{document: d}
	}
	siblings := d.blocksOf(first.container())
	start, end := slices.Index(siblings, first), slices.Index(siblings, last)
	if start < 0 || end < start {
		return Selection{document: d}
	}
	return Selection{document: d, nodes: siblings[start : end+1]}
}

// Count returns how many blocks stand directly in the document, or -1 if that is not known.
func (d *Document) Count() int {
	if d.root == nil {
		return -1
	}
	all := d.blocksOf(d.root)
	if slices.ContainsFunc(all, (*node).isGap) {
		return -1
	}
	return len(all)
}

// Children returns the blocks at indexes start to end, without end, of a block or of the document itself.
func (d *Document) Children(parent string, start, end int) Selection {
	within := d.byID[parent]
	if d.IsNamed(parent) {
		within = d.root
	}
	if within == nil {
		return Selection{document: d}
	}
	all := d.blocksOf(within)
	if within != d.root {
		all = slices.DeleteFunc(all, (*node).isInline)
	}
	if start < 0 || end <= start || end > len(all) || slices.ContainsFunc(all[:end], (*node).isGap) {
		return Selection{document: d}
	}
	return Selection{document: d, nodes: all[start:end]}
}

// isInline reports whether a node is part of its parent's own words, and holds no block.
func (n *node) isInline() bool {
	isBlock := n.id != "" || n.isList() || slices.Contains(blockTags, n.tag)
	return !isBlock && !n.isGap()
}

var blockTags = strings.Fields(`p h1 h2 h3 h4 h5 h6 h7 h8 h9 li pre blockquote checkbox table thead tbody tr td th img hr
	callout grid column`)

// Len returns the number of blocks.
func (s Selection) Len() int { return len(s.nodes) }

// Text returns the blocks with all that is inside them, or "" if the log does not show all of it.
func (s Selection) Text() string {
	var text strings.Builder
	for _, n := range s.nodes {
		var block strings.Builder
		n.writeTo(&block)
		text.WriteString(n.inList(block.String()))
	}
	s.document.work += text.Len() + tagSize*len(s.nodes)
	if strings.Contains(text.String(), files.Unknown) {
		return ""
	}
	return text.String()
}

// inList puts list items in a list of the kind that the node is in. It returns any other text as it is.
func (n *node) inList(text string) string {
	isItem := strings.HasPrefix(text, "<li>") || strings.HasPrefix(text, "<li ")
	if !isItem || n.tag != "li" {
		return text
	}
	if n.parent.tag == "ol" {
		return "<ol>" + text + "</ol>"
	}
	return "<ul>" + text + "</ul>"
}

// Beside returns content as it reads beside the selection: bare list items take the kind of its list.
func (s Selection) Beside(content string) string {
	if len(s.nodes) == 0 {
		return content
	}
	return s.nodes[0].inList(content)
}

// InTable reports whether the selection is a part of a table.
func (s Selection) InTable() bool {
	if len(s.nodes) == 0 {
		return false
	}
	if s.nodes[0].tag == "tr" { // an answer may show rows without their table
		return true
	}
	for n := s.nodes[0].parent; n != nil; n = n.parent {
		if n.tag == "table" {
			return true
		}
	}
	return false
}

// IsBlank reports whether the selection is only empty paragraphs, which no text can name.
func (s Selection) IsBlank() bool {
	blank := len(s.nodes) > 0
	for _, n := range s.nodes {
		n.walk(func(inner *node) {
			blank = blank && (inner.tag == "p" || inner.tag == "" && strings.TrimSpace(inner.start) == "")
		})
	}
	return blank
}
