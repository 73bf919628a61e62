package markup

import (
	"regexp"
	"strings"
)

// containerTags name the elements that hold Markdown in Lark-flavoured Markdown.
const containerTags = `callout|grid|column|lark-table|lark-tr|lark-td|quote-container|` +
	`table|thead|tbody|colgroup|tr|td|th|ul|ol|li|blockquote|div|details`

var (
	containerTag = regexp.MustCompile(`</?(?:` + containerTags + `)(?:\s[^<>]*)?>`)
	// fenceLine matches a code fence, also in a quote or as the start of a list item.
	fenceLine = regexp.MustCompile("^[ \t>]*(?:(?:[-+*]|\\d+[.)])[ \t]+)?(`{3,}|~{3,})([^`]*)$")
	// blockSettings matches the {align="center"} that may end a heading or a paragraph.
	blockSettings = regexp.MustCompile(`[ \t]*\{(?:\s*(?:color|align|background-color|bgcolor|folded)="[^"]*")+\s*\}[ \t]*$`)
)

// toGFM rewrites the lines of Lark-flavoured Markdown that GFM would misread. It sets container tags apart from the
// Markdown inside them, undoes the indentation of that Markdown, drops block settings, and joins a $$ formula into one line.
func toGFM(text string) (string, error) {
	var editor lineEditor
	var limits limiter
	editor.out.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if !editor.inCode() {
			if err := limits.admit(line); err != nil {
				return "", err
			}
		}
		editor.edit(line)
	}
	return editor.out.String(), nil
}

// lineEditor holds what toGFM knows of the lines so far.
type lineEditor struct {
	out strings.Builder
	// fence is the mark that opened the code block that the line is in, or "".
	fence     string
	inFormula bool
	// containers counts the open container tags.
	containers int
	// margin is the indentation of the outermost container. It is kept, since the container may stand in a list item.
	margin string
	// inset is the indentation of the first line of Markdown in the innermost container, if hasInset. It is removed.
	inset    int
	hasInset bool
}

func (e *lineEditor) inCode() bool { return e.fence != "" }

func (e *lineEditor) edit(line string) {
	content := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(content)]
	if !e.inCode() && startsWithContainerTag(content) {
		e.writeTagLine(indent, content)
		return
	}
	if e.containers > 0 && content != "" {
		line = e.unindent(line, len(indent))
	}

	mark, info := fenceOf(line)
	switch {
	case e.inCode():
		if strings.HasPrefix(mark, e.fence) && strings.TrimSpace(info) == "" {
			e.fence = ""
		}
	case mark != "":
		e.fence = mark
	case e.inFormula || strings.HasPrefix(content, "$$"):
		e.followFormula(content)
	default:
		line = withoutBlockSettings(line)
	}
	if e.containers > 0 && !e.inCode() {
		e.countContainers(line)
	}

	e.out.WriteString(line)
	if e.inFormula && mark == "" && !e.inCode() {
		e.out.WriteByte(' ')
	} else {
		e.out.WriteByte('\n')
	}
}

func startsWithContainerTag(content string) bool {
	if !strings.HasPrefix(content, "<") {
		return false
	}
	at := containerTag.FindStringIndex(content)
	return at != nil && at[0] == 0
}

// writeTagLine puts blank lines around a line of tags, so that the Markdown after it is read as blocks of its own.
func (e *lineEditor) writeTagLine(indent, content string) {
	if e.containers == 0 {
		e.margin = indent
	}
	e.countContainers(content)
	e.hasInset = false
	e.out.WriteString("\n" + e.margin + content + "\n")
	if strings.HasSuffix(strings.TrimSpace(content), ">") {
		e.out.WriteString("\n")
	}
}

// unindent removes the indentation that only shows the nesting of tags. GFM would take it for a code block.
func (e *lineEditor) unindent(line string, indent int) string {
	if !e.hasInset {
		e.inset, e.hasInset = indent, true
	}
	return e.margin + line[min(indent, e.inset):]
}

// followFormula notes whether a $$ formula goes on after this line. A blank line ends one that was never closed.
func (e *lineEditor) followFormula(content string) {
	switch {
	case content == "":
		e.inFormula = false
	case strings.Count(content, "$$")%2 == 1:
		e.inFormula = !e.inFormula
	}
}

func (e *lineEditor) countContainers(line string) {
	for at := containerTag.FindStringIndex(line); at != nil; at = containerTag.FindStringIndex(line) {
		tag := line[at[0]:at[1]]
		line = line[at[1]:]
		switch {
		case strings.HasPrefix(tag, "</"):
			e.containers = max(e.containers-1, 0)
		case !strings.HasSuffix(tag, "/>"):
			e.containers++
		}
	}
}

// fenceOf returns a code fence's backticks or tildes, and what follows them. The mark is "" for any other line.
func fenceOf(line string) (mark, info string) {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") { // spares most lines the regular expression
		return "", ""
	}
	if groups := fenceLine.FindStringSubmatch(line); groups != nil {
		return groups[1], groups[2]
	}
	return "", ""
}

func withoutBlockSettings(line string) string {
	if !strings.Contains(line, `"}`) && !strings.Contains(line, `" }`) { // spares most lines the regular expression
		return line
	}
	return blockSettings.ReplaceAllString(line, "")
}
