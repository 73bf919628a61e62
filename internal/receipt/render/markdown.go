package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Escaping all of this leaves no link, image, tag, mention or formula; "://" and "www." would be linked even so.
var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;", "&", "&amp;",
	"|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`, "@", "@\u200b", "://", ":\u200b//", "www.", "www\u200b.")

var marks = map[receipt.Status]string{receipt.Pass: "✅", receipt.Fail: "❌", receipt.Unknown: "❓", receipt.NotRun: "⏸️"}

// markdown uses lists rather than a table, which chats do not show.
func markdown(w io.Writer, s Style, receipts ...*receipt.Receipt) error {
	var out strings.Builder
	line := func(format string, texts ...any) {
		for i, text := range texts {
			texts[i] = markdownEscaper.Replace(receipt.Inert(fmt.Sprint(text)))
		}
		fmt.Fprintf(&out, format+"\n", texts...)
	}
	for n, r := range receipts {
		if n > 0 {
			line("")
		}
		line("### acceptcheck: %s\n\n%s", s.Verdict(r.Verdict), r.Summary)
		if d := r.Document; d != nil && d.URL != "" && d.Revision != "" {
			fmt.Fprintf(&out, "\n%s\n", s.Sayf("%s, revision %s", "<"+strings.NewReplacer(" ", "%20", "<", "%3C", ">", "%3E").Replace(receipt.Inert(d.URL))+">", d.Revision))
		}
		if len(r.Checks) > 0 {
			line("")
		}
		for _, check := range r.Checks {
			note := s.Seen(check)
			if check.Status != receipt.Pass {
				note = strings.TrimSpace(s.Status(check.Status) + " " + note)
			}
			if check.Advisory && check.Status != receipt.Pass {
				note = s.Sayf("%s (%s)", note, s.Sayf("advisory, so it does not decide"))
			}
			line("- %s **%s** %s", marks[check.Status], check.ID, note)
			for _, f := range check.Findings {
				line("  - %s", s.Finding(f))
				for _, side := range s.Sides(f) {
					line("    - %s", side)
				}
			}
		}
		for _, skipped := range r.NotChecked {
			line("- ➖ **%s** %s", skipped.ID, s.Sayf("not checked: %s", skipped.Reason))
		}
		if len(r.Next) > 0 {
			line("\n**%s**\n", s.Sayf("Next"))
		}
		for i, step := range r.Next {
			line("%s. **%s** %s", i+1, step.Action, step.Message)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
