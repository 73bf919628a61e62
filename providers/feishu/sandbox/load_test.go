package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/schemas"
)

func loadText(t *testing.T, text string) (Tenant, error) {
	path := filepath.Join(t.TempDir(), "tenant.yaml")
	check(os.WriteFile(path, []byte(text), 0o600))
	return Load(path)
}

func TestLoadSaysWhereAndWhy(t *testing.T) {
	for text, want := range map[string]string{
		"documents:\n- {titel: A}":                                 `:2: unknown key "titel"; the nearest known key is "title"`,
		"documents:\n- {title: A}\n- {owner: Nobody}":              `:3: no person, chat, department or group is called "Nobody"`,
		"documents:\n- {owner: Team}":                              `:2: "Team" is a chat; name a user`,
		"documents:\n- {id: doc1}":                                 `:2: the id "doc1" is not 27 letters and digits`,
		"documents:\n- {body_file: none.md}":                       `none.md: no such file`,
		"documents:\n- {body: a, body_file: a.md}":                 `:2: the document has both body and body_file`,
		"documents:\n- {title: A}\n- {under: A}":                   `:3: "A" is not in a wiki`,
		"documents:\n- {age: soon}":                                `:2: "soon" is not a span of time`,
		"documents:\n- {embeds: [{at: X}]}":                        `:2: no paragraph of the body is just "X"`,
		"folders: [{name: A}, {name: A}, {under: A}]":              `more than one document, folder or space is called "A"`,
		"departments:\n- {name: A, parent: A}":                     `list it before what refers to it`,
		"people:\n- {email: a@b.c}\n- {email: A@b.c}":              `:3: "a@b.c" is used twice`,
		"chats:\n- {messages: [{type: post, content: hi}]}":        `:2: the content of a message is not the JSON of a post`,
		"missing_scopes: wiki:nodes:read":                          `:1: no endpoint asks for the scope "wiki:nodes:read"; the nearest is`,
		"faults:\n- {endpoint: blcks, do: hang}":                   `:2: no endpoint is called "blcks"; the nearest is "blocks"`,
		"chats:\n- {messages: [{file: a.pdf, text: b}]}":           `:2: a file is a message of its own`,
		"documents:\n- collaborators: {who: Team, group: editors}": `:2: "Team" is not a wiki space`,
		"spaces: [{name: W}]\ndocuments: [{collaborators: W}]":     `:2: only a page of the space "W" can be shared`,
		"faults:\n- {do: explode}":                                 `:2: faults.0.do cannot be "explode"`,
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestLoadAsPeopleType(t *testing.T) {
	const documents = "\ufeffDocuments:\r\n- Title: 2027\r\n  Collaborators: {Who: LEAD@example.com, Can: Edit}\r\n"
	tenant := must(loadText(t, documents+"Faults:\r\n- {Endpoint: Send, Do: Apply_Late}\r\n"))
	equal(t, "access", must(must(New(tenant)).Access("2027", DefaultPerson)), "edit")
	equal(t, "delay", tenant.Faults[0].Delay, defaultDelay)
}

func TestManualAndSchemaNameEverything(t *testing.T) {
	manual := string(must(os.ReadFile("../../../docs/sandbox.md"))) + string(must(os.ReadFile("README.md")))
	definitions := gjson.GetBytes(must(schemas.Source("sandbox")), "definitions")
	equal(t, "actions in the schema", fmt.Sprint(definitions.Get("fault.properties.do.enum").Value()), fmt.Sprint(actions))
	names := mapped(definitions.Get("[quirk.enum,fault.properties.do.enum].@flatten").Array(), gjson.Result.String)
	names = append(names, scopes()...)
	for _, route := range routes() {
		names = append(names, string(route.name))
	}
	for _, name := range names {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("the manual does not mention %s", name)
		}
	}
}
