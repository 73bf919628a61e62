package tools

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func writes(path, text string) step {
	return step{tool: "Write", args: fmt.Sprintf(`{"file_path":%q,"content":%q}`, path, text)}
}

func replaces(path, old, replacement string) step {
	return step{tool: "Edit", args: fmt.Sprintf(`{"file_path":%q,"old_string":%q,"new_string":%q}`, path, old, replacement)}
}

func patches(patch string) step {
	return step{tool: "apply_patch", args: fmt.Sprintf("%q", "*** Begin Patch\n"+patch+"*** End Patch")}
}

var (
	draft  = writes("/p/r.md", "one\ntwo\n")
	passes = sh(create + "@r.md").gives(created)
)

func TestFollowedFiles(t *testing.T) {
	const text, edited, importer = "one\ntwo\n", "one\n2\n", "lark-cli drive +import --type docx --file "
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"by name":             {[]step{draft, passes}, text},
		"through cat":         {[]step{draft, sh(create + `"$(cat /p/r.md)"`)}, "one\ntwo"},
		"through $(<)":        {[]step{draft, sh(create + `"$(< r.md)"`)}, "one\ntwo"},
		"as input":            {[]step{draft, sh("cd /p/sub && " + create + "- < ../r.md")}, text},
		"through a pipe":      {[]step{draft, sh("cat r.md r.md | " + create + "-")}, text + text},
		"to an import":        {[]step{draft, sh(importer + "./r.md")}, text},
		"in PowerShell":       {[]step{draft, {tool: "PowerShell", args: `{"command":"` + create + `(Get-Content .\\r.md -Raw)"}`}}, "one\ntwo"},
		"edited":              {[]step{draft, replaces("/p/r.md", "two", "2"), passes}, edited},
		"edited by full path": {[]step{sh("printf '%s\\n' one two > r.md"), replaces("/p/r.md", "two", "2"), passes}, edited},
		"edited twice": {[]step{draft, {tool: "MultiEdit", args: `{"file_path":"/p/r.md","edits":[{"old_string":"o","new_string":"0",` +
			`"replace_all":true},{"old_string":"tw0","new_string":"2"}]}`}, passes}, "0ne\n2\n"},
		"patched": {[]step{patches("*** Add File: a.md\n+one\n+two\n"),
			patches("*** Update File: a.md\n*** Move to: r.md\n@@\n one\n-two\n+2\n"), passes}, edited},
		"patched in a shell": {[]step{draft,
			sh("apply_patch <<'E'\n*** Begin Patch\n*** Update File: r.md\n@@ one\n-two\n+2\n*** End Patch\nE"), passes}, edited},
		"reported by Codex": {[]step{{tool: "file_change", args: `{"changes":{"/p/r.md":{"type":"add","content":"one\ntwo\n"}}}`},
			{tool: "file_change", args: `{"changes":{"/p/r.md":{"type":"update","unified_diff":"@@ -2 +2 @@\n-two\n+2\n"}}}`}, passes}, edited},
		"heredoc and echo": {[]step{sh("mkdir -p d && cd d && cat > r.md <<'E'\none\nE\necho two >> r.md"), passes}, text},
		"tee and cp":       {[]step{sh(`echo -e 'one\ntwo' | tee a.md >/dev/null; cp a.md r.md; ` + create + "@r.md")}, text},
		"a group":          {[]step{sh(`{ echo one; printf -- '-%s%%\n' 2; } > r.md`), passes}, "one\n-2%\n"},
		"two of one name":  {[]step{draft, writes("/q/r.md", "other"), sh("cd /p"), passes}, text},
		"after a refusal":  {[]step{sh("echo one > r.md\n" + create + "@r.md").fails("Exit code 1\n" + refused), passes}, "one\n"},
		"after other work": {[]step{draft, sh("wc r.md; rm old.md; git add . && git commit -m x"), {tool: "Read", args: `{"path":"r.md"}`},
			{tool: "TaskUpdate"}, sh("lark-cli --version; lark-cli docs --help"), passes, passes}, text},
	} {
		if call := play(t, c.steps).Calls[0]; call.Content != c.want || call.Lossy {
			t.Errorf("%s: got %q (lossy: %v), want %q", name, call.Content, call.Lossy, c.want)
		}
	}
}

