package install

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

const (
	command = "acceptcheck hook"
	ours    = `{"hooks":[{"type":"command","command":"acceptcheck hook","timeout":120}]}`
	// oursLaidOut has a dot for each level of indent.
	oursLaidOut = `
...{
...."hooks": [
.....{
......"type": "command",
......"command": "acceptcheck hook",
......"timeout": 120
.....}
....]
...}`
	hooksLaidOut = "\n.\"hooks\": {\n..\"Stop\": [" + oursLaidOut + "\n..]\n.}"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installInto installs the hook in a file with that text, and returns what the file then holds.
func installInto(t *testing.T, name, before string) (after string, err error) {
	t.Helper()
	agent, err := Named(name)
	check(t, err)
	path := filepath.Join(t.TempDir(), "settings.json")
	check(t, os.WriteFile(path, []byte(before), 0o600))
	added, fault := agent.Install(path, command)
	text, err := os.ReadFile(path)
	check(t, err)
	if added == (string(text) == before) {
		t.Errorf("added is %t, and the file went from %q to %q", added, before, text)
	}
	return string(text), fault
}

func TestTheLayoutIsKept(t *testing.T) {
	for name, test := range map[string]struct{ before, want, indent, lineEnd string }{
		"an empty file":   {before: "", want: "{" + hooksLaidOut + "\n}\n", indent: "  "},
		"an empty object": {before: "{}", want: "{" + hooksLaidOut + "\n}", indent: "  "},
		"tabs, CRLF and a byte order mark": {
			before: "\uFEFF{\n.\"z\": 1E2,\n.\"a\": \"\\u00e9<\"\n}\n",
			want:   "\uFEFF{\n.\"z\": 1E2,\n.\"a\": \"\\u00e9<\"," + hooksLaidOut + "\n}\n",
			indent: "\t", lineEnd: "\r\n",
		},
		"comments": {
			before: "// top\n{\n./* a */ \"a\": 1 // why\n.// \"b\": 2\n} // end",
			want:   "// top\n{\n./* a */ \"a\": 1, // why\n.// \"b\": 2" + hooksLaidOut + "\n} // end", indent: "    ",
		},
		"another hook": {
			before: "{\n.\"hooks\": {\n..\"Stop\": [\n...{\"hooks\": []}\n..]\n.}\n}",
			want:   "{\n.\"hooks\": {\n..\"Stop\": [\n...{\"hooks\": []}," + oursLaidOut + "\n..]\n.}\n}", indent: "   ",
		},
		"an empty list": {before: "{\n.\"hooks\": {\n..\"Stop\": []\n.}\n}", want: "{" + hooksLaidOut + "\n}", indent: "  "},
		"one line":      {before: `{"hooks":{"Other":[]}}`, want: `{"hooks":{"Other":[],"Stop": [` + ours + `]}}`},
		"a key twice":   {before: `{"hooks":{},"hooks":{"Stop":[1]}}`, want: `{"hooks":{},"hooks":{"Stop":[1,` + ours + `]}}`},
	} {
		layOut := func(text string) string {
			text = strings.ReplaceAll(text, ".", test.indent)
			if test.lineEnd != "" {
				text = strings.ReplaceAll(text, "\n", test.lineEnd)
			}
			return text
		}
		if got, err := installInto(t, "qwen", layOut(test.before)); got != layOut(test.want) || err != nil {
			t.Errorf("%s: %v\n got %q\nwant %q", name, err, got, layOut(test.want))
		}
	}
}

func TestInstallingOnlyInsertsText(t *testing.T) {
	shapes := []string{
		`~{~}~`, `~{~"a"~:~[~]~}~`, `~{~"hooks"~:~{~}~,~"a"~:~1~}~`,
		`~{~"hooks"~:~{~"Stop"~:~[~]~}~}~`, `{~"hooks":~{~"Stop":~[~{~}~]~,"b":[]}~}`,
	}
	gaps := rapid.SliceOfN(rapid.SampledFrom([]string{" ", "\t", "\n", "\r\n", "// ] \n", "/* , */", "/*\n*/"}), 0, 3)
	property.Check(t, func(r *rapid.T) {
		before := rapid.SampledFrom(shapes).Draw(r, "shape")
		for strings.Contains(before, "~") {
			before = strings.Replace(before, "~", strings.Join(gaps.Draw(r, "gap"), ""), 1)
		}
		after, err := installInto(t, "qwen", before)
		plain, parseFault := hujson.Standardize([]byte(after))
		var parsed struct{ Hooks struct{ Stop []hookGroup } }
		if err := errors.Join(err, parseFault, json.Unmarshal(plain, &parsed)); err != nil {
			r.Fatalf("%v in %q", err, after)
		}
		if groups := parsed.Hooks.Stop; len(groups) == 0 || groups[len(groups)-1].Hooks[0].Command != command {
			r.Fatalf("the hook is not in %q", after)
		}
		if !isSubsequence(before, after) {
			r.Fatalf("%q has lost something of %q", after, before)
		}
		if again, err := installInto(t, "qwen", after); again != after || err != nil {
			r.Fatalf("a second call gave %q, %v", again, err)
		}
	})
}

func isSubsequence(part, whole string) bool {
	for _, letter := range whole {
		part = strings.TrimPrefix(part, string(letter))
	}
	return part == ""
}

func TestFaultySettingsStayAsTheyAre(t *testing.T) {
	for before, want := range map[string]string{
		"{\n\"hooks\": {":                       "not JSON: line ",
		"{\n\"a\": 1,\n}":                       ":2: Claude Code does not read a comma",
		"{\n\n// why\n}":                        ":3: Claude Code does not read comments",
		strings.Repeat("[", maxSettings):        "more than 50000 brackets",
		"[]":                                    ":1: the file is not a JSON object",
		"{\n\"hooks\": null}":                   `:2: "hooks" is not a JSON object`,
		`{"hooks": {"Stop": {}}}`:               `"hooks.Stop" is not a list`,
		"\xff\xfe{\x00}\x00":                    "save the file as UTF-8",
		"{}" + strings.Repeat(" ", maxSettings): "larger than the limit",
	} {
		if after, err := installInto(t, "claude", before); after != before || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave the error %v, want %q", before, err, want)
		}
	}
}

