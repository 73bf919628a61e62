package starter

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

func heading(level int, text string) document.Block {
	return document.Block{Kind: document.Heading, Level: level, Text: document.Plain(text)}
}

func TestSections(t *testing.T) {
	body := document.Block{Kind: document.Paragraph, Text: document.Plain("Some text.")}
	for want, blocks := range map[string][]document.Block{
		"":                       {body},
		"Progress, Risks":        {heading(1, "Week 1"), heading(2, "Progress"), body, heading(2, "Risks"), body},
		"Filled, Only below":     {heading(2, "Empty"), heading(2, "Filled"), body, heading(2, "Only below"), heading(3, "Sub"), body},
		"The highest of singles": {heading(1, "The highest of singles"), heading(2, "Sub"), body},
		"Not the title":          {heading(1, "weekly"), body, heading(1, "Not the title"), body},
	} {
		got := sections(document.Document{Title: "Weekly", Blocks: blocks})
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
