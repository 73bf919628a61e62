package tools

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/property"

	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

const (
	create  = "lark-cli docs +create --markdown "
	update  = "lark-cli docs +update --doc DOC "
	created = `{"ok":true,"data":{"doc_id":"DOC"}}` + "\n"
	updated = `{"ok":true,"data":{"success":true}}` + "\n"
	refused = `{"ok":false,"error":{"type":"permission"}}` + "\n"
)

func bash(t testing.TB, script, output string) Reading {
	t.Helper()
	args, _ := json.Marshal(map[string]string{"command": script})
	result, _ := json.Marshal(output)
	return describe(t, Use{Tool: "Bash", Args: string(args), Result: string(result), Outcome: run.OK})
}

func TestContentOfShellCalls(t *testing.T) {
	const lossy = "(lossy)"
	for script, want := range map[string]string{
		create + `'a "b" $c \n'`:                                      `a "b" $c \n`,
		create + `"a \"b\" \$c \n"`:                                   `a "b" $c \n`,
		create + `$'a\n\tb\'s 100%'`:                                  "a\n\tb's 100%",
		create + `a\ b'c'"d"`:                                         "a bcd",
		create + "\\\n '- item'":                                      "- item",
		create + "'---\nx'":                                           "---\nx",
		create + "@@home":                                             "@home",
		create + `'{"a": 1}'`:                                         lossy,
		"lark-cli docs +create --content=a=b":                         "a=b",
		create + "\"$(cat <<'MD'\n# `a` $b \\$ )\n\nMD\n)\"":          "# `a` $b \\$ )",
		"N=1; " + create + "- <<MD\n\\$ $N \"q\" \\n\nMD":             "$ 1 \"q\" \\n\n",
		create + "- <<-'MD'\n\ta\n\t\tb\n\tMD":                        "a\nb\n",
		create + "- <<< hi":                                           "hi\n",
		"cat <<'E' | " + create + "- | jq .\nbody\nE":                 "body\n",
		`echo a b | ` + create + "-":                                  "a b\n",
		`printf '%s\n' a b | ` + create + "-":                         "a\nb\n",
		`A=x; export B="${A}y"; B+=z; ` + create + `"$B"`:             "xyz",
		`bash -lc "` + create + `'a b'"`:                              "a b",
		"bash <<'E'\n" + create + "x\nE":                              "x",
		"X=1 env Y=2 timeout 9 /opt/bin/" + create + "x":              "x",
		"npx -y @larksuite/cli --profile p docs +create --markdown x": "x",

		create + "@report.md":                                         lossy,
		create + `"$(cat report.md)"`:                                 lossy,
		create + "- < report.md":                                      lossy,
		create + `"week $WEEK"`:                                       lossy,
		create + "\"run `date`\"":                                     lossy,
		create + "x $MORE":                                            lossy,
		create + "- <<MD\n$(date)\nMD":                                lossy,
		"cat report.md | " + create + "-":                             lossy,
		"echo a | sed s/a/b/ | " + create + "-":                       lossy,
		`echo 'a\nb' | ` + create + "-":                               lossy,
		`A=x ` + create + `"$A"`:                                      lossy,
		`A='x y'; ` + create + `$A`:                                   lossy,
		`A=xy; ` + create + `"${A/x/z}"`:                              lossy,
		`A=x; (A=y); ` + create + `"$A"`:                              lossy,
		`A=x; if test -f f; then A=y; fi; ` + create + `$A`:           lossy,
		`A=x; test -f f || A=y; ` + create + `"$A"`:                   lossy,
		`A=x; read A; ` + create + `"$A"`:                             lossy,
		`bash -c "` + create + `'$BODY'"`:                             lossy,
		create + "'never closed":                                      lossy,
		"A=xxxxxxxx;" + strings.Repeat("A=$A$A;", 60) + create + "$A": lossy,
	} {
		reading := bash(t, script, created)
		call, got := reading.Calls[0], reading.Calls[0].Content
		if call.Lossy {
			got += lossy
		}
		if got != want || call.Effect != run.Create || call.Document != doc {
			t.Errorf("%.200s\n got %q (%.200s)\nwant %q", script, got, outline(reading), want)
		}
	}
}

func TestQuotedContentComesBackWhole(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		content := "x" + rapid.StringOf(rapid.RuneFrom([]rune("a中 \n\t'\"\\$`()*%#;-"))).Draw(r, "content")
		quoted, err := syntax.Quote(content, syntax.LangBash)
		if err != nil {
			r.Fatal(err)
		}
		if call := bash(t, create+quoted, created).Calls[0]; call.Content != content {
			r.Fatalf("%s gave %q", quoted, call.Content)
		}
	})
}

