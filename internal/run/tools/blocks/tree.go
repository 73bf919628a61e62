package blocks

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

const maxDepth = 200

// node is an element or a piece of text, as the log wrote it. A text that holds [files.Unknown] is a gap:
// any number of blocks that the log does not show.
type node struct {
	// tag and id are empty for a text.
	tag, id string
	// start is the start tag, or the text. end is the end tag.
	start, end string
	parent     *node
	children   []*node
	// scattered says that its children are only some of the real ones.
	scattered bool
}

func gap() *node { return &node{start: files.Unknown} }

func (n *node) isGap() bool { return n.tag == "" && strings.Contains(n.start, files.Unknown) }

// isList reports whether the node only groups list items, and is no block of its own.
func (n *node) isList() bool { return (n.tag == "ul" || n.tag == "ol") && n.id == "" }

// parse reads blocks in the XML dialect into the children of a new root. It returns nil for any other text.
func parse(text string) *node {
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return nil
	}
	root := &node{}
	open := []*node{root}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		n, inner := readToken(tokens, kind), open[len(open)-1]
		switch {
		case kind == html.EndTagToken && n.tag == inner.tag:
			inner.end, open = n.start, open[:len(open)-1]
		case kind == html.EndTagToken, len(open) > maxDepth, inner == root && n.isWords():
			return nil
		default:
			inner.adopt(len(inner.children), n)
		}
		if kind == html.StartTagToken && !slices.Contains([]string{"br", "hr", "img", "col"}, n.tag) {
			open = append(open, n)
		}
	}
	if len(open) > 1 {
		return nil
	}
	return root
}

func readToken(tokens *html.Tokenizer, kind html.TokenType) *node {
	n := &node{start: string(tokens.Raw())}
	if kind != html.StartTagToken && kind != html.SelfClosingTagToken && kind != html.EndTagToken {
		return n
	}
	token := tokens.Token()
	tokens.NextIsNotRawText()
	n.tag = token.Data
	for _, attribute := range token.Attr {
		if attribute.Key == "id" {
			n.id = attribute.Val
		}
	}
	return n
}

func (n *node) isWords() bool { return n.tag == "" && !n.isGap() && strings.TrimSpace(n.start) != "" }

// adopt makes nodes children of n, from an index on.
func (n *node) adopt(at int, nodes ...*node) {
	for _, child := range nodes {
		child.parent = n
	}
	n.children = slices.Insert(n.children, min(at, len(n.children)), nodes...)
}

// position is the index of the node among its parent's children.
func (n *node) position() int { return slices.Index(n.parent.children, n) }

// walk visits the node and all within it, in order.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, child := range n.children {
		child.walk(visit)
	}
}

func (n *node) writeTo(text *strings.Builder) {
	text.WriteString(n.start)
	for _, child := range n.children {
		child.writeTo(text)
	}
	text.WriteString(n.end)
}

// container is the block, or the root, among whose blocks the node stands.
func (n *node) container() *node {
	parent := n.parent
	for parent.isList() {
		parent = parent.parent
	}
	return parent
}

// blocks lists the blocks and the gaps directly inside a node. A list item counts as one, and the title does not.
func (n *node) blocks() []*node {
	var blocks []*node
	for _, child := range n.children {
		switch {
		case child.isList():
			blocks = append(blocks, child.blocks()...)
		case child.isGap(), child.tag != "" && child.tag != "title":
			blocks = append(blocks, child)
		}
	}
	return blocks
}
