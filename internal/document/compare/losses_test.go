package compare

import (
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Each conversion is forgiven where its own loss is stated, and nowhere else.
func TestOnlyStatedLossesAreForgiven(t *testing.T) {
	links, images, forms := document.Losses{LocalLinks: true}, document.Losses{ImageSources: true}, document.Losses{MarkdownForms: true}
	tests := map[string]struct {
		draft  string
		stored blocks
		loss   document.Losses
		// forgiven and otherwise are the differences with that loss, and without it.
		forgiven, otherwise string
	}{
		"relative link dropped":  {draft: "[setup](docs/a.md)", stored: blocks{p("setup")}, loss: links, otherwise: "changed"},
		"another relative link":  {draft: "[setup](a.md)", stored: blocks{p(linked("setup", "A.md"))}, loss: links, otherwise: "changed"},
		"given a scheme":         {draft: "[setup](a.md)", stored: blocks{p(linked("setup", "http://a.md"))}, loss: links, otherwise: "changed"},
		"path no longer a link":  {draft: "[a.md](a.md)", stored: blocks{p("a.md")}, loss: links, otherwise: "changed"},
		"another heading":        {draft: "[up](#a)", stored: blocks{p(linked("up", "#b"))}, loss: links, otherwise: "changed"},
		"another mail address":   {draft: "[us](mailto:a@x)", stored: blocks{p(linked("us", "mailto:b@x"))}, loss: links, otherwise: "changed"},
		"another image":          {draft: "![](q3.png)", stored: blocks{image("q2.png")}, loss: images, otherwise: "changed"},
		"two other images":       {draft: "![](a) ![](b)", stored: blocks{image("1"), image("2")}, loss: images, otherwise: "changed changed"},
		"another image in a row": {draft: "|![](q3.png)|\n|-|", stored: blocks{oneCell(picture("q2.png"))}, loss: images, otherwise: "changed"},
		"typed divider":          {draft: "a\n\n---", stored: blocks{p("a"), p("---")}, loss: forms, otherwise: "extra"},
		"drawn diagram":          {draft: "```mermaid\npie\n```", stored: blocks{image("1")}, loss: forms, otherwise: "missing extra"},
		"soft break":             {draft: "a:\nb", stored: blocks{p("a:b")}, loss: forms, otherwise: "changed"},
		"alert":                  {draft: "> [!NOTE]\n> a", stored: blocks{callout("a")}, loss: forms, otherwise: "changed"},
		"loose bold":             {draft: "**a **b", stored: blocks{p("a b")}, loss: forms, otherwise: "changed"},
		"typed footnote": {
			draft: "Sales rose[^a]\n\n[^a]: in units", stored: blocks{p("Sales rose[^a]"), p("[^a]: in units")},
			loss: forms, otherwise: "changed changed",
		},
		"wide table": {
			draft: "|a|b|c|\n|-|-|-|", stored: blocks{table("a|b"), table("a|c")},
			loss: forms, forgiven: "(restructured)", otherwise: "changed extra",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			for _, losses := range []document.Losses{{}, links, images, forms, document.Converted} {
				want := test.otherwise
				if losses == test.loss || losses == document.Converted {
					want = test.forgiven
				}
				expect(t, markdown(t, test.draft), test.stored, Options{Losses: losses}, want)
			}
		})
	}
}

func TestAFileMaySpellAPathAnotherWay(t *testing.T) {
	draft := blocks{p(linked("setup", "./docs/%E5%AE%89%E8%A3%85.md")), image("./a%20b.png")}
	expect(t, draft, blocks{p(linked("setup", "docs/安装.md")), image("a b.png")}, inFile, "")
}

func TestAFileEqualsItself(t *testing.T) {
	for name, test := range conversionCases {
		t.Run(name, func(t *testing.T) { expect(t, markdown(t, test.draft), markdown(t, test.draft), inFile, "") })
	}
}

func TestTextsShowAnImagesPath(t *testing.T) {
	expected, observed := run(blocks{image("q3.png")}, blocks{image("q2.png")}, inFile).Differences[0].Texts()
	if expected != "[image q3.png]" || observed != "[image q2.png]" {
		t.Errorf("got %q and %q", expected, observed)
	}
}