func TestAHookThatIsThereIsRecognised(t *testing.T) {
	for line, isOurs := range map[string]bool{
		"acceptcheck hook -c criteria.yaml":           true,
		"acceptcheck --lang zh hook":                  true,
		"TZ=UTC '/opt/my tools/acceptcheck' hook":     true,
		`"C:\Program Files\bin\acceptcheck.exe" hook`: true,
		"acceptcheck reverify":                        false,
		"/src/acceptcheck/lint.sh hook":               false,
	} {
		before := `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": ` + string(hujson.String(line)) + `}]}]}}`
		if after, err := installInto(t, "claude", before); (after == before) != isOurs || err != nil {
			t.Errorf("%s: %s, %v", line, after, err)
		}
	}
}

func TestALinkAndAModeAreKept(t *testing.T) {
	folder := t.TempDir()
	target, link := filepath.Join(folder, "dotfiles.json"), filepath.Join(folder, "settings.json")
	check(t, os.Symlink("dotfiles.json", link))
	if _, err := agents[0].Install(link, command); err == nil {
		t.Error("a link to nothing gave no error")
	}

	check(t, errors.Join(os.WriteFile(target, []byte("{}"), 0o600), os.Chmod(target, 0o660)))
	_, err := agents[0].Install(link, command)
	check(t, err)
	_, err = os.Readlink(link)
	check(t, err)
	info, err := os.Stat(target)
	check(t, err)
	if info.Mode() != 0o660 || info.Size() == int64(len("{}")) {
		t.Errorf("the file has the mode %v, and %d bytes", info.Mode(), info.Size())
	}
}
