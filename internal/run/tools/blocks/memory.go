// Package blocks remembers the blocks that a log showed with their ids, and keeps their text current across edits.
// An edit names its place by id, and a check that compares texts needs that place as text.
//
// All text is in the XML dialect of drafts, in which an element's id attribute is its block's id.
package blocks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Past these limits, the documents that were shown first are forgotten.
const (
	maxDocuments = 256
	maxSize      = 16 * input.MiB
	// tagSize is about what an element costs besides its text.
	tagSize = 128
)

// maxWork bounds the [Document.work] between two reads of a whole document. Past it, the document's blocks are forgotten.
const maxWork = 256 * input.MiB

// Memory holds the documents of one log. The zero value is empty and ready for use.
type Memory struct{ documents []*Document }

// View says how much of a document an answer showed.
type View struct {
	// Whole says that it showed every block, and Contiguous that it showed a stretch with nothing left out.
	Whole, Contiguous bool
	// Excerpt names the element that holds a block of which only a part is shown.
	Excerpt string
}

// Show notes the blocks in an answer. The names are the ids and links by which the call and the answer know the document.
func (m *Memory) Show(names []string, text string, view View) {
	if !strings.Contains(text, ` id="`) || sizeOf(text) > maxSize {
		return
	}
	root := parse(text)
	if root == nil {
		return
	}
	d := m.open(names)
	if view.Whole {
		d.Forget()
		d.root = root
	}
	markPartial(root, view)
	d.trees = append(d.trees, root)
	d.learn(root, sizeOf(text))
	m.Trim()
}

// markPartial marks the places at which an answer may have left blocks out.
func markPartial(root *node, view View) {
	root.walk(func(n *node) {
		isOutermost := n == root || n.parent == root && n.id == ""
		isExcerpt := view.Excerpt != "" && n.tag == view.Excerpt
		n.scattered = isExcerpt || isOutermost && !view.Whole && !view.Contiguous
		if !isExcerpt {
			return
		}
		n.walk(func(inner *node) {
			if inner.tag == "table" { // only the rows that matter are shown
				inner.adopt(len(inner.children), gap())
			}
		})
	})
}

// Start notes a document that was just created, with or without a body.
func (m *Memory) Start(name string, hasBody bool) {
	d := m.open([]string{name})
	d.Forget()
	d.root = &node{}
	d.trees = []*node{d.root}
	if hasBody {
		d.root.adopt(0, gap()) // its blocks have no ids yet
	}
	m.Trim()
}

// ToChange returns the document that a write goes to.
// A name that the log has not shown may be another name of any document, so the caller gets an empty one and all are forgotten.
func (m *Memory) ToChange(name string) *Document {
	d := m.find([]string{name})
	if d == nil {
		m.Forget()
		return Unshown(name)
	}
	if d.work > maxWork {
		d.Forget()
	}
	return d
}

// Unshown returns a document of which the log has shown no block, and which is not remembered.
func Unshown(name string) *Document { return &Document{names: []string{keyOf(name)}} }

// DocumentOf returns a name of the document in which the log has shown a block, or "".
func (m *Memory) DocumentOf(block string) string {
	for _, d := range m.documents {
		if d.byID[block] != nil {
			return d.names[0]
		}
	}
	return ""
}

// Forget forgets every document.
func (m *Memory) Forget() { m.documents = nil }

// Trim keeps the memory within its limits.
func (m *Memory) Trim() {
	size := 0
	for _, d := range m.documents {
		size += d.size
	}
	for size > maxSize || len(m.documents) > maxDocuments {
		size -= m.documents[0].size
		m.documents = slices.Delete(m.documents, 0, 1)
	}
}

func (m *Memory) find(names []string) *Document {
	for _, name := range names {
		key := keyOf(name)
		if at := slices.IndexFunc(m.documents, func(d *Document) bool { return slices.Contains(d.names, key) }); at >= 0 {
			return m.documents[at]
		}
	}
	return nil
}

// open returns the one document that has all these names from now on.
func (m *Memory) open(names []string) *Document {
	d := m.find(names)
	if d == nil {
		d = &Document{}
		m.documents = append(m.documents, d)
	}
	for _, name := range names {
		if !d.IsNamed(name) {
			d.names = append(d.names, strings.Clone(keyOf(name)))
		}
	}
	m.documents = slices.DeleteFunc(m.documents, func(other *Document) bool {
		return other != d && slices.ContainsFunc(names, other.IsNamed)
	})
	return d
}

// keyOf returns an id as it is, and the last part of a link's path. A UUID gets its one spelling.
func keyOf(name string) string {
	if end := strings.IndexAny(name, "?#"); end >= 0 {
		name = name[:end]
	}
	return cmp.Or(link.UUID(name), path.Base(name))
}

func sizeOf(text string) int { return len(text) + tagSize*strings.Count(text, "<") }
