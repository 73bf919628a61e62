package render

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// markdownEscaper leaves no link, image, tag, mention or formula in a text.
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
	"|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;",
	// Mentions and bare links are recognised even when escaped, so a space of no width breaks them up.
	"@", "@\u200b", "://", ":\u200b//", "www.", "www\u200b.",
)

var linkEscaper = strings.NewReplacer(" ", "%20", "<", "%3C", ">", "%3E")

var marks = map[receipt.Status]string{receipt.Pass: "✅", receipt.Fail: "❌", receipt.Unknown: "❓", receipt.NotRun: "⏸️"}

// markdownWriter uses lists rather than tables, which chats do not show.
type markdownWriter struct {
	Style
	out strings.Builder
}

func markdown(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	m := &markdownWriter{Style: s}
	for n, r := range receipts {
		if n > 0 {
			m.line("")
		}
		m.receipt(r)
	}
	_, err := io.WriteString(w, m.out.String())
	return err
}

func (m *markdownWriter) line(format string, texts ...string) {
	m.out.WriteString(MarkdownLine(format, texts...))
}

// MarkdownLine returns a line of Markdown, in which each of texts stays text.
func MarkdownLine(format string, texts ...string) string {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = escapeMarkdown(text)
	}
	return fmt.Sprintf(format+"\n", escaped...)
}

func escapeMarkdown(text string) string { return markdownEscaper.Replace(receipt.Inert(text)) }

func markdownLink(address string) string {
	return "<" + linkEscaper.Replace(receipt.Inert(address)) + ">"
}

func (m *markdownWriter) receipt(r *receipt.Receipt) {
	m.line("### acceptcheck: %s\n\n%s", m.Verdict(r.Verdict), r.Summary)
	if hasSeveral(r) {
		m.deliverables(r)
	} else {
		m.source(r)
	}
	for _, section := range m.Sections(r) {
		m.section(section)
	}
	if len(r.Next) > 0 {
		m.line("\n**%s**\n", m.Sayf("Next"))
	}
	for i, step := range r.Next {
		m.line("%s. **%s** %s", strconv.Itoa(i+1), string(step.Action), step.Message)
	}
}

func (m *markdownWriter) source(r *receipt.Receipt) {
	if table := onlyTable(r); table != nil && table.URL != "" {
		fmt.Fprintf(&m.out, "\n%s\n", markdownLink(table.URL))
	}
	d := r.Document
	if d == nil || d.URL == "" || d.Revision == "" {
		return
	}
	fmt.Fprintf(&m.out, "\n%s\n", m.Sayf("%s, revision %s", markdownLink(d.URL), escapeMarkdown(d.Revision)))
}

func (m *markdownWriter) deliverables(r *receipt.Receipt) {
	m.line("")
	for _, d := range r.Deliverables {
		address := escapeMarkdown(m.Address(r, d))
		if d.URL != "" {
			address = markdownLink(d.URL)
		}
		fmt.Fprintf(&m.out, "- **%s** %s\n", m.Verdict(d.Verdict), strings.TrimSpace(escapeMarkdown(m.Label(d))+" "+address))
	}
}

func (m *markdownWriter) section(section Section) {
	if section.Heading != "" {
		m.line("\n**%s**", section.Heading)
	}
	if len(section.Checks)+len(section.NotChecked) > 0 {
		m.line("")
	}
	for _, check := range section.Checks {
		m.check(check)
	}
	for _, skipped := range section.NotChecked {
		m.line("- ➖ **%s** %s", skipped.ID, m.Sayf("not checked: %s", skipped.Reason))
	}
}

func (m *markdownWriter) check(check receipt.Check) {
	note := m.Seen(check)
	if check.Status != receipt.Pass {
		note = strings.TrimSpace(m.Status(check.Status) + " " + note)
	}
	if check.Advisory && check.Status != receipt.Pass {
		note = m.Sayf("%s (%s)", note, m.Sayf("advisory, so it does not decide"))
	}
	m.line("- %s **%s** %s", marks[check.Status], check.ID, note)
	for _, f := range check.Findings {
		m.line("  - %s", m.Finding(f))
		for _, side := range m.Sides(f) {
			m.line("    - %s", side)
		}
	}
}
