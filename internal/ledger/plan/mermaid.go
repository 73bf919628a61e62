package plan

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// mermaidClasses has a class for each colour of an [appearance], and open for a state that has none.
const mermaidClasses = `  classDef accepted fill:#dcf6e3,stroke:#17703a,color:#1f2328
  classDef rejected fill:#ffe9e7,stroke:#b9202b,color:#1f2328
  classDef blocked fill:#fff3cd,stroke:#845400,color:#1f2328
  classDef open fill:#f4f6f8,stroke:#59636e,color:#1f2328
`

// Mermaid draws the items as a flowchart, each after those that it needs.
func (s *Status) Mermaid(style render.Style) string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	nodes := map[string]int{} // an item's own id could be one of Mermaid's keywords
	for n, item := range s.Items {
		nodes[item.ID] = n
		shown := appearances[item.State]
		title := escapeMermaid(style.Hide(cmp.Or(item.Title, item.ID)))
		state := escapeMermaid(style.Say(shown.name))
		if item.Review != nil {
			state += "<br>" + escapeMermaid(style.Say(describeSignature(item.Review.Signed)))
		}
		fmt.Fprintf(&out, "  n%d[\"%s<br>%s\"]:::%s\n", n, title, state, cmp.Or(string(shown.color), "open"))
		for _, need := range item.Needs {
			fmt.Fprintf(&out, "  n%d --> n%d\n", nodes[need], n)
		}
	}
	out.WriteString(mermaidClasses)
	return out.String()
}

// escapeMermaid writes all ASCII punctuation as Mermaid's entity codes, so that text can be nothing but text.
func escapeMermaid(text string) string {
	var out strings.Builder
	for _, r := range receipt.Inert(text) {
		isWordOrSpace := r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r)
		if isWordOrSpace || r > unicode.MaxASCII {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
