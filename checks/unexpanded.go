package checks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// standIn matches what is left where a shell, a template or a program should have put the text.
var standIn = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`@\S*\.(?i:md|markdown|txt|xml|html?|json)|@[.~]{0,2}/\S+|@?-`, // a file that the tool did not read
		`\$\(.+\)|\$\{\w+\}|\$[A-Za-z_]\w*|%\w+%`,                      // a shell's substitution
		`\{\{.+\}\}|\{[a-z_]+\}`,                                       // a template's placeholder
		`(?:\[object \w+\],?)+|undefined|null|None|NaN`,                // a value that a program printed
	}, "|") + `)$`)
})

// htmlSource matches text that opens with a tag of a page's structure, and closes with any end tag.
var htmlSource = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^<(?:!doctype|html|head|body|title|h[1-6]|p|div|section|article|ul|ol|table)[\s>].*</\w+>$`)
})

// unexpandedBody returns the start of a body that holds, beside its headings, nothing but stand-ins or HTML source.
// Otherwise it returns "".
func unexpandedBody(blocks []document.Block) string {
	var texts []string
	for _, block := range blocks {
		if block.IsBlank() || block.Kind == document.Heading {
			continue
		}
		if block.Kind != document.Paragraph || slices.ContainsFunc(block.Text, isNotProse) {
			return ""
		}
		texts = append(texts, strings.TrimSpace(block.String()))
	}
	if len(texts) == 0 {
		return ""
	}
	areStandIns := !slices.ContainsFunc(texts, func(text string) bool { return !standIn().MatchString(text) })
	if areStandIns || strings.HasPrefix(texts[0], "<") && htmlSource().MatchString(strings.Join(texts, "\n")) {
		return texts[0]
	}
	return ""
}

// unexpandedAppend returns the last block, if the last write appended a file or a command's output, and only its name arrived.
func (d *delivered) unexpandedAppend() string {
	if len(d.writes) == 0 || len(d.body) == 0 {
		return ""
	}
	last, text := d.writes[len(d.writes)-1], unexpandedBody(d.body[len(d.body)-1:])
	namesSource := strings.HasPrefix(text, "@") || strings.HasPrefix(text, "$(")
	if last.Opaque && last.Mode == run.Append && namesSource {
		return text
	}
	return ""
}
