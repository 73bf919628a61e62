package compare

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// notation writes units for a person to read. It shows all that is compared.
// Where two spellings count as the same, it writes both alike, so that they do not distract from a real difference.
type notation struct {
	links *links
	// tagged writes tags instead of Markdown, to tell a formula, a link or a strikethrough from text that only looks like one.
	tagged bool
}

// pick returns the first spelling in Markdown notation, and the second in tagged notation.
func (n notation) pick(markdown, tagged string) string {
	if n.tagged {
		return tagged
	}
	return markdown
}

func (n notation) units(units []unit, separator string) string {
	written := make([]string, len(units))
	for at, u := range units {
		written[at] = n.unit(u)
	}
	return strings.Join(written, separator)
}

func (n notation) unit(u unit) string {
	switch u.kind {
	case document.Image:
		return n.image(u.block.Source)
	case document.Embed:
		return n.object(string(u.block.Object))
	case document.Code:
		return u.block.String()
	case document.Todo:
		return u.block.Tick() + n.text(u.block.Text)
	}
	var cells []string
	for _, text := range u.texts() {
		cells = append(cells, n.text(text))
	}
	if len(cells) == 1 && strings.TrimSpace(cells[0]) == "" {
		return n.object(string(document.Widget)) // nothing else takes up room and has no text
	}
	return strings.Join(cells, n.pick(" | ", " <td> "))
}

func (n notation) text(text document.Text) string {
	var out strings.Builder
	isStruck := false
	for s := range n.links.stretches(text) {
		if s.struck != isStruck && !s.spans.IsBlank() {
			isStruck = s.struck
			out.WriteString(n.strike(isStruck))
		}
		out.WriteString(n.stretch(s))
	}
	if isStruck {
		out.WriteString(n.strike(false))
	}
	return out.String()
}

func (n notation) strike(opens bool) string {
	if opens {
		return n.pick("~~", "<del>")
	}
	return n.pick("~~", "</del>")
}

func (n notation) stretch(s stretch) string {
	if n.links.isMentioned(s.target) {
		return n.mention(s.target)
	}
	var all strings.Builder
	for _, span := range s.spans {
		all.WriteString(n.span(span))
	}
	words := all.String()
	switch {
	case s.target == "":
		return n.links.replaceMentioned(words, n.mention)
	case s.showsOwnAddress(words) || s.spans.IsBlank():
		return words
	}
	return n.link(words, n.links.addresses[s.target])
}

func (n notation) span(span document.Span) string {
	switch span.Kind {
	case document.Picture:
		return n.image(span.Link)
	case document.Embedded:
		return n.object(span.Link)
	case document.UserMention:
		return n.pick("@", "<mention-user>")
	case document.Formula:
		source := strings.TrimRight(span.Text, "\n")
		return n.pick("$"+source+"$", "<latex>"+source+"</latex>")
	}
	return span.Text
}

func (n notation) link(words, address string) string {
	return n.pick(words+"<"+address+">", `<a href="`+address+`">`+words+"</a>")
}

func (n notation) mention(target string) string {
	mention := n.links.mentions[target]
	return n.link(mention.Text, mention.Link)
}

func (n notation) image(source string) string {
	if n.links.imageSource(source) == "" {
		return n.pick("[image]", "<img>")
	}
	return n.pick("[image "+source+"]", `<img src="`+source+`">`)
}

func (n notation) object(name string) string { return n.pick("["+name+"]", "<"+name+">") }
