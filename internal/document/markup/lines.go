package markup

import (
	"regexp"
	"strings"
)

const containerTags = `callout|grid|column|lark-table|lark-tr|lark-td|quote-container|table|thead|tbody|colgroup|tr|td|th|ul|ol|li|blockquote|div|details`

var (
	containerTag  = regexp.MustCompile(`<(/?)(?:` + containerTags + `)(?:\s[^<>]*)?>`)
	fenceMark     = regexp.MustCompile("^[ \t>]*(?:(?:[-+*]|\\d+[.)])[ \t]+)?(`{3,}|~{3,})([^`]*)$")
	blockSettings = regexp.MustCompile(`[ \t]*\{(?:\s*(?:color|align|background-color|bgcolor|folded)="[^"]*")+\s*\}[ \t]*$`)
)

// lineEditor rewrites the lines of Lark-flavoured Markdown that GFM would misread.
type lineEditor struct {
	out        strings.Builder
	fence      string // the mark that opened the code block we are in
	inFormula  bool
	containers int    // open container tags
	margin     string // the indentation of the outermost one
	inset      int    // the indentation of the text inside the innermost, or -1 before any
}

// toGFM sets container tags apart from the Markdown inside them, undoes the
// indentation of that Markdown, drops {align="..."} and joins $$ formulas into one line.
func toGFM(text string) (string, error) {
	var e lineEditor
	var limits budget
	e.out.Grow(len(text) + 1)
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if e.fence == "" {
			if err := limits.admit(line); err != nil {
				return "", err
			}
		}
		e.edit(line)
	}
	return e.out.String(), nil
}

func (e *lineEditor) edit(line string) {
	content := strings.TrimLeft(line, " \t")
	indent := len(line) - len(content)
	if e.fence == "" && strings.HasPrefix(content, "<") && e.editTags(line[:indent], content) {
		return
	}
	if e.containers > 0 && content != "" {
		if e.inset < 0 {
			e.inset = indent
		}
		line = e.margin + line[min(indent, e.inset):]
	}

	end := "\n"
	switch mark := fenceOf(line); {
	case e.fence != "":
		if mark != nil && strings.HasPrefix(mark[1], e.fence) && strings.TrimSpace(mark[2]) == "" {
			e.fence = ""
		}
	case mark != nil:
		e.fence = mark[1]
	case e.inFormula || strings.HasPrefix(content, "$$"):
		e.inFormula = content != "" && e.inFormula != (strings.Count(content, "$$")%2 == 1)
		if e.inFormula {
			end = " "
		}
	case strings.Contains(line, `"}`) || strings.Contains(line, `" }`):
		line = blockSettings.ReplaceAllString(line, "")
	}
	if e.containers > 0 && e.fence == "" {
		e.countTags(line)
	}
	e.out.WriteString(line)
	e.out.WriteString(end)
}

// editTags handles a line that starts with a container tag, and reports whether it did.
func (e *lineEditor) editTags(indent, content string) bool {
	at := containerTag.FindStringIndex(content)
	if at == nil || at[0] != 0 {
		return false
	}
	if e.containers == 0 {
		e.margin = indent
	}
	e.countTags(content)
	e.inset = -1
	e.out.WriteString("\n" + e.margin + content + "\n")
	if strings.HasSuffix(strings.TrimSpace(content), ">") {
		e.out.WriteString("\n")
	}
	return true
}

func (e *lineEditor) countTags(line string) {
	for _, tag := range containerTag.FindAllStringSubmatch(line, -1) {
		switch {
		case tag[1] == "/":
			e.containers = max(e.containers-1, 0)
		case !strings.HasSuffix(tag[0], "/>"):
			e.containers++
		}
	}
}

func fenceOf(line string) []string {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return nil
	}
	return fenceMark.FindStringSubmatch(line)
}
