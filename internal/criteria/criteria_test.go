package criteria

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/acceptcheck/acceptcheck/providers/feishu"
)

var options = Options{
	Vars: map[string]string{"empty": "", "odd": `a.b"c`}, AsOf: "2027/01/03",
	Codes: []string{"notify", "health.duplicated"}, Parse: feishu.Parse,
}

func load(t testing.TB, text, schema string) (*Criteria, error) {
	folder := t.TempDir()
	for name, content := range map[string]string{"c.yaml": text, "s.json": schema} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(filepath.Join(folder, "c.yaml"), options)
}

var mistakes = map[string]string{
	"document:\n  title: x\n  sectoins: [a]":             `c.yaml:3: unknown key "sectoins"; the nearest known key is "sections"`,
	"document:\n  sections: []":                          "c.yaml:2: document.sections is empty",
	"document:\n  title:":                                "c.yaml:2: document.title has no value",
	"document:\n  contains: ' '":                         "c.yaml:2: an empty matcher",
	"document:\n  contains: '{{empty}}'":                 "is empty once its variables are filled in",
	"document:\n  title: '{{weak}}'":                     `c.yaml:2: the variable "weak" is not set`,
	"document:\n  title: {{week}}":                       "put quotes around it",
	"document:\n  exposure: open":                        `c.yaml:2: document.exposure cannot be "open"`,
	"document:\n  updated_within: 24":                    `c.yaml:2: "24" is not a span of time`,
	"document:\n  under: https://example.org":            "c.yaml:2: \"https://example.org\" is not the link of a page",
	"document:\n  forbids: {regex: '(?=a)'}":             "c.yaml:2: error parsing regexp",
	"document:\n  sections: [{contains: a}]":             "a section needs a name",
	"task: a\ntask: b":                                   "c.yaml:2: mapping key",
	"task: a\n---\ntask: b":                              "a second YAML document",
	"version: 2":                                         "c.yaml:1: version cannot be",
	"timezone: Mars/Base":                                "unknown time zone",
	"notify: {mentions: a}":                              "needs one destination",
	"advisory: [notify, target]":                         "target cannot be advisory",
	"advisory: criteria":                                 "criteria cannot be advisory",
	"document:\n  forbids: [TODO，待补充]":                   "c.yaml:2: [TODO，待补充] is a list of one item",
	"document:\n  contains: {regex: 'a*'}":               "matches anything",
	"advisory: notfy":                                    `the nearest is "notify"`,
	"trace:\n  deny: 'effect:send'":                      `c.yaml:2: there is no effect "send"`,
	"trace:\n  rules:\n  - assert: all(calls, .outcom)":  `c.yaml:3: a call has no field "outcom"; the nearest is "outcome"`,
	"trace:\n  rules:\n  - assert: len(calls)":           "must be true or false",
	`{"document": {` + "\n" + `"blocks": {"tabel": 1}}}`: `c.yaml:2: unknown key "tabel"`,
	"task: \xb1\xa8\xb8\xe6":                             "c.yaml:1: the text is not UTF-8",
	"task: " + strings.Repeat("x", MaxSize):              "larger than the limit",
	"vars: {a: " + strings.Repeat("[", 20000) + "}":      "c.yaml",
	"result:\n  equals:\n" + aliasBomb():                 "excessive aliasing",
}

