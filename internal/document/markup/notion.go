package markup

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// NotionDialect names Notion-flavoured Markdown, for [ParseAs].
const NotionDialect = "notion"

// ParseAs reads a text whose dialect is known. Without a dialect it is [Parse].
// A few lines of Notion-flavoured Markdown look like GFM and mean something else, so only the tool that took them can tell.
func ParseAs(dialect, text string) (document.Document, error) {
	if dialect != NotionDialect {
		return Parse(text)
	}
	return parseNotion(strings.ReplaceAll(text, "\r\n", "\n"))
}

// notionSign matches a line that no other dialect has.
var notionSign = regexp.MustCompile(`^\t*<(?:empty-block|columns>|synced_block|table_of_contents|meeting-notes|callout icon="` +
	`|table (?:header-row|header-column|fit-page-width)="|(?:page|database|unknown) url=")` +
	"|^[^`]*(?:<mention-(?:page|database|user) url=\"|<mention-date start=\"|[{ ]toggle=\"true\"[^`]*}$)")

// looksLikeNotion reports whether a draft has, outside its code, markup that only Notion reads.
func looksLikeNotion(text string) bool {
	inCode := false
	for line := range strings.SplitSeq(text, "\n") {
		if mark, _ := fenceOf(line); mark != "" {
			inCode = !inCode
		}
		mayHaveSign := strings.Contains(line, "<") || strings.Contains(line, "toggle=") // spares most lines the regular expression
		if !inCode && mayHaveSign && notionSign.MatchString(line) {
			return true
		}
	}
	return false
}

// parseNotion reads Notion-flavoured Markdown, in which each line is a block, and a block's children are indented below it.
// GFM would join such lines into one paragraph, and take the children for code. So the lines are turned into tags one by one.
func parseNotion(text string) (_ document.Document, err error) {
	if strings.Count(text, "\n") > maxLines {
		return document.Document{}, errTooManyLines
	}
	defer recoverPastLimit(&err)
	r := notionReader{rest: text, inline: newNotionInline()}
	for r.rest != "" {
		r.readBlock()
	}
	r.closeParents(0)
	return build(r.tags.String(), markdown)
}

// notionReader writes the tags of one text.
type notionReader struct {
	// rest is the text that has not been read.
	rest   string
	tags   strings.Builder
	inline notionInline
	// parents holds the list items and quotes that a line with more indentation stands in, the outermost first.
	parents []notionParent
}

type notionParent struct {
	indent  int
	endTags string
}

var (
	notionHeading = regexp.MustCompile(`^(?:▶ ?)?(#{1,6})(?:[ \t]+|$)`)
	notionTodo    = regexp.MustCompile(`^[-*+] \[([ xX])\](?:[ \t]+|$)`)
	notionItem    = regexp.MustCompile(`^(?:[-*+]|(\d{1,9})[.)])(?:[ \t]+|$)`)
	notionDivider = regexp.MustCompile(`^(?:-{3,}|\*{3,}|_{3,})$`)
	notionFence   = regexp.MustCompile("^(`{3,}|~{3,})([^`]*)$")
	// notionSettings matches the {color="blue"} that may end a block.
	notionSettings = regexp.MustCompile(`(^|[^\\])\{(?:\s*(?:color|toggle)="[^"]*")+\s*\}$`)
)

func (r *notionReader) nextLine() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	return line
}

func (r *notionReader) peekLine() string {
	line, _, _ := strings.Cut(r.rest, "\n")
	return strings.TrimSpace(line)
}

