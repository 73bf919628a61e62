package document

import "testing"

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{
		" 延迟 为\u00a0４２ ms，\n见 下文\u200b ": "延迟为42 ms,见下文",
		"cafe\u0301  Au\tLait":           "café Au Lait",
		"한국어 문장":                         "한국어 문장", // Korean is written with spaces
		"x² − 1":                         "x² − 1",
	} {
		if got := Normalize(text); got != want || Normalize(got) != got {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
	if got := NormalizeCode("\n  a，\t \n\n b\n"); got != "  a，\n\n b" {
		t.Errorf("code is %q", got)
	}
}

func TestSpacingDifference(t *testing.T) {
	tests := []struct {
		a, b string
		// want is the rest of a from the difference on, or "" if there is none.
		want string
	}{
		{a: "Q3： 120 万", b: "Q3:120万"},
		{a: "cafe\u0301  au\tlait\u200b", b: "café au\nlait "},
		{a: "ｶﾞｽ ｺﾝﾛ", b: "ガスコンロ"},
		{a: "origin :main", b: "origin:main", want: ":main"},
		{a: "$5 or not able", b: "$5 or notable", want: "able"},
		{a: "same", b: "sane", want: "me"},
		{a: "longer", b: "long", want: "er"},

		{a: "One." + BlockBreak + "Two.", b: "One.Two."},
		{a: "15" + BlockBreak + "20", b: "1520", want: "20"},

		{a: "Caching:\nKeeps", b: "Caching:Keeps"},
		{a: "a.pdf\n[2] Census", b: "a.pdf[2] Census"},
		{a: "Caching: Keeps", b: "Caching:Keeps", want: "Keeps"},
		{a: "Context\nThe", b: "ContextThe", want: "The"},
		{a: "in 15.\n20 more", b: "in 15.20 more", want: "20 more"},
		{a: "10\n-5", b: "10-5", want: "-5"},
		{a: "install\n--user", b: "install--user", want: "--user"},
	}
	for _, test := range tests {
		at, _, found := SpacingDifference(test.a, test.b, Converted)
		if found != (test.want != "") || found && test.a[at:] != test.want {
			t.Errorf("%q and %q: found %t, before %q; want %q", test.a, test.b, found, test.a[at:], test.want)
		}
	}
}