func TestWhatMayHaveChangedAFileMakesItUnknown(t *testing.T) {
	for _, between := range []step{
		sh("python3 refresh.py"), sh("sed -i s/a/b/ r.md"), sh("date >> r.md"), sh("./x 2> /p/r.md"), sh("rm -r /p"), sh("git checkout ."),
		sh("cp ../new/* ."), sh(`echo a > "$F"`), sh(`echo a > "$D/r.md"`), sh("curl -so r.md https://a.example"), sh("sort -o r.md r.md"),
		sh("grep -q a b && echo a >> r.md; ls"), sh("[[ -f b ]] && echo a >> r.md; ls"), sh("ls b || echo a > r.md"),
		sh("for n in $LIST; do echo a >> r.md; done"), sh("ls b || exit 0; echo a > r.md"), sh("echo a > r.md &"), sh("echo 'never closed"),
		sh("ls; echo a > r.md").fails("Exit code 1"), sh("echo a > r.md").fails("The user refused."), sh("cd elsewhere"),
		sh("echo a > r.md; ls").gives("bash: r.md: Permission denied"), sh("lark-cli drive +download --overwrite"),
		sh("touch $F && echo a > r.md; ls").gives("touch: missing file operand"), sh("{ echo a > r.md; } > r.md"),
		sh("cd /p 2>/dev/null; ls"),
		replaces("/p/r.md", "two", "2").fails("no"), replaces("/p/r.md", "o", "0"), replaces("/p/r.md", "three", "3"),
		replaces("/p/r.md", "one", ""), writes("/p/r.md", "a").gives(`{"userModified":true}`), writes("/p/r.md", "a"+Truncated),
		writes("/q/r.md", "other"), patches("*** Update File: r.md\n@@\n-three\n+3\n"), patches("*** Delete File: r.md\n"),
		{tool: "Read", args: `{"file_path":"/q/r.md"}`}, {tool: "Edit"}, {tool: "Bash"}, {tool: "Task"}, {tool: "regenerate"},
		{tool: "update_report"}, {tool: "file_change", args: `{"changes":[{"path":"/p/r.md","kind":"update"}]}`},
	} {
		if call := play(t, []step{draft, between, passes}).Calls[0]; !call.Lossy || call.Content != "" {
			t.Errorf("after %+v, the file holds %q", between, call.Content)
		}
	}
	if !play(t, []step{writes("r.txt", "*a*"), sh("lark-cli drive +import --type docx --file r.txt")}).Calls[0].Lossy {
		t.Error("plain text was taken for Markdown")
	}
}

func TestTheLogsFolderSettlesARelativePath(t *testing.T) {
	for dir, wantLossy := range map[string]bool{"/p": false, "/elsewhere": true} {
		catalogue, _ := New(nil)
		catalogue.Describe(draft.use(t))
		use := passes.use(t)
		use.Dir = dir
		if got := catalogue.Describe(use).Calls[0].Lossy; got != wantLossy {
			t.Errorf("in %s it is lossy: %v", dir, got)
		}
		catalogue.Forget()
		if !catalogue.Describe(use).Calls[0].Lossy {
			t.Errorf("in %s the file outlived Forget", dir)
		}
	}
}

func TestARunningScriptKeepsTheFileThatItRead(t *testing.T) {
	catalogue, _ := New(nil)
	task := passes.gives("Command running in background with ID: b1").use(t)
	for _, use := range []Use{draft.use(t), task, writes("/p/r.md", "later").use(t)} {
		catalogue.Describe(use)
	}
	poll := step{tool: "BashOutput", result: "<status>completed</status><exit_code>0</exit_code>" + created}.use(t)
	if got := outline(catalogue.Describe(catalogue.Resume(task, poll))); got != "ok create DOC one\ntwo\n" {
		t.Error(got)
	}
}

