package render

import (
	"html"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func TestOnlyWholeWebLinksCanBeClicked(t *testing.T) {
	for text, want := range map[string]string{
		"see https://a.example/x, then stop":          "https://a.example/x",
		"见 http://a.example/x。":                       "http://a.example/x",
		"javascript:alert(1) file:///etc/hosts":       "",
		"https://a.example/?token=[secret]":           "",
		"https://a.example/[secret 0a1b2c3d]/x":       "",
		"https://bank.example@a.example/":             "",
		"https://a.example/cut-sh… https://b.example": "https://b.example",
	} {
		var whole, linked string
		for _, piece := range stretches(text) {
			whole += piece.Text
			if piece.IsLink {
				linked += piece.Text
			}
		}
		if whole != text || linked != want {
			t.Errorf("%q became %q, with the links %q", text, whole, linked)
		}
	}
}

func TestPageHasLinksAndTheReceiptsZone(t *testing.T) {
	r := receipt.New(receipt.Accepted, "See https://a.example/x.", "v0", time.Date(2027, 1, 15, 1, 30, 0, 0, time.UTC))
	r.Zone = time.FixedZone("CST", 8*60*60)
	var out strings.Builder
	if err := Receipts(&out, "html", Style{}, r); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`<a href="https://a.example/x" rel="noreferrer">https://a.example/x</a>.`, "2027-01-15 09:30 UTC+08:00"} {
		if !strings.Contains(html.UnescapeString(out.String()), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func FuzzStretches(f *testing.F) {
	f.Add("见 http://a.example/x。 (https://b.example/a_(b)) https://a.example/cut-sh…")
	f.Fuzz(func(t *testing.T, text string) {
		var whole strings.Builder
		for _, piece := range stretches(text) {
			whole.WriteString(piece.Text)
		}
		if whole.String() != text {
			t.Errorf("%q became %q", text, &whole)
		}
	})
}
