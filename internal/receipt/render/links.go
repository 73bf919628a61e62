package render

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// Stretch is a piece of a text. A page makes it a link if it is one.
type Stretch struct {
	Text   string
	IsLink bool
}

// Stretches cuts a text at its links. A link shows its own address, so it cannot pose as another.
func Stretches(text string) []Stretch {
	var all []Stretch
	for _, address := range link.Find(text) {
		before, after, _ := strings.Cut(text, address)
		isCutShort := strings.HasPrefix(after, "…")
		all = append(all, Stretch{Text: before}, Stretch{Text: address, IsLink: CanBeOpened(address) && !isCutShort})
		text = after
	}
	return append(all, Stretch{Text: text})
}

// CanBeOpened reports whether a page may link to an address: it is http or https, and no secret was taken out of it.
// An address with a user name is refused too, since that is how a false one looks real.
func CanBeOpened(address string) bool {
	parsed, isWeb := link.Web(address)
	return isWeb && parsed.User == nil && !secret.IsMasked(address)
}
