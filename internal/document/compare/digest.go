package compare

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Digest identifies what a document's body says, whatever its styles and spacing.
func Digest(d document.Document, identify Identify) string {
	f, digest := newForm(d, document.Document{}, identify), sha256.New()
	for i := range d.Blocks {
		block := &d.Blocks[i]
		if block.IsBlank() {
			continue
		}
		units := []unit{{block: block, class: block.Kind}}
		for _, row := range block.Rows {
			units = append(units, unit{block: block, class: block.Kind, cells: row})
		}
		for _, u := range units {
			key, _ := f.key(u)
			_, _ = io.WriteString(digest, key+"\x1e") // a hash takes all it is given
		}
	}
	return fmt.Sprintf("sha256:%x", digest.Sum(nil))
}
