package markup

import (
	"cmp"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// notionInline turns the words of one line of Notion-flavoured Markdown into tags.
// It is goldmark with no blocks but paragraphs and tables, so that words such as "1. " after a heading's mark stay words.
type notionInline struct{ converter goldmark.Markdown }

func newNotionInline() notionInline {
	const beforeOtherMarkup, beforeTables, last = 50, 150, 1000
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
			parser.WithInlineParsers(append(inlineParsers(), util.Prioritized(notionMarkup{}, beforeOtherMarkup))...),
			parser.WithParagraphTransformers(util.Prioritized(&blockBudget{}, beforeTables)),
		)),
		goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(
			goldhtml.WithUnsafe(), // passes the draft's own tags on
			renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
		),
	)
	converter.Parser().AddOptions(parser.WithInlineParsers(util.Prioritized(newFlattener(converter.Renderer()), last)))
	return notionInline{converter: converter}
}

// write writes one line as a paragraph, or the rows of a table as a table. It panics with [pastLimit].
func (n notionInline) write(tags *strings.Builder, words string) {
	words = strings.TrimSpace(words)
	if !strings.ContainsAny(words, "\\*_~`$[<&|") { // spares most lines the parser
		tags.WriteString("<p>" + words + "</p>")
		return
	}
	_ = n.converter.Convert([]byte(words), tags) // writing to a builder cannot fail
}

// notionMarkup reads what only Notion has within a line: its tags, citations, and formulas in backticks.
type notionMarkup struct{}

const (
	// layoutTags only arrange the blocks between them, or show nothing of their own.
	layoutTags = `details|summary|columns|column|tabs|tab|synced_block|synced_block_reference|meeting-notes|notes|transcript|` +
		`empty-block|blank-page|table_of_contents|breadcrumb`
	// objectTags stand for what their attributes name. The words between the two tags are a title or a caption.
	objectTags = `mention-[a-z-]+|page|database|unknown|image|audio|video|file|pdf|embed|bookmark`
	// tagAttributes is bounded, so that a line of tags that never end is not searched again from each.
	tagAttributes = `(?:\s+[\w-]+="[^"]*"){0,20}`
)

var (
	layoutTag      = regexp.MustCompile(`^</?(` + layoutTags + `)` + tagAttributes + `\s*(/?)>`)
	objectTag      = regexp.MustCompile(`^<(` + objectTags + `)(\s[\w-]+="[^"]*"` + tagAttributes + `)\s*(/?)>`)
	tagAttribute   = regexp.MustCompile(`([\w-]+)="(?:\{\{)?([^"]*?)(?:\}\})?"`)
	notionCitation = regexp.MustCompile(`^\[\^(?:\{\{)?(https?://[^\]\s{}]+)(?:\}\})?\]`)
	formulaInTicks = regexp.MustCompile("^\\$`([^`]+)`\\$")
)

// maxCaptionLength bounds the search for the end tag of an object.
const maxCaptionLength = 8192

func (notionMarkup) Trigger() []byte { return []byte("<[$") }

func (notionMarkup) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	tags, length := readNotionMarkup(line)
	if length == 0 {
		return nil
	}
	reader.Advance(length)
	return rawTags(tags)
}

// readNotionMarkup returns the builder's tags for the markup that a line starts with, and its length. That is 0 if there is none.
func readNotionMarkup(line []byte) (tags string, length int) {
	if found := formulaInTicks.FindSubmatch(line); found != nil {
		return "<latex>" + html.EscapeString(string(found[1])) + "</latex>", len(found[0])
	}
	if found := notionCitation.FindSubmatch(line); found != nil {
		return mentionTag(string(found[1])), len(found[0]) // like a mention, it shows words that the platform chooses
	}
	if found := layoutTag.FindSubmatch(line); found != nil {
		if string(found[1]) == "synced_block_reference" && line[1] != '/' { // it shows the original's blocks, whatever it holds here
			return placeholderTag, len(found[0])
		}
		return "<p>", len(found[0])
	}
	found := objectTag.FindSubmatch(line)
	if found == nil {
		return "", 0
	}
	name, length := string(found[1]), len(found[0])
	if isClosed := len(found[3]) > 0; !isClosed {
		length += lengthThroughEndTag(line[length:], name)
	}
	attrs := map[string]string{}
	for _, attribute := range tagAttribute.FindAllStringSubmatch(string(found[2]), -1) {
		attrs[attribute[1]] = attribute[2]
	}
	return notionObject(name, attrs), length
}

// lengthThroughEndTag returns how far an element's words and its end tag reach, or 0 if it has no end tag nearby.
func lengthThroughEndTag(rest []byte, name string) int {
	endTag := "</" + name + ">"
	words, _, isEnded := strings.Cut(string(rest[:min(len(rest), maxCaptionLength)]), endTag)
	if !isEnded || strings.Contains(words, "<"+name+" ") {
		return 0
	}
	return len(words) + len(endTag)
}

const placeholderTag = `<placeholder-block id="0"/>`

// notionObject returns the builder's tags for one of Notion's objects.
func notionObject(name string, attrs map[string]string) string {
	address := cmp.Or(attrs["url"], attrs["src"], attrs["source"])
	if name == "unknown" { // an export names the type of the block that it cannot write
		name = strings.TrimPrefix(attrs["alt"], "child_")
		address = ""
	}
	switch name {
	case "mention-user", "mention-agent":
		return `<mention-user id="` + html.EscapeString(address) + `"/>`
	case "mention-date":
		return html.EscapeString(document.Days(attrs["start"], attrs["end"]))
	case "page":
		return `<subpage-block id="0"/>`
	case "database":
		return `<bitable id="0"/>`
	case "image":
		return `<img src="` + html.EscapeString(address) + `">`
	case "audio", "video", "file", "pdf":
		return `<file id="0"/>`
	case "embed":
		return `<iframe id="0"/>`
	case "table_of_contents", "breadcrumb":
		return "<p>"
	}
	if strings.HasPrefix(name, "mention-") {
		return mentionTag(address)
	}
	if name == "bookmark" && address != "" {
		return `<bookmark href="` + html.EscapeString(address) + `"/>`
	}
	return placeholderTag
}

func mentionTag(address string) string {
	return `<mention-doc token="` + html.EscapeString(address) + `"/>`
}
