package compare

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Ledgers, plans and receipts hold digests, and compare them with fresh ones. These values must never change.
func TestDigestsAreStable(t *testing.T) {
	tests := map[string]struct {
		blocks blocks
		want   string
	}{
		"nothing": {
			want: "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
		},
		"every kind of block": {
			blocks: blocks{
				h(1, "周报"), p("延迟 P99，约 １２ ms\u200b"), p(" "), divider(), p("---"), bullet("a"), numbered("b"), todo(true, "c"),
				code("if x:\n  y  \n"), image("a.png"), embed(document.Drawing), embed(document.Sheet), table("a|b|", "||", "1||3"),
			},
			want: "sha256:598a6bd2de1246bd2bab8a3f896baaf2b5b51843c6aa4c76ace7286accb0c6e2",
		},
		"every kind of span": {
			blocks: blocks{
				p("a ", struck("b"), " ", struck("c"), mono("f(a, b)"), latex("x + y\n"), person("ou_1"), document.Span{Kind: document.Widget}),
				p(linked("a", "https://A.org/%E4%B8%AD/"), linked("b", "docs/b.md"), linked("c", "mailto:c@a.org"), linked("a.org", "http://a.org")),
				p(mention("Plan", docURL), " 见"+docURL+"和"+docURL+"里", linked("plan", docURL+"?from=x")),
				oneCell(picture("a.png"), document.Span{Kind: document.Embedded, Link: string(document.Attachment)}),
				p("Yes[^b][^a], $a + b$"), p("[^a]: one"), p("[^b]: two"), p("[3]: three"),
			},
			want: "sha256:5bcc8d007787fc41c9b158ebba362cb52f642cd7b6871b23235363843cb0327d",
		},
		"a mentioned address, written twice": {
			blocks: blocks{p(mention("A", "https://a.org")), p("https://a.org and https://a.org")},
			want:   "sha256:46e867306418b4d09b6ad09f5bc685b9a9ae39ca4dcc19eae049db6338468d5a",
		},
		"a draft in Markdown": {
			blocks: markdown(t, "# Plan\n\nIt holds 10<sup>6</sup> rows,[^b]\nsays __Kim__.[^a] **Cost - **$x^2$\n\n"+
				"[^a]: One.\n[^b]: Two.\n\n    More.\n[^c]: Unused.\n\n> [!NOTE]\n> Read [this](a.md).\n\n---\n\n```mermaid\ngraph LR\n```\n"),
			want: "sha256:7fa5660439be6c45824341e7ab76aee755e00561e4fcc51152bc5c0417949731",
		},
	}
	for name, test := range tests {
		if got := Digest(document.Document{Blocks: test.blocks}, identify); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
