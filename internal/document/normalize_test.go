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

func TestSameSpacing(t *testing.T) {
	for _, test := range []struct {
		a, b []string
		want bool
	}{
		{[]string{"Q3： 120 万"}, []string{"Q3:120万"}, true},
		{[]string{"origin :main"}, []string{"origin:main"}, false},
		{[]string{"One.", "Two."}, []string{"One.Two."}, true},
		{[]string{"15", "20"}, []string{"1520"}, false},
	} {
		if SameSpacing(test.a, test.b) != test.want {
			t.Errorf("%q and %q: want %t", test.a, test.b, test.want)
		}
	}
}
