package phrase

import (
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/secret"
)

var inZh = Printer{Language: Chinese}

func TestPhrasesNest(t *testing.T) {
	p := Of("the document lacks %s of the draft", Count(1200, "%d block", "%d blocks"))
	if got := p.String(); got != "the document lacks 1,200 blocks of the draft" {
		t.Errorf("got %q", got)
	}
	if got := inZh.Say(p); got != "文档缺少草稿中的 1,200 个块" {
		t.Errorf("got %q", got)
	}
}

func TestChineseIsSpacedFromLatin(t *testing.T) {
	if got := inZh.Sayf("%s is saved, but %s.", "v2", Plain("kim 无法查看")); got != "v2 已保存，但 kim 无法查看。" {
		t.Errorf("got %q", got)
	}
}

func TestExcerpt(t *testing.T) {
	if got := Excerpt(" 一二\n\n三四五 ", 5).String(); got != "一二 三…" {
		t.Errorf("got %q", got)
	}
}

func TestSecretIsGoneBeforeAnExcerptCutsIt(t *testing.T) {
	printer := Printer{Secrets: new(secret.Set)}
	printer.Secrets.Add("0123456789abcdefghij")
	if got := printer.Sayf("%q", Excerpt("key 0123456789abcdefghij and more", 15)); got != `"key [secret] a…"` {
		t.Errorf("got %s", got)
	}
}

func TestContrastShowsTheDifference(t *testing.T) {
	lead, rest := strings.Repeat("same words ", 30), strings.Repeat(" and so on", 30)
	for _, pair := range [][2]string{{"42 ms", "82 ms"}, {"two words", "twowords"}, {"（a）", "(a)"}, {"a, 42 ms", "a， 82 ms"}} {
		expected, observed := Printer{}.Contrast(lead+pair[0]+rest, lead+pair[1]+rest)
		if !strings.Contains(expected, pair[0]) || !strings.Contains(observed, pair[1]) {
			t.Errorf("%q came out as %q and %q", pair, expected, observed)
		}
	}
}