func TestShellCalls(t *testing.T) {
	const appendY = update + "--mode append --markdown y"
	for _, c := range [][3]string{
		{"cd docs && ls | wc -l", "3", "ok read"},
		{"echo x > file", "", "ok local"},
		{"make", "Exit code: 2\nOutput:\na test of timeouts failed", "error"},
		{"make", "Exit code: 0\nOutput:\nExit code: 1", "ok"},
		{"make", "Command running in background with ID: b1", "pending running"},
		{"echo '" + create + "x'", "", "ok read"},
		{create + "x --dry-run", "=== Dry Run ===", "ok read"},
		{"lark-cli docs +create --help", "Usage:", "ok read"},
		{create + "x --dry-run=false", created, "ok create DOC x"},
		{create + "x 2>&1 | tail", refused, "error create x"},
		{create + "x | jq .", "bash: lark-cli: command not found", "error create x"},
		{create + "x", "Exit code 4\n", "timeout create x"},
		{create + "x", "Exit code 4\n" + `{"ok":false,"error":{"type":"network","message":"EOF"}}`, "timeout create x"},
		{create + "x | jq -r .data.doc_id", "DOC\n", "ok create DOC x"},
		{create + "x", "using {profile}\n{\"cut\": 1\n" + created, "ok create DOC x"},
		{create + "x | jq .data", `{"doc_id":"DOC"}`, "ok create DOC x"},
		{create + "x", `{"ok":true,"data":{"doc_id":"DOC","permission_grant":{"status":"failed","user_open_id":"ou_1"}}}`,
			"ok create DOC x | error share DOC who=ou_1"},
		{create + "x", `{"ok":true,"data":{"doc_id":"DOC","permission_grant":{"status":"granted","user_open_id":"ou_1"}}}`,
			"ok create DOC x | ok share DOC who=ou_1"},
		{create + "x", `{"ok":true,"data":{"doc_id":"DOC","permission_grant":{"status":"skipped"}}}`, "ok create DOC x"},
		{update + "--mode append --markdown y --new-title T", updated, "ok write append DOC T y"},
		{"lark-cli api DELETE /open-apis/im/v1/messages/om_1", `{"code":0}`, "ok change delete om_1"},
		{`lark-cli im messages delete --params '{"message_id":"om_1"}'`, `{"code":0}`, "ok change delete om_1"},
		{"lark-cli api get docx/v1/documents/DOC/raw_content", `{"code":0}`, "ok read DOC"},
		{create + "x", `{"ok":true,"data":{"task_id":"7"}}`, "pending running create x"},
		{create + "x && python3 tell.py", "Exit code 1\n" + created, "ok create DOC x | error"},
		{create + "x > out.json; python3 tell.py", "Exit code 1\n", "pending create x | error"},
		{create + "x; " + appendY, created + refused, "ok create DOC x | error write append DOC y"},
		{create + "x && " + appendY, "Exit code 1\n" + refused, "error create x | error write append DOC y"},
		{create + "x && " + appendY, "Exit code 124\n" + created, "ok create DOC x | timeout write append DOC y"},
		{"ID=$(" + create + `x | jq -r .data.doc_id); lark-cli docs +update --doc "$ID" --mode append --markdown y`, updated,
			"ok create x | ok write append y"},
		{"for n in 1 2; do " + appendY + "$n; done", updated + refused, "ok write append DOC y1 | error write append DOC y2"},
		{"for n in *.md; do " + appendY + "; done", updated + updated, "pending write append DOC lossy"},
		{"for n in {1..2}; do " + appendY + "; done", updated + updated, "pending write append DOC lossy"},
		{"for n in 1 2; do " + appendY + " && break; done", updated + updated, "pending write append DOC lossy | ok"},
		{update + "--command block_insert_after --block-id -1 --content '<p>y</p>'", `{"ok":true,"data":{"result":"failed"}}`,
			"error write append DOC <p>y</p>"},
		{update + "--command overwrite --content y", `{"ok":true,"data":{"result":"partial_success"}}`, "error write replace DOC y"},
		{update + "--command str_replace --pattern a --content b", updated, "ok write edit DOC b"},
		{"lark-cli docs +fetch --doc DOC", `{"ok":true,"data":{"markdown":"Error: timed out"}}`, "ok read DOC Error: timed out"},
		{"lark-cli docs +search --query q", `{"ok":true,"data":{}}`, "ok read"},
		{"lark-cli drive +delete --file-token DOC", `{"ok":true,"data":{}}`, "ok change delete DOC"},
		{"lark-cli im +messages-send --user-id ou_1 --text hi --idempotency-key k", `{"ok":true,"data":{"message_id":"om_1","chat_id":"oc_1"}}`,
			"ok notify hi who=ou_1 chat=oc_1 om_1 k"},
		{`lark-cli drive permission.members create --params '{"token":"DOC"}' --data "{\"member_id\":\"ou_1\",\"perm\":\"$P\"}"`,
			`{"code":1063002}`, "error share DOC who=ou_1"},
		{`lark-cli api POST '/open-apis/drive/v1/permissions/DOC/members?type=docx' --data '{"member_id":"ou_1"}'`, `{"code":0}`,
			"ok share DOC who=ou_1"},
		{"lark-cli api PATCH /open-apis/docx/v1/documents/DOC/blocks/batch_update", `{"code":0}`, "ok write edit DOC"},
		{strings.Repeat("$(", 200_000), "", "ok"},
	} {
		if got := outline(bash(t, c[0], c[1])); got != c[2] {
			t.Errorf("%.200s\n%s\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestEachCommandHasItsOwnAliases(t *testing.T) {
	calls := bash(t, create+"x; lark-cli im +messages-send --text hi; rm f", "").Calls
	for i, want := range [][]string{{"lark-cli", "lark-cli docs", "lark-cli docs +create"}, {"lark-cli", "lark-cli im",
		"lark-cli im +messages-send"}, nil} {
		if !slices.Equal(calls[i].Aliases, want) {
			t.Errorf("call %d has the aliases %q, want %q", i, calls[i].Aliases, want)
		}
	}
}

func FuzzShell(f *testing.F) {
	f.Add("A=x; for b in c; do cat <<-E | bash -c \""+create+"- $A\"\n${A:-$((1))}\nE\ndone", created)
	f.Add(`printf '%s' $'a\n' | env `+update+`--content "$(echo a)" <(b) >&2 || time f`, "Exit code 1\n"+refused)
	f.Fuzz(func(t *testing.T, script, output string) {
		for _, call := range bash(t, script, output).Calls {
			if call.Outcome == "" || call.Lossy && call.Content != "" || strings.Contains(call.Content+call.Document+call.Title+call.Who,
				shell.Unknown) {
				t.Errorf("%+v", call)
			}
		}
	})
}
