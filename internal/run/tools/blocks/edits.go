package blocks

import (
	"slices"
	"strings"
)

// Replace puts content in place of the selection. With no content it deletes it.
func (s Selection) Replace(content string) {
	if len(s.nodes) == 0 {
		s.document.editElsewhere()
		return
	}
	first := s.nodes[0]
	parent, at := first.parent, first.position()
	for _, n := range s.nodes {
		s.document.unlearn(n)
		if position := n.position(); position >= 0 {
			n.parent.children = slices.Delete(n.parent.children, position, position+1)
		}
	}
	added := s.document.blocksIn(content)
	parent.adopt(at, added...)
	// Where a tool keeps a replaced block's id, a later edit may name it again.
	blocks := (&node{children: added}).blocks()
	isOneNewBlock := len(blocks) == 1 && blocks[0].id == "" && !blocks[0].isGap()
	if isOneNewBlock && first.id != "" {
		blocks[0].id = first.id
		s.document.byID[first.id] = blocks[0]
	}
}

// InsertBefore adds content before the selection.
func (s Selection) InsertBefore(content string) { s.insert(0, 0, content) }

// InsertAfter adds content after the selection.
func (s Selection) InsertAfter(content string) { s.insert(len(s.nodes)-1, 1, content) }

// insert adds content at an offset from the position of one of the selected blocks.
func (s Selection) insert(index, offset int, content string) {
	if len(s.nodes) == 0 {
		s.document.editElsewhere()
		return
	}
	// The position is taken first, since reading the content may turn the block into a gap.
	parent, at := s.nodes[index].parent, s.nodes[index].position()
	parent.adopt(at+offset, s.document.blocksIn(content)...)
}

// editElsewhere notes an edit at a block that the log has not shown. It may lie between or inside those that it has,
// so only the blocks that hold no others are kept, each on its own.
func (d *Document) editElsewhere() {
	d.work += d.size
	for id, n := range d.byID {
		n.container().scattered = true
		if slices.ContainsFunc(n.children, func(child *node) bool { return !child.isInline() }) {
			delete(d.byID, id)
		}
	}
	d.LoseCount()
}

// Words returns the one selected block without the blocks inside it, or "" if the log does not show it.
func (s Selection) Words() string {
	if len(s.nodes) != 1 {
		return ""
	}
	var words strings.Builder
	for _, child := range s.nodes[0].children {
		if child.isInline() {
			child.writeTo(&words)
		} else if child.isGap() {
			return ""
		}
	}
	return s.WithWords(words.String())
}

// WithWords returns a block of the selected one's kind that holds these words. It is a paragraph if the kind is not known.
func (s Selection) WithWords(words string) string {
	if len(s.nodes) != 1 || s.nodes[0].end == "" {
		return "<p>" + words + "</p>"
	}
	n := s.nodes[0]
	return n.inList(n.start + words + n.end)
}

// ReplaceWords gives the one selected block new words, and keeps its kind and the blocks inside it.
func (s Selection) ReplaceWords(words string) {
	if len(s.nodes) != 1 {
		s.document.editElsewhere()
		return
	}
	n := s.nodes[0]
	n.children = slices.DeleteFunc(n.children, (*node).isInline)
	paragraph := s.document.blocksIn("<p>" + words + "</p>")[0]
	if paragraph.isGap() {
		n.adopt(0, paragraph)
		return
	}
	n.adopt(0, paragraph.children...)
}
