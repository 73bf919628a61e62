package slack

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// body is what a message shows.
type body struct {
	words                  string
	links, mentions, files []string
	// addedLinks are those that Slack added: of previews and of files.
	addedLinks []string
}

// sentUsing matches the line with which Slack's hosted MCP server ends a message, which it posts as its user.
var sentUsing = regexp.MustCompile(`(?:^|\s+)[*_]Sent using[*_] <@\w+(?:\|[^<>]*)?>\s*$`)

// readBody reads a message's text, blocks, attachments and files.
func readBody(item gjson.Result) body {
	var c collector
	c.addMrkdwn(item.Get("text").Str)
	text, linksOfText := c.takeWords(), c.links
	c.links = nil
	c.walk(item.Get("blocks"), 0)
	blocks := c.takeWords()
	// Beside blocks, the text is only the wording of a notification, in which no link can be opened.
	for _, address := range linksOfText {
		if blocks == "" || strings.Contains(blocks, address) {
			c.links = append(c.links, address)
		}
	}
	shown := withoutRepeat(text, blocks)

	var b body
	for _, attachment := range item.Get("attachments").Array() {
		previewed := cmp.Or(attachment.Get("original_url").Str, attachment.Get("from_url").Str)
		if previewed != "" { // what a preview says is not the author's
			b.addedLinks = append(b.addedLinks, unescape(previewed))
		} else {
			c.addAttachment(attachment)
		}
	}
	for _, file := range item.Get("files").Array() {
		if name := file.Get("name").Str; name != "" { // a deleted file has none
			b.files = append(b.files, strings.Clone(name))
			b.addedLinks = append(b.addedLinks, link.Find(file.Get("permalink").Str)...)
		}
	}
	b.words, b.links, b.mentions = strings.TrimSpace(shown+"\n"+c.takeWords()), distinct(c.links), distinct(c.mentions)
	return b
}

func distinct(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}

// withoutRepeat joins the words of a message's text and of its blocks. Slack often holds one message in both forms.
func withoutRepeat(text, blocks string) string {
	switch {
	case text == "", blocks != "" && saysAllOf(blocks, text):
		return blocks
	case saysAllOf(text, blocks):
		return text
	}
	return text + "\n" + blocks
}

// saysAllOf reports whether one text holds every line of another, whatever their marks and spaces.
func saysAllOf(text, other string) bool {
	bare := func(marked string) string {
		return strings.Map(func(r rune) rune {
			if r == '%' || unicode.In(r, unicode.L, unicode.N, unicode.So, unicode.Sc) {
				return r
			}
			return -1
		}, marked)
	}
	rest := bare(text)
	for line := range strings.Lines(other) {
		var found bool
		if _, rest, found = strings.Cut(rest, bare(line)); !found {
			return false
		}
	}
	return true
}

// collector gathers the words, links and mentions of a message's parts.
type collector struct {
	words           strings.Builder
	links, mentions []string
}

// takeWords returns the words so far, and starts anew.
func (c *collector) takeWords() string {
	words := strings.TrimSpace(c.words.String())
	c.words.Reset()
	return words
}

func (c *collector) endLine() {
	if words := c.words.String(); words != "" && !strings.HasSuffix(words, "\n") {
		c.words.WriteByte('\n')
	}
}

func (c *collector) addLink(address string) {
	if _, isWeb := link.Web(address); isWeb {
		c.links = append(c.links, unescape(address))
	}
}

// addMrkdwn adds a text in Slack's own markup. A label is only words, whatever address it spells.
func (c *collector) addMrkdwn(text string) {
	for plain, t := range tokens(sentUsing.ReplaceAllString(text, "")) {
		c.words.WriteString(shownText(plain))
		c.links = append(c.links, link.Find(unescape(plain))...)
		c.words.WriteString(t.words())
		c.addLink(t.target)
		if id := t.mentioned(); id != "" {
			c.mentions = append(c.mentions, id)
		}
	}
	c.endLine()
}

// markdownLabel matches the label of a link in Markdown.
var markdownLabel = regexp.MustCompile(`\[[^\[\]]*\]\(`)

// walk reads blocks. It goes through all of their JSON, since Slack keeps adding kinds of block.
func (c *collector) walk(node gjson.Result, depth int) {
	if node.Type != gjson.JSON || depth > document.MaxDepth {
		return
	}
	if node.IsObject() && c.addLeaf(node) {
		return
	}
	for key, child := range node.ForEach {
		switch key.Str {
		case "url", "title_url": // as of a button
			c.addLink(child.Str)
		case "confirm", "slack_file": // a dialogue that opens later, and an image's source
		default:
			c.walk(child, depth+1)
		}
	}
	c.endLine()
}

// addLeaf adds an element that holds text or a mention, and reports whether the node was one.
func (c *collector) addLeaf(node gjson.Result) bool {
	text := node.Get("text").Str
	switch node.Get("type").Str {
	case "mrkdwn":
		c.addMrkdwn(text)
	case "markdown":
		c.words.WriteString(shownText(text) + "\n")
		c.links = append(c.links, link.Find(markdownLabel.ReplaceAllString(unescape(text), " ("))...)
	case "plain_text", "raw_text":
		c.words.WriteString(shownText(text) + "\n")
	// The rest are the parts of a line of rich text.
	case "text":
		c.words.WriteString(withEmoji(text))
	case "link":
		c.words.WriteString(withEmoji(cmp.Or(text, node.Get("url").Str)))
		c.addLink(node.Get("url").Str)
	case "emoji":
		c.words.WriteString(withEmoji(":" + node.Get("name").Str + ":"))
	case "date":
		c.words.WriteString(node.Get("fallback").Str)
	case "user", "usergroup":
		c.mentions = append(c.mentions, cmp.Or(node.Get("user_id").Str, node.Get("usergroup_id").Str))
	case "broadcast":
		c.mentions = append(c.mentions, "!"+node.Get("range").Str)
	case "channel":
	default:
		return false
	}
	return true
}

// addAttachment adds one that the author wrote. Its fallback is shown only where the rest cannot be.
func (c *collector) addAttachment(attachment gjson.Result) {
	before := c.words.Len()
	for _, key := range []string{"pretext", "author_name", "title", "text"} {
		c.addMrkdwn(attachment.Get(key).Str)
	}
	for _, field := range attachment.Get("fields").Array() {
		c.addMrkdwn(field.Get("title").Str)
		c.addMrkdwn(field.Get("value").String())
	}
	c.addMrkdwn(attachment.Get("footer").Str)
	c.addLink(attachment.Get("title_link").Str)
	c.addLink(attachment.Get("author_link").Str)
	c.walk(attachment.Get("blocks"), 0)
	c.walk(attachment.Get("actions"), 0)
	if c.words.Len() == before {
		c.addMrkdwn(attachment.Get("fallback").Str)
	}
}