func aliasBomb() string {
	bomb := "    a: &a [x, x]\n"
	for name := 'b'; name <= 'z'; name++ {
		bomb += strings.NewReplacer("N", string(name), "P", string(name-1)).Replace("    N: &N [*P, *P, *P, *P]\n")
	}
	return bomb
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		if _, err := load(t, text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestResultSchemasStayOffline(t *testing.T) {
	for schema, want := range map[string]string{
		`{"$schema": "https://json-schema.org/draft/2020-12/schema"}`: "later than 7",
		`{"prefixItems": []}`: "later than 7",
		`{"properties": {"a": {"$ref": "http://127.0.0.1:1/s"}}}`: "points outside the file",
		`{"type": "thing"}`: "not a valid JSON Schema",
	} {
		if _, err := load(t, "result: {schema: s.json}", schema); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", schema, err, want)
		}
	}
	const namesAKeyword = `{"properties": {"prefixItems": {"$ref": "#/definitions/a"}}, "definitions": {"a": {}}}`
	if _, err := load(t, "result: {schema: s.json}", namesAKeyword); err != nil {
		t.Error(err)
	}
}

func TestSpellingsAgree(t *testing.T) {
	const clean = "document:\n  title: 2027-01-04\n  sections: [1.10]\n  exposure: tenant\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want, err := load(t, clean, "")
	if err != nil || !want.Documents[0].Title.Is("2027-01-04") || want.Documents[0].Sections[0].Heading.Text != "1.10" {
		t.Fatalf("got %+v, %v", want, err)
	}
	for _, text := range []string{
		utf16, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "---\n# note\n\n" + clean + "\n---\n",
		strings.NewReplacer("document", "Document", "tenant", "TENANT").Replace(clean),
	} {
		if got, err := load(t, text, ""); err != nil || got.Digest != want.Digest {
			t.Errorf("%q is read differently: %v", text, err)
		}
	}
	if _, err := load(t, `{"task": "\ud83d\ude80"}`, ""); err != nil {
		t.Error(err)
	}
}

func TestDigestCoversTheSchema(t *testing.T) {
	a, _ := load(t, "result: {schema: s.json}", `{"type": "object"}`)
	b, _ := load(t, "result: {schema: s.json}", `{}`)
	if a.Digest == b.Digest {
		t.Error("a changed schema leaves the digest as it was")
	}
}

func TestVariables(t *testing.T) {
	c, err := load(t, "vars: {period: '{{week_year}}-W{{week}}'}\n"+
		"document: {title: '{{ period }} {{date}}', contains: {regex: '^{{odd}}$'}}\n"+
		"trace: {rules: {assert: 'reply == \"{{odd}}\"'}}", "")
	if err != nil {
		t.Fatal(err)
	}
	restored, err := Restore(c.Resolved, c.Digest, feishu.Parse)
	if err != nil || restored.Documents[0].Title.Text != "2026-W53 2027-01-03" {
		t.Errorf("got %+v, %v", restored.Documents[0].Title, err)
	}
	if m := c.Documents[0].Contains[0]; !m.Is(`a.b"c`) || m.Is(`axb"c`) {
		t.Error("a variable's value was taken for a pattern")
	}
}

func TestAVariableStaysOnePartOfASourcesPath(t *testing.T) {
	given := substitution{values: map[string]string{"id": "../a b?c", "none": ""}}
	for written, want := range map[string]string{
		"shop:/orders/{{id}}": "shop:/orders/..%2Fa%20b%3Fc", "shop:/{{id}}": "shop:/..%2Fa%20b%3Fc", "C:/{{id}}": "C:/../a b?c",
	} {
		node := &yaml.Node{Value: written}
		if err := given.expand(node, "in"); err != nil || node.Value != want {
			t.Errorf("%s gives %s and %v, want %s", written, node.Value, err, want)
		}
	}
	if given.expand(&yaml.Node{Value: "shop:/orders/{{none}}"}, "in") == nil {
		t.Error("an empty value names all orders")
	}
}

func TestMatchers(t *testing.T) {
	matcher := func(text string) (m Matcher) {
		if err := m.UnmarshalYAML(&yaml.Node{Kind: yaml.ScalarNode, Value: text}); err != nil {
			t.Fatal(err)
		}
		return m
	}
	passage := NewPassage([]string{"Mastodon grew 97.5%, to 8,000.", "P99 延迟（毫秒）待", "补充", "返回 500，3 次"})
	for text, want := range map[string]int{
		"TODO": -1, "5%": -1, "97": -1, "8": -1, "8,000": 0, "97.5％": 0, "p99延迟": 1, "(毫秒)": 1, "待补充": -1, "500": 3,
	} {
		if got := matcher(text).FindIn(passage); got != want {
			t.Errorf("%q is found in piece %d, want %d", text, got, want)
		}
	}
	for heading, want := range map[string]bool{"一、结论": true, "1.2 结论": true, "（三）结论": true, "第二章 结论": true, "2026 结论": false, "初步结论": false} {
		if matcher("结论").IsHeading(heading) != want {
			t.Errorf("%q: want %t", heading, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for text := range mistakes {
		f.Add(text[:min(len(text), 300)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := load(t, text, "{}"); err == nil {
			if _, err := Restore(c.Resolved, c.Digest, feishu.Parse); err != nil {
				t.Errorf("what was read cannot be restored: %v", err)
			}
		}
	})
}
