package citation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
)

// blocks reads Markdown in which @a stands for an address.
func blocks(t *testing.T, markdown string) []document.Block {
	t.Helper()
	parsed, err := markup.Parse(strings.ReplaceAll(markdown, "@", "https://x.test/"))
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Blocks
}

// identify knows one platform, whose objects have ids such as Doc1 and links under /doc/ on any host.
func identify(address string) string {
	if strings.HasPrefix(address, "Doc") {
		return address
	}
	_, rest, _ := strings.Cut(address, "/doc/")
	id, _, _ := strings.Cut(rest, "?")
	return id
}

func wantFound(t *testing.T, found []citation.Citation, want ...string) {
	t.Helper()
	var got []string
	for _, cited := range found {
		got = append(got, cited.URL)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFindListsEachSourceOnce(t *testing.T) {
	const markdown = "[one](@a) and @b, [again](@a#part) `@code` ~~[old](@struck)~~ [mail](mailto:x) ![](@image)\n\n" +
		"```\n@block\n```\n\n| h |\n|-|\n| [cell](@c) |"
	splitByStyle := document.Block{Text: document.Text{{Text: "https://x.te"}, {Text: "st/split"}}}
	found := citation.Find(append(blocks(t, markdown), splitByStyle), nil)
	wantFound(t, found, "https://x.test/a", "https://x.test/b", "https://x.test/c", "https://x.test/split")
}

func TestLinksToOneObjectAreOneSource(t *testing.T) {
	const first, second = "https://a.test/doc/Doc1", "https://b.test/doc/Doc1?from=copy"
	body := []document.Block{
		{Text: document.Text{{Text: "It is fast. "}, {Text: "[1]", Link: first}}},
		{Text: document.Text{{Text: "It is cheap. "}, {Text: "[2]", Link: second}, {Kind: document.DocMention, Link: "Doc1"}}},
	}
	wantFound(t, citation.Find(body, identify), first)
	wantFound(t, citation.Find(body, nil), first, second, "Doc1")

	want := []citation.Claim{{Sentence: "It is fast.", URLs: []string{first}}, {Sentence: "It is cheap.", URLs: []string{first}}}
	if diff := cmp.Diff(want, citation.Claims(body, identify)); diff != "" {
		t.Error(diff)
	}
	if got := citation.Key(second, identify); got != "Doc1" {
		t.Errorf("the key is %q", got)
	}
}

func TestKey(t *testing.T) {
	const page = "https://x.test/报告?a=1&b=2"
	for address, same := range map[string]bool{
		"http://WWW.x.test/%E6%8A%A5%E5%91%8A/?b=2&a=1&utm_source=bot#top": true,
		"https://x.test/报告?a=1":                                            false,
		"https://x.test/报告/2?a=1&b=2":                                      false,
		"https://x.test/报告?a=1&b=2#/route":                                 false,
	} {
		if got := citation.Key(address, identify) == citation.Key(page, identify); got != same {
			t.Errorf("%s: same page = %v", address, got)
		}
	}
}

func TestClaims(t *testing.T) {
	for _, c := range []struct{ name, markdown, want string }{
		{"link around a claim", "Intro. [The cache halves latency.](@a) Next.", "The cache halves latency. <a>"},
		{"link around two", "[缓存使延迟减半了。成本没有任何变化。](@a)", "缓存使延迟减半了。 <a>; 成本没有任何变化。 <a>"},
		{"short link with its stop", "[它很慢。](@a)", "它很慢。 <a>"},
		{"link inside", "The [new cache](@a) halves latency. Next.", "The new cache halves latency. <a>"},
		{"linked figure", "It took [42](@a) minutes. Recall is [97%](@b).", "It took 42 minutes. <a>; Recall is 97%. <b>"},
		{"mark after the stop", "前言。延迟减半。[[1]](@a)[[2]](@b)成本不变。", "延迟减半。 <a b>"},
		{"mark before the stop", "Dr. Li saw 3.5 ms[1](@a). Next.", "Dr. Li saw 3.5 ms. <a>"},
		{"mark between sentences", "It is fast.[[1]](@a) It is cheap. [[2]](@b)", "It is fast. <a>; It is cheap. <b>"},
		{"address", "延迟减半（@a）。成本不变。 @b", "延迟减半。 <a>; 成本不变。 <b>"},
		{"aside", "延迟减半。（来源：[测试报告](@a)）成本不变。", "延迟减半。 <a>"},
		{"title after", "It is fast. [Benchmarks of the new cache](@a)", "It is fast. <a>"},
		{"pointer clause", "延迟减半，详见[测试报告](@a)。", "延迟减半 <a>"},
		{"attribution", "According to [the report](@a), it is fast.", "it is fast. <a>"},
		{"source line", "Old. It is fast.\n\nSource: [Report](@a)", "It is fast. <a>"},
		{"quotation", "他说：“很快。很省。”[来源](@a)", "他说：“很快。很省。” <a>"},
		{"one page twice", "It is fast.[1](@a#x) It is cheap.[2](@a#y)", "It is fast. <a#x>; It is cheap. <a#x>"},
		{"numbered", "Fast.[1] Cheap [2-3]. `x[1]` and [9].\n\n[1] [One](@a)\n[2] Two @b\n\n[3] @c", "Fast. <a>; Cheap . <b c>"},
		{"footnote", "Fast.[^n]\n\n[^n]: See @a", "Fast. <a>"},
		{"ordered list", "很快【2】。\n\n## 参考资料\n\n1. 一本书\n2. [一份很长的测试报告的标题](@a)\n\n## 附录\n\n完。", "很快。 <a>"},
		{"typed numbers", "很快[2]。\n\n参考资料：\n\n1、@a\n\n2、@b", "很快。 <b>"},
		{"closing list", "Fast.[2]\n\n1. [One](@a)\n2. [Two](@b)", "Fast. <b>"},
		{"numbers afresh", "Fast.[1]\n\n[1] @a\n\nCheap.[1]\n\n[1] @b", "Fast. <a>; Cheap. <b>"},
		{"further reading", "Fast.\n\n- [Docs](@a)\n\n## References\n\n- [A long title of a paper](@b)", ""},
		{"table", "| a | b | c |\n|-|-|-|\n| HNSW | 97% | [来源](@a) |\n| IVF | It is fast.[1](@b) | |", "HNSW | 97% <a>; It is fast. <b>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, claim := range citation.Claims(blocks(t, c.markdown), nil) {
				got = append(got, claim.Sentence+" <"+strings.ReplaceAll(strings.Join(claim.URLs, " "), "https://x.test/", "")+">")
			}
			if joined := strings.Join(got, "; "); joined != c.want {
				t.Errorf("got  %s\nwant %s", joined, c.want)
			}
		})
	}
}

func FuzzClaims(f *testing.F) {
	f.Add("Fast.[1] “很快。”（", "报告. Two", "[1] https://x.test/b [2] \uFDD2")
	f.Fuzz(func(t *testing.T, before, linked, entry string) {
		blocks := []document.Block{
			{Text: document.Text{{Text: before}, {Text: linked, Link: "https://x.test/a"}, {Text: before}}},
			{Text: document.Plain("References")},
			{Text: document.Plain(entry)},
		}
		found := citation.Find(blocks, nil)
		for _, claim := range citation.Claims(blocks, nil) {
			for _, address := range claim.URLs {
				if !slices.Contains(found, citation.Citation{URL: address}) {
					t.Errorf("%q is no citation", address)
				}
			}
		}
		var joined strings.Builder
		for _, sentence := range citation.Sentences(before) {
			joined.WriteString(sentence)
		}
		if joined.String() != before {
			t.Errorf("the sentences of %q join to %q", before, joined.String())
		}
	})
}
