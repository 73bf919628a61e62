package compare

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Digest identifies what a document's body says, whatever its styles and spacing. identify may be nil.
//
// Users' ledgers, plans and receipts hold digests, so the digest of given blocks must never change.
// It leaves out all that any platform loses, such as relative links and the paths of images.
func Digest(d document.Document, identify Identify) string {
	l := newLinks(d.Blocks, nil, Options{Losses: document.Converted, Identify: identify})
	n := normalizer{links: l, footnotes: newFootnoteNumbers(definedLabels(d.Blocks)), replaceMentioned: l.replaceFirstMentioned}
	hash := sha256.New()
	for _, block := range d.Blocks {
		if block.IsBlank() {
			continue
		}
		fmt.Fprintf(hash, "%s%t%s\x1e", block.Kind, block.Done, n.digestOfBlock(block))
		for _, row := range block.Rows {
			fmt.Fprintf(hash, "%s%t%s\x1e", block.Kind, block.Done, n.digestOfRow(row))
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

func (n normalizer) digestOfBlock(block document.Block) string {
	switch block.Kind {
	case document.Image, document.Table:
		return ""
	case document.Embed:
		return string(block.Object)
	case document.Code:
		return document.NormalizeCode(block.String())
	}
	return n.digestOfText(block.Text)
}

func (n normalizer) digestOfRow(cells []document.Text) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString(n.digestOfText(cell) + cellMark)
	}
	return row.String()
}

func (n normalizer) digestOfText(text document.Text) string {
	normal := n.normalize(text)
	if normal.hasMarks {
		return document.Normalize(normal.words) + "\x00" + normal.content
	}
	return document.Normalize(normal.words)
}

// replaceFirstMentioned is like [links.replaceMentioned], but always replaces an address's first occurrence,
// even one inside an earlier replacement. The two differ if a block repeats an address, and stored digests were made this way.
func (l *links) replaceFirstMentioned(text string, replacement func(target string) string) string {
	if len(l.mentions) == 0 {
		return text
	}
	for _, address := range l.find(text) {
		if target := l.target(document.Span{Link: address}); l.isMentioned(target) {
			text = strings.Replace(text, address, replacement(target), 1)
		}
	}
	return text
}