func TestOwnToolsSaveAndPassFiles(t *testing.T) {
	own := fromSettings(t, `[{name: jot, effect: local, saves: {path: args.to, text: args.words}},
		{name: tidy, effect: local, touches: named}, {name: publish, effect: create, content_file: args.from}]`)
	steps := []step{{tool: "jot", args: `{"to":"a.md","words":"x"}`}, {tool: "tidy", args: `{"file":"b.md"}`},
		{tool: "publish", args: `{"from":"a.md"}`}}
	if got := outline(play(t, steps, own...)); got != "ok create x" {
		t.Error(got)
	}
	steps[1].args = `{"file":"a.md"}`
	if got := outline(play(t, steps, own...)); got != "ok create lossy" {
		t.Error(got)
	}
}

// Whatever a run does to its files, the content is the file's real text. It is lossy only after a change that the log does not show.
func TestContentIsTheFilesTextOrLossy(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		disk, hidden := map[string]string{"r.md": "r\n", "s.md": "s\n"}, false
		steps := []step{writes("/p/r.md", "r\n"), writes("/p/s.md", "s\n")}
		name := rapid.SampledFrom([]string{"r.md", "s.md"})
		for n := range rapid.IntRange(0, 8).Draw(r, "changes") {
			file, word := name.Draw(r, "file"), fmt.Sprint("word", n)
			switch rapid.IntRange(0, 4).Draw(r, "change") {
			case 0:
				disk[file], steps = word+"\n", append(steps, writes("/p/"+file, word+"\n"))
			case 1:
				disk[file], steps = disk[file]+word+"\n", append(steps, sh("echo "+word+" >> "+file))
			case 2:
				other := name.Draw(r, "source")
				disk[file], steps = disk[other], append(steps, sh("cd /p && cp "+other+" "+file))
			case 3:
				disk[file], steps = word+"\n", append(steps, replaces("/p/"+file, disk[file], word+"\n"))
			case 4:
				disk[file], steps, hidden = word+"\n", append(steps, sh("./rewrite")), true
			}
		}
		call := play(t, append(steps, passes)).Calls[0]
		if call.Lossy && !hidden || !call.Lossy && call.Content != disk["r.md"] {
			r.Fatalf("%+v gave %q, and the file holds %q", steps, call.Content, disk["r.md"])
		}
	})
}

func TestDocumentInAVariable(t *testing.T) {
	const (
		appendY = `lark-cli docs +update --doc "$ID" --mode append --markdown y`
		named   = `{"ok":true,"data":{"doc_id":"DOC","success":true}}` + "\n"
	)
	for _, c := range [][3]string{
		{"ID=$(" + create + "x --jq .data.doc_id)\n" + appendY, named, "ok create DOC x | ok write append DOC y"},
		{"R=$(" + create + `x); ID=$(echo "$R" | jq -r .id); echo "$R"; ` + appendY, created + updated,
			"ok create DOC x | ok write append DOC y"},
		{"ID=$(" + create + "x 2>&1 | jq -r .id) && " + appendY + `; echo "$ID"`, updated + "DOC", "ok create DOC x | ok write append DOC y"},
		{create + "x > o.json; ID=$(jq -r .id o.json); " + appendY, named, "ok create DOC x | ok write append DOC y | ok local"},
		{"ID=$(" + create + "x); lark-cli api POST /open-apis/drive/v1/permissions/$ID/members; " + appendY, updated + named,
			"ok create DOC x | ok share DOC | ok write append DOC y"},
		{"ID=$(" + create + "x); B=$(" + create + "z); " + appendY, named, "ok create DOC x | ok create z | ok write append DOC y"},
		{"ID=$(" + create + "x); B=$(" + create + "z); " + appendY, updated, "ok create x | ok create z | ok write append lossy"},
		{create + "x; ID=$(./pick); " + appendY, created + updated, "ok create DOC x | ok write append lossy | ok"},
	} {
		if got := outline(bash(t, c[0], c[1])); got != c[2] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[2])
		}
	}
	script := map[string]string{"command": "$r = " + create + "x | ConvertFrom-Json\n" +
		"lark-cli docs +update --doc $r.data.doc_id --mode append --markdown y"}
	reading := describe(t, Use{Tool: "PowerShell", Args: asArgs(t, script), Result: asArgs(t, named), Outcome: run.OK})
	if got := outline(reading); got != "ok create DOC x | ok write append DOC y" {
		t.Error(got)
	}
}
