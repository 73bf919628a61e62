package blocks

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func outline(siblings []*Block) string {
	var words []string
	for _, block := range siblings {
		word := block.Type.key()
		if text := block.String(); text != "" {
			word += ":" + text
		}
		if len(block.Children) > 0 {
			word += "(" + outline(block.Children) + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestTree(t *testing.T) {
	for markdown, want := range map[string]string{
		"# A\n\n### B\n\n---":                "heading1:A heading3:B divider",
		"- a\n  1. b\n     - [x] c\n- d":     "bullet:a(ordered:b(todo:c)) bullet:d",
		"- a\n\n  b\n\n  > c\n\nd":           "bullet:a(text:b quote:c) text:d",
		"> a\n>\n> b":                        "quote:a quote:b",
		"> - a\n>   - b\n\nc":                "quote_container(bullet:a(bullet:b)) text:c",
		"<callout>\n\na\n\n</callout>":       "callout(text:a)",
		"```\n  a\nb\n```":                   "code:  a\nb",
		"|a|b|\n|-|-|\n|![](https://x.y/i)|": "table(table_cell(text:a) table_cell(text:b) table_cell(text image) table_cell(text))",
	} {
		roots, err := FromMarkdown(markdown)
		if got := outline(roots); err != nil || got != want {
			t.Errorf("%q\n got %s, %v\nwant %s", markdown, got, err, want)
		}
	}
}

func TestConvertHasTheRealOddities(t *testing.T) {
	countdown := 10
	converted, err := Convert("[a long label](https://x.y/a%20b+c)\n\n1. a\n2. b\n\n![alt](https://x.y/i)\n\n```go\na\nb\n```", func() string {
		countdown--
		return fmt.Sprint(countdown)
	})
	if err != nil {
		t.Fatal(err)
	}
	wire, err := json.Marshal(converted)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"first_level_block_ids": `["9","8","7","6","5"]`,
		"blocks.#.block_id":     `["5","6","7","8","9"]`,
		"blocks.#.parent_id":    `["","","","",""]`,
		"blocks.0.code.[style.language,elements.#.text_run.content]":    `[22,["a\n","b"]]`,
		"[blocks.1.image.token,block_id_to_image_urls.0.image_url]":     `["","https://x.y/i"]`,
		"blocks.#.ordered.style.sequence":                               `["auto","1"]`,
		"blocks.4.text.elements.#.text_run.content":                     `["a long"," label"]`,
		"blocks.4.text.elements.0.text_run.text_element_style.link.url": `"https%3A%2F%2Fx.y%2Fa%2520b%2Bc"`,
	} {
		if got := gjson.GetBytes(wire, path).Raw; got != want {
			t.Errorf("%s = %s, want %s", path, got, want)
		}
	}
}
