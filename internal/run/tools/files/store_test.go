package files

import (
	"fmt"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	for _, c := range [][3]string{
		{Start, "./a/../b.md", "b.md"},
		{"/p", "b.md", "/p/b.md"},
		{"/p", `C:\q\b.md`, "C:/q/b.md"},
		{"/p", "~/b.md", "~/b.md"},
		{Unknown, "../b.md", Unknown + "/b.md"},
		{Unknown, "/q/b.md", "/q/b.md"},
	} {
		if got := Resolve(c[0], c[1]); got != c[2] {
			t.Errorf("%q in %q is %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestApplyDiff(t *testing.T) {
	const text = "a\nb\na\n"
	for diff, want := range map[string]string{
		"@@\n-a\n+x\n":          "x\nb\na\n",
		"@@ b\n-a\n+x\n":        "a\nb\nx\n",
		"@@\n-a\n@@\n-a\n":      "b\n",
		"@@\n+x\n":              "a\nb\na\nx\n",
		"@@ -3 +3 @@\n-a\n+x\n": "a\nb\nx\n",
		"@@ -1,0 +2 @@\n+x\n":   "a\nx\nb\na\n",
		"@@ -2 +2 @@\n-a\n+x\n": Unknown,
		"@@ -9,0 +10 @@\n+x\n":  Unknown,
		"@@\n-a \n+x\n":         Unknown,
		"not a diff":            Unknown,
	} {
		if got := ApplyDiff(text, diff); got != want {
			t.Errorf("%q gives %q, want %q", diff, got, want)
		}
	}
}

func TestTheOldestFilesMakeRoom(t *testing.T) {
	var s Store
	text := strings.Repeat("x", maxFile)
	last := maxText / maxFile
	for n := range last + 1 {
		s.Write(fmt.Sprint(n), text)
	}
	s.Write("too long", text+"x")
	if s.Read("0") != Unknown || s.Read("too long") != Unknown || s.Read(fmt.Sprint(last)) != text || s.size > maxText {
		t.Errorf("it holds %d files, of %d bytes", len(s.files), s.size)
	}
}
