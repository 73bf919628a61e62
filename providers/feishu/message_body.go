package feishu

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

var (
	// linkLabel matches the label of a link in Markdown or in a tag. An address there only looks like the target.
	linkLabel = regexp.MustCompile(`\[[^\[\]]*\]\(|(<a\s[^<>]*>)[^<]*`)
	// cardMention matches a card's mention of one person, or of several with ids=a,b.
	cardMention = regexp.MustCompile(`<at\s+(?:ids?|email|user_id)=["']?([^"'>]+)`)
	// mentionKey is what stands in a text where somebody is mentioned.
	mentionKey = regexp.MustCompile(`@_user_\d+`)
)

// wordKeys are the keys of a body whose strings are shown.
var wordKeys = []string{"text", "content", "title", "file_name", "display_name"}

// readBody fills in what a message shows.
func readBody(message *evidence.Message, messageType, content string) {
	root := gjson.Parse(content)
	b := body{isCard: messageType == "interactive"}
	b.read(root, "", 0)
	message.Links, message.Mentions = b.links, append(message.Mentions, b.mentions...)
	message.File = root.Get("file_name").Str
	message.Words = evidence.Of(strings.TrimSpace(mentionKey.ReplaceAllString(b.words.String(), "")), nil)

	// The service may give a summary in place of a card, or only the id of its template.
	isSummary := root.Get("elements.0").IsArray()
	isReference := slices.Contains([]string{"template", "card"}, root.Get("type").Str)
	isPlaceholder := b.isCard && (isSummary || isReference)
	switch {
	case b.isCard && root.Get("config.streaming_mode").Bool():
		message.Words = evidence.Failed[string](&evidence.Problem{Cause: evidence.Streamed})
	case isPlaceholder, messageType == "merge_forward", !gjson.Valid(content):
		message.Words = evidence.Failed[string](&evidence.Problem{Cause: evidence.Unsupported, Detail: "a card came back as a placeholder"})
	}
}

// body collects what the JSON of a text, a post or a card shows.
type body struct {
	isCard          bool
	words           strings.Builder
	links, mentions []string
}

// read walks a value that stands under key.
func (b *body) read(node gjson.Result, key string, depth int) {
	if node.Type == gjson.String {
		b.addWords(key, node.Str)
		b.addTargets(node.Str)
		return
	}
	if node.Type != gjson.JSON || depth > document.MaxDepth {
		return
	}
	tag := node.Get("tag").Str
	node.ForEach(func(key, child gjson.Result) bool {
		switch {
		case key.Str == "text" && (tag == "a" || tag == "button"): // a label
			b.addWords(key.Str, cmp.Or(child.Str, child.Get("content").Str))
		case key.Str == "rows" && tag == "table":
			b.readRows(child, depth+1)
		default:
			b.read(child, key.Str, depth+1)
		}
		return true
	})
	if node.IsArray() { // a line of a post
		b.words.WriteString("\n")
	}
}

// readRows reads the cells of a card's table. Their keys are the names that the card gave its columns.
func (b *body) readRows(rows gjson.Result, depth int) {
	for _, row := range rows.Array() {
		for _, cell := range row.ForEach {
			if cell.Type == gjson.Number {
				b.addWords("content", cell.Raw)
			}
			b.read(cell, "content", depth)
		}
	}
}

func (b *body) addWords(key, text string) {
	if !slices.Contains(wordKeys, key) {
		return
	}
	b.words.WriteString(text)
	if key != "text" { // the texts of one line run on
		b.words.WriteString("\n")
	}
}

func (b *body) addTargets(text string) {
	for _, address := range link.Find(linkLabel.ReplaceAllString(text, "$1 (")) {
		address = unwrapAppLink(address)
		if !slices.Contains(b.links, address) {
			b.links = append(b.links, address)
		}
	}
	if !b.isCard {
		return // elsewhere, a tag that reads back as a tag mentioned nobody
	}
	for _, tag := range cardMention.FindAllStringSubmatch(text, -1) {
		b.mentions = append(b.mentions, strings.FieldsFunc(tag[1], func(r rune) bool { return r == ',' || r == ' ' })...)
	}
}
