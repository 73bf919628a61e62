package reconcile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// mentionTag matches a mention with the name in it. A service shows the name of the day, or none.
var mentionTag = regexp.MustCompile(`<at\s[^<>]*>(?:[^<>]*</at>)?`)

// sentText is the text of a send, ready to be held against every message of a chat.
type sentText struct {
	// size is the length of the essence of all of it.
	size int
	// typed and typedLinks are its essence and its links as plain text, without the mentions.
	typed      string
	typedLinks []string
	// lines and links are what it holds as Markdown.
	lines []sentLine
	links []string
	// mentions holds the ids of those whom it mentions, where the platform stores them as they are sent.
	mentions []string
}

// sentLine is a stretch of words, and how often its essence stands in the whole text.
type sentLine struct {
	words, essence string
	times          int
}

// shownText is the essence of a message's words: as they are stored, and as Markdown would show them, since a card keeps its source.
type shownText struct {
	stored   string
	rendered func() string
}

// sentSource is all that a [sentText] is made from.
type sentSource struct{ platform, chat, content string }

// markdownOf returns the text of a send, without any markup of its platform's own.
func (c *Chats) markdownOf(call run.Call) string {
	if dialect := c.task.Dialects[c.ProviderOf(call)]; dialect != nil {
		return dialect.Markdown(call.Content)
	}
	return call.Content
}

func (c *Chats) sentText(call run.Call) *sentText {
	source := sentSource{platform: call.Platform, chat: call.Chat, content: call.Content}
	if known := c.sentTexts[source]; known != nil {
		return known
	}
	markdown := c.markdownOf(call)
	text := mentionTag.ReplaceAllString(markdown, "\n")
	lines, links := linesAndLinks(text)
	sent := &sentText{
		size: len(essenceOf(markdown)), typed: essenceOf(text), typedLinks: link.Find(text), lines: countLines(lines), links: links,
	}
	if dialect := c.task.Dialects[c.ProviderOf(call)]; dialect != nil {
		sent.mentions = dialect.Mentions(call.Content)
	}
	c.sentTexts[source] = sent
	return sent
}

func (c *Chats) shownText(m evidence.Message) shownText {
	shown, isKnown := c.shownTexts[m.Words.Value]
	if !isKnown {
		words := m.Words.Value
		shown = shownText{stored: essenceOf(words), rendered: sync.OnceValue(func() string { return essenceOf(renderedWords(words)) })}
		c.shownTexts[words] = shown
	}
	return shown
}

// countLines returns each line once.
func countLines(lines []string) (counted []sentLine) {
	essences := make([]string, len(lines))
	for i, line := range lines {
		essences[i] = essenceOf(line)
	}
	whole, seen := strings.Join(essences, "\n"), map[string]bool{"": true}
	for i, essence := range essences {
		if !seen[essence] {
			counted = append(counted, sentLine{words: strings.TrimSpace(lines[i]), essence: essence, times: strings.Count(whole, essence)})
		}
		seen[essence] = true
	}
	return counted
}

// lostLine returns the first line that a message holds less often than the text does.
// Each is counted by itself, since a service makes runs of its own, may add to a message, and stores a card's parts in any order.
func (s *sentText) lostLine(shown shownText) string {
	for _, line := range s.lines {
		if strings.Count(shown.stored, line.essence) < line.times && strings.Count(shown.rendered(), line.essence) < line.times {
			return line.words
		}
	}
	return ""
}

// lostMention returns the id of the first person whom a message neither mentions nor spells out, as it would in code.
func (s *sentText) lostMention(m evidence.Message) string {
	for _, id := range s.mentions {
		if !slices.Contains(m.Mentions, id) && !strings.Contains(m.Words.Value, id) {
			return id
		}
	}
	return ""
}

// renderedWords returns a message's words as Markdown would show them.
func renderedWords(words string) string {
	rendered, _ := markup.Parse(words) // what cannot be parsed has no blocks
	var lines []string
	for _, block := range rendered.Blocks {
		lines = append(lines, block.String())
	}
	return strings.Join(lines, "\n")
}

// linesAndLinks takes Markdown apart into its links and the stretches of words between them. What cannot be parsed has neither.
func linesAndLinks(markdown string) (lines, links []string) {
	parsed, _ := markup.Parse(markdown)
	for _, block := range parsed.Blocks {
		for text := range block.Texts() {
			for _, span := range text {
				words, addresses := wordsAndLinks(span)
				lines, links = slices.AppendSeq(lines, strings.Lines(words)), append(links, addresses...)
			}
		}
	}
	return lines, links
}

// wordsAndLinks takes a span apart. Its words have a line break where an address stood.
func wordsAndLinks(span document.Span) (words string, links []string) {
	words, links = span.Text, link.Find(span.Text)
	for _, address := range links {
		words = strings.Replace(words, address, "\n", 1)
	}
	if _, isAddress := link.Web(span.Link); isAddress && span.IsLink() {
		return words, []string{span.Link} // an address in a label is only words
	}
	return words, links
}
