package link

import (
	"slices"
	"strings"
	"testing"
)

const token = "Doc000000000000000000000001"

func TestParse(t *testing.T) {
	for address, want := range map[string]Ref{
		"https://acme.feishu.cn/docx/" + token + "?from=x#share-1":  {Docx, token},
		" https://acme.sg.larksuite.com/wiki/" + token + "/ ":       {Wiki, token},
		"https://feishu.cn/drive/folder/short":                      {Folder, "short"},
		"https://docs.private.example/docx/" + token:                {Docx, token},
		"https://en.wikipedia.org/wiki/Antidisestablishmentarianis": {},
		"https://acme.feishu.cn/wiki/settings/7001":                 {},
		"ftp://acme.feishu.cn/docx/" + token:                        {},
	} {
		if got, ok := Parse(address); ok != (want != Ref{}) || ok && got != want {
			t.Errorf("%s is %v, %t", address, got, ok)
		}
	}
}

var texts = map[string][]string{
	"see https://a.org/x.":                        {"https://a.org/x"},
	"[a](https://a.org/x_(y)) and <http://b.org>": {"https://a.org/x_(y)", "http://b.org"},
	"见https://a.org/中文，另见**https://b.org**":       {"https://a.org/中文", "https://b.org"},
	"在https://feishu.cn/docx/" + token + "里":      {"https://feishu.cn/docx/" + token},
}

func TestFind(t *testing.T) {
	for text, want := range texts {
		if got := Find(text); !slices.Equal(got, want) {
			t.Errorf("%s has %q", text, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for text := range texts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, address := range Find(text) {
			if ref, ok := Parse(address); !strings.Contains(text, address) || ok && strings.ContainsAny(ref.Token, "/?#%.") {
				t.Errorf("found %q, with token %q", address, ref.Token)
			}
		}
	})
}
