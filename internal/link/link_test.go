package link

import (
	"slices"
	"strings"
	"testing"
)

const token = "Doc000000000000000000000001"

var texts = map[string][]string{
	"see https://a.org/x.":                        {"https://a.org/x"},
	"[a](https://a.org/x_(y)) and <http://b.org>": {"https://a.org/x_(y)", "http://b.org"},
	"见https://a.org/中文，另见**https://b.org**":       {"https://a.org/中文", "https://b.org"},
	"在https://feishu.cn/docx/" + token + "里":      {"https://feishu.cn/docx/" + token},
	"https://a.org/" + token + "/中文":              {"https://a.org/" + token + "/中文"},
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
			if !strings.Contains(text, address) {
				t.Errorf("found %q", address)
			}
		}
	})
}

func FuzzUUID(f *testing.F) {
	f.Add("https://example.org/Plan-2A4C6E8F10B281AA8000000000000001/?v=1")
	f.Add("2a4c6e8f-10b2-81aa-8000-000000000001")
	f.Fuzz(func(t *testing.T, address string) {
		digits := UUID(address)
		if digits == "" {
			return
		}
		if dashed := Dashed(digits); len(digits) != uuidDigits || UUID(dashed) != digits || !HoldsID([]byte(dashed), digits) {
			t.Errorf("%q gives %q, which is not found again in %q", address, digits, dashed)
		}
	})
}
