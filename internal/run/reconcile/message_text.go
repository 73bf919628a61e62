package reconcile

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// mentionTag matches a mention with the name in it. A service shows the name of the day, or none.
var mentionTag = regexp.MustCompile(`<at\s[^<>]*>(?:[^<>]*</at>)?`)

// lostFrom returns the first words, link or attachment of a send that its message lacks, or "" if it lacks nothing.
//
// A service turns Markdown into runs of its own, and may add to a message. So each stretch
// of words is looked for by itself, by its letters and digits alone.
func (c *Chats) lostFrom(m evidence.Message, call run.Call) string {
	if !m.Words.Asked() {
		return "" // saved evidence may not have kept the words
	}
	if m.File != "" && call.File != "" && m.File != call.File {
		return call.File
	}
	sent, err := markup.Parse(mentionTag.ReplaceAllString(call.Content, "\n"))
	if err != nil || call.Lossy {
		return ""
	}
	shown := lettersShown(m)
	for _, block := range sent.Blocks {
		for text := range block.Texts() {
			if lost := c.lostOfText(text, m, shown); lost != "" {
				return lost
			}
		}
	}
	return ""
}

// lettersShown returns a message's letters, both as they stand and as Markdown would show them, since a card keeps its source.
func lettersShown(m evidence.Message) string {
	rendered, _ := markup.Parse(m.Words.Value) // what cannot be parsed is still searched as it stands
	return document.Letters(m.Words.Value) + " " + LettersOf(rendered.Blocks)
}

func (c *Chats) lostOfText(text document.Text, m evidence.Message, shown string) string {
	for _, span := range text {
		words, links := span.Text, link.Find(span.Text)
		for _, address := range links {
			words = strings.Replace(words, address, "\n", 1)
		}
		if _, isAddress := link.Web(span.Link); isAddress && span.IsLink() {
			links = []string{span.Link} // an address in a label is only words
		}
		for _, address := range links {
			if !slices.ContainsFunc(m.Links, func(stored string) bool { return c.isSameLink(stored, address) }) {
				return address
			}
		}
		for line := range strings.Lines(words) {
			if !strings.Contains(shown, document.Letters(line)) {
				return line
			}
		}
	}
	return ""
}

func (c *Chats) isSameLink(a, b string) bool {
	if id := c.e.Identify(a); id != "" {
		return id == c.e.Identify(b)
	}
	// Markdown and the service each escape some characters in their own way.
	letters := func(address string) string {
		unescaped, _ := url.PathUnescape(html.UnescapeString(address))
		return document.Letters(cmp.Or(unescaped, address))
	}
	return letters(a) == letters(b)
}