// readBlock reads one line, or all the lines of the code, formula or table that it opens.
func (r *notionReader) readBlock() {
	line := r.nextLine()
	content := strings.TrimLeft(line, " \t")
	margin := line[:len(line)-len(content)]
	if content = strings.TrimSpace(content); content == "" {
		return
	}
	const tabWidth = 4
	indent := len(margin) + (tabWidth-1)*strings.Count(margin, "\t")
	r.closeParents(indent)

	fence := notionFence.FindStringSubmatch(content)
	switch {
	case fence != nil:
		r.readCode(fence[1], strings.TrimSpace(fence[2]), margin)
	case content == "$$":
		r.tags.WriteString("<p><latex>" + html.EscapeString(strings.Join(r.linesUntil("$$"), " ")) + "</latex></p>")
	case content[0] == '|' && isDelimiterRow([]byte(r.peekLine())):
		r.readPipeTable(content)
	default:
		r.readLine(strings.TrimSpace(notionSettings.ReplaceAllString(content, "$1")), indent)
	}
	stopIf(r.tags.Len() > maxRendered, document.ErrTooMuchText)
}

// closeParents ends the blocks that a line with so much indentation does not stand in.
func (r *notionReader) closeParents(indent int) {
	for last := len(r.parents) - 1; last >= 0 && r.parents[last].indent >= indent; last-- {
		r.tags.WriteString(r.parents[last].endTags)
		r.parents = r.parents[:last]
	}
}

// linesUntil reads up to a line that holds only a mark, or a longer run of its character. It drops that line.
func (r *notionReader) linesUntil(mark string) (lines []string) {
	for r.rest != "" {
		line := r.nextLine()
		if content := strings.TrimSpace(line); strings.HasPrefix(content, mark) && strings.Trim(content, mark[:1]) == "" {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

// readCode reads a code block. Its lines may be indented like its fence or not at all, so the margin goes only if all have it.
func (r *notionReader) readCode(fence, language, margin string) {
	lines := r.linesUntil(fence)
	for _, line := range lines {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, margin) {
			margin = ""
		}
	}
	r.tags.WriteString(`<pre lang="` + html.EscapeString(language) + `">`)
	for _, line := range lines {
		r.tags.WriteString(html.EscapeString(strings.TrimPrefix(line, margin)) + "\n")
	}
	r.tags.WriteString("</pre>")
}

// readPipeTable reads a table in GFM's form, which Notion takes beside its own.
func (r *notionReader) readPipeTable(header string) {
	rows := []string{header}
	for len(rows) == 1 || strings.HasPrefix(r.peekLine(), "|") {
		rows = append(rows, strings.TrimSpace(r.nextLine()))
	}
	r.inline.write(&r.tags, strings.Join(rows, "\n"))
}

// readLine reads a block of one line, by the mark that it starts with.
func (r *notionReader) readLine(content string, indent int) {
	const lowestHeading = 4
	if found := notionHeading.FindStringSubmatch(content); found != nil {
		name := "h" + strconv.Itoa(min(len(found[1]), lowestHeading))
		r.tags.WriteString("<" + name + ">")
		r.inline.write(&r.tags, content[len(found[0]):])
		r.tags.WriteString("</" + name + ">")
		return
	}
	if notionDivider.MatchString(content) {
		r.tags.WriteString("<hr>")
		return
	}
	startTags, endTags, words := notionMark(content)
	if startTags != "" {
		r.tags.WriteString(startTags)
		r.parents = append(r.parents, notionParent{indent: indent, endTags: endTags})
	}
	r.inline.write(&r.tags, words)
}

// notionMark takes the mark of a list item, a quote or a toggle off a line. It returns the tags around the block and its children.
func notionMark(content string) (startTags, endTags, words string) {
	if found := notionTodo.FindStringSubmatch(content); found != nil {
		box := `<input type="checkbox">`
		if found[1] != " " {
			box = `<input type="checkbox" checked>`
		}
		return "<ul><li>" + box, "</li></ul>", content[len(found[0]):]
	}
	found := notionItem.FindStringSubmatch(content)
	switch {
	case found != nil && found[1] != "":
		return "<ol><li>", "</li></ol>", content[len(found[0]):]
	case found != nil:
		return "<ul><li>", "</li></ul>", content[len(found[0]):]
	case strings.HasPrefix(content, ">"):
		return "<blockquote>", "</blockquote>", content[len(">"):]
	}
	return "", "", strings.TrimPrefix(content, "▶ ")
}
