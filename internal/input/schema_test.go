package input

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

const testSchema = `{
  "type": "object",
  "additionalProperties": false,
  "properties": {
    "version": {"enum": [1]},
    "title": {"type": ["string", "number"], "minLength": 1},
    "count": {"type": "integer", "minimum": 0},
    "strict": {"type": "boolean"},
    "reach": {"enum": ["closed", "tenant"]},
    "words": {"if": {"type": "array"}, "then": {"items": {"type": "string"}}, "else": {"type": "string"}},
    "owner": {"$ref": "#/definitions/person"},
    "teams": {"type": "object", "additionalProperties": {"$ref": "#/definitions/person"}},
    "free": {}
  },
  "definitions": {
    "person": {"type": "object", "additionalProperties": false, "required": ["name"], "properties": {"name": {"type": "string"}}}
  }
}`

// read holds the text to the test's schema, and returns what it says as JSON.
func read(text string) (string, error) {
	root, err := parse("f", text, []byte(testSchema))
	if err != nil {
		return "", err
	}
	var value any
	if err := Decode("f", root, &value); err != nil {
		return "", err
	}
	said, err := json.Marshal(value)
	return string(said), err
}

func TestWaysOfTypingThatDoNotMatter(t *testing.T) {
	tests := map[string]string{
		"Reach: TENANT":                                   `{"reach":"tenant"}`,
		"ｒｅａｃｈ: ｔｅｎａｎｔ":                                   `{"reach":"tenant"}`,
		`{" reach ": "tenant ", "title": "\ud83d\ude80"}`: `{"reach":"tenant","title":"🚀"}`,
		"---\n# note\ntitle: 2027-01-04\n---\n":           `{"title":"2027-01-04"}`,
		"teams: {Search: {NAME: Ana}}":                    `{"teams":{"Search":{"name":"Ana"}}}`,
		"free: {Title: ＡＢ, 2027: x}":                      `{"free":{"2027":"x","Title":"ＡＢ"}}`,
		"owner: &a {Name: Ana}\nteams: {b: {<<: *a}}":     `{"owner":{"name":"Ana"},"teams":{"b":{"name":"Ana"}}}`,
		`words: ["好，行"]`:                                  `{"words":["好，行"]}`,
		`{"words": "-\u3000a"}`:                           "{\"words\":\"-\u3000a\"}",
		"title: |\n  ```\n  key：x\n":                      "{\"title\":\"```\\nkey：x\\n\"}",
	}
	for text, want := range tests {
		if got, err := read(text); err != nil || got != want {
			t.Errorf("%q\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestMistakesSayWhereAndWhy(t *testing.T) {
	tests := map[string]string{
		"":                                   "f: the file is empty",
		"# only a comment":                   "f: the file is empty",
		"title: a\n---\ntitle: b":            "f:2: a second YAML document starts here",
		"title: a\nTitle: b":                 `f:2: mapping key "title" already defined`,
		"- a":                                "f:1: the file is of the wrong kind; write a set of keys",
		"count: 1\ntitel: a":                 `f:2: unknown key "titel"; the nearest known key is "title"`,
		"teams:\n  a: {nane: b}":             `f:2: unknown key "nane"; the nearest known key is "name"`,
		"title: a\nowner: {}":                `f:2: owner lacks "name"; add it`,
		"title:":                             "f:1: title has no value; give it one or remove it",
		"title: # to do":                     "f:1: title has no value; give it one or remove it",
		"count: 1\ntitle: #team":             "f:2: title has no value, since # starts a comment; put the value in quotes",
		"title: ''":                          "f:1: title is empty",
		"title: [a]":                         "f:1: title is of the wrong kind; write text",
		"title: {{week}}":                    "f:1: text that starts with { reads as a set of keys",
		"strict: yes":                        "f:1: strict is of the wrong kind; write true or false",
		"count: -1":                          "f:1: count is not valid; Must be greater than or equal to 0",
		"count: many\nreach: open":           "f:1: count is of the wrong kind; write a whole number",
		"reach:":                             `f:1: reach has no value; use one of "closed", "tenant"`,
		"reach: open":                        `f:1: reach cannot be "open"; use one of "closed", "tenant"`,
		"words:\n- a\n- [b]":                 "f:3: words.1 is of the wrong kind; write text",
		"{\n\"free\": [\n],\n\"count\": []}": "f:4: count is of the wrong kind",
		"free: .nan":                         "f:1: .nan is not a number that can be used",

		`count: "3"`:     "f:1: count is in quotes, which make it text; remove them",
		`strict: "true"`: "f:1: strict is in quotes",
		`version: "1"`:   "f:1: version is in quotes",
		`version: "2"`:   `f:1: version cannot be "2"`,
		`count: "2.5"`:   "f:1: count is of the wrong kind",

		"```yaml\ntitle: a\n```":                  "f:1: this line is a Markdown code fence",
		"{\n  // note\n  \"title\": \"a\"\n}":     "f:2: JSON has no comments",
		"// note\n{\n  \"title\": \"a\"\n}":       "f:1: JSON has no comments",
		"owner:\n\tname: a":                       "f:2: this line is indented with a tab",
		"title:\u00a0a\ncount: 1":                 "f:1: this line has a no-break or full-width space",
		"owner:\n\u00a0\u00a0name: a":             "f:2: this line has a no-break or full-width space",
		"words:\n  -\u00a0a\n  -\u00a0b":          "f:2: this line has a no-break or full-width space",
		"count: 1\ntitle：周报\nreach: closed":       "f:2: this line has a full-width colon",
		"owner:\n  name：王芳":                       "f:2: this line has a full-width colon",
		"titel: |\n  \u3000\u3000Note：a":          `f:1: unknown key "titel"`,
		"title: |\n  a\n\ncount：1\nreach: closed": "f:4: this line has a full-width colon",
		"words: [TODO，待补充]":                       "f:1: [TODO，待补充] is a list of one item",
		"count: 1\ntitle: a: b":                   "f:2: mapping values are not allowed in this context; check the brackets",
	}
	for text, want := range tests {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestParseUsesTheEmbeddedSchemaOfThatName(t *testing.T) {
	if _, err := Parse("f", "unlimited: true", "sandbox"); err != nil {
		t.Error(err)
	}
	for _, schema := range []string{"criteria", "none"} {
		if _, err := Parse("f", "unlimited: true", schema); err == nil {
			t.Errorf("a tenant passes as %s", schema)
		}
	}
}

func TestLine(t *testing.T) {
	root, err := ParseTree("f", "# note\na: 1\nb:\n  - x\n  - c: 1\n    d: 2\n")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]int{"": 2, "a": 2, "b": 3, "b 0": 4, "b 1 d": 6, "b 2": 3, "b -1": 3, "b x": 3, "none": 2} {
		if got := Line(root, strings.Fields(path)...); got != want {
			t.Errorf("%q is on line %d, want %d", path, got, want)
		}
	}
}

func TestJSONTreeSaysWhatTheJSONLibraryReads(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"true", "null", "1", "~", "<<", "2027-01-04"}))
	values := rapid.MapOf(rapid.String(), rapid.SliceOf(rapid.OneOf(text.AsAny(), rapid.Bool().AsAny(), rapid.Just[any](nil))))
	property.Check(t, func(t *rapid.T) {
		want := values.Draw(t, "value")
		written, err := json.MarshalIndent(want, "", "\t")
		if err != nil {
			t.Fatal(err)
		}
		root, err := ParseTree("f", string(written))
		if err != nil {
			t.Fatal(err)
		}
		var got map[string][]any
		if err := Decode("f", root, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func FuzzMistakeIsAnErrorOfOurs(f *testing.F) {
	for _, seed := range []string{"title: a\nwords: [b]", `{"owner": {"name": 1}}`, "a: &a [*a]", "? [a]\n: b", "<<: 1", "free: !!binary x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := parse("f", text, []byte(testSchema))
		if err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
