package blocks

import (
	"html"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Document is what a log has shown of one document.
type Document struct {
	names []string
	// trees has the root of each answer. root is the one that holds the whole document, or nil.
	trees []*node
	root  *node
	byID  map[string]*node
	size  int
	// work is about how many bytes its edits have gone through.
	work int
}

// IsNamed reports whether an id or a link is the document's own.
func (d *Document) IsNamed(name string) bool { return slices.Contains(d.names, keyOf(name)) }

// Forget forgets every block, as after an edit that may have been anywhere.
func (d *Document) Forget() { *d = Document{names: d.names} }

// LoseCount notes that the document may have more or fewer blocks than were shown. Their texts stay.
func (d *Document) LoseCount() { d.root = nil }

// blocksOf lists the blocks directly inside a node, and counts that as work.
func (d *Document) blocksOf(n *node) []*node {
	const pointerSize = 8
	all := n.blocks()
	d.work += pointerSize * len(all)
	return all
}

// learn takes the blocks within a node as the latest ones of their ids. Earlier copies become gaps, since no edit will reach them.
func (d *Document) learn(within *node, size int) {
	if d.byID == nil {
		d.byID = map[string]*node{}
	}
	d.size += size
	var shown []*node
	within.walk(func(n *node) {
		if n.id != "" {
			shown = append(shown, n)
		}
	})
	for _, n := range shown {
		if earlier := d.byID[n.id]; earlier != nil {
			d.unlearn(earlier)
			*earlier = node{start: files.Unknown, parent: earlier.parent}
		}
	}
	for _, n := range shown {
		d.byID[n.id] = n
	}
}

func (d *Document) unlearn(within *node) {
	within.walk(func(n *node) {
		if d.byID[n.id] == n {
			delete(d.byID, n.id)
		}
	})
}

// blocksIn reads new content. Content in another dialect, or that the log lacks, is a gap.
func (d *Document) blocksIn(content string) []*node {
	if content == "" {
		return nil
	}
	var root *node
	if sizeOf(content) <= maxSize {
		root = parse(content)
	}
	if root == nil {
		d.size += tagSize
		return []*node{gap()}
	}
	d.learn(root, sizeOf(content))
	return root.children
}

// Append adds content at the end.
func (d *Document) Append(content string) {
	if len(d.trees) == 0 {
		return
	}
	added := d.blocksIn(content)
	if d.root != nil {
		d.root.adopt(len(d.root.children), added...)
		return
	}
	apart := &node{}
	apart.adopt(0, added...)
	d.trees = append(d.trees, apart)
}

// ReplaceWords follows an edit that replaced plain words. The replacement is plain too, or else [files.Unknown].
func (d *Document) ReplaceWords(old, replacement string, everywhere bool) {
	d.work += d.size
	var texts []*node
	var all strings.Builder
	found := 0
	for _, tree := range d.trees {
		tree.walk(func(n *node) {
			if n.tag != "" {
				return
			}
			text := html.UnescapeString(n.start)
			all.WriteString(text)
			if count := strings.Count(text, old); count > 0 {
				texts, found = append(texts, n), found+count
			}
		})
	}
	d.size += found * len(replacement)
	spansElements := strings.Count(all.String(), old) != found
	if spansElements || found > 1 && !everywhere || d.size > maxSize {
		d.Forget()
		return
	}
	for _, n := range texts {
		n.start = html.EscapeString(strings.ReplaceAll(html.UnescapeString(n.start), old, replacement))
	}
	if replacement == files.Unknown {
		d.LoseCount()
	}
}
