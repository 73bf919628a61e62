package render

import (
	"html/template"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// stretch is a piece of a text. A page makes it a link if it is one.
type stretch struct {
	Text   string
	IsLink bool
}

// stretches cuts a text at its links. A link shows its own address, so it cannot pose as another.
func stretches(text string) []stretch {
	var all []stretch
	for _, address := range link.Find(text) {
		before, after, _ := strings.Cut(text, address)
		isCutShort := strings.HasPrefix(after, "…")
		all = append(all, stretch{Text: before}, stretch{Text: address, IsLink: CanBeOpened(address) && !isCutShort})
		text = after
	}
	return append(all, stretch{Text: text})
}

// CanBeOpened reports whether a page may link to an address: it is http or https, and no secret was taken out of it.
// An address with a user name is refused too, since that is how a false one looks real.
func CanBeOpened(address string) bool {
	parsed, isWeb := link.Web(address)
	return isWeb && parsed.User == nil && !secret.IsMasked(address)
}

// linkedTemplate shows a text with its links.
const linkedTemplate = `{{define "linked"}}{{range stretches .}}` +
	`{{if .IsLink}}<a href="{{.Text}}" rel="noreferrer">{{.Text}}</a>{{else}}{{.Text}}{{end}}` +
	`{{end}}{{end}}`

// ParsePage parses one of the program's own pages. In it, {{template "linked" TEXT}} shows a text with links that can be clicked.
func ParsePage(source string) *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{"stretches": stretches}).Parse(linkedTemplate + source))
}
