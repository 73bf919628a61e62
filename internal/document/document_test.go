package document

import (
	"encoding/json"
	"reflect"
	"testing"
)

// Ledgers and saved evidence hold documents as JSON. A key may be added here, but none may go or change.
func TestStoredFormat(t *testing.T) {
	const stored = `{"title":"T","blocks":[` +
		`{"kind":"heading","level":2,"depth":1,"wrapper":"quote","text":[{"kind":"code","text":"a","link":"b","struck":true}]},` +
		`{"kind":"todo","done":true},{"kind":"table","rows":[[[{"text":"c"}],null]],"object":"sheet"},{"kind":"image","source":"d"},` +
		`{"kind":"paragraph","text":[{"style":"superscript","footnote":"e"}],` +
		`"front_matter":"f","definitions":[{"kind":"paragraph"}],"is_footnote":true}]}`
	want := Document{Title: "T", Blocks: []Block{
		{Kind: Heading, Level: 2, Depth: 1, Wrapper: Quote, Text: Text{{Kind: InlineCode, Text: "a", Link: "b", Struck: true}}},
		{Kind: Todo, Done: true},
		{Kind: Table, Rows: [][]Text{{Plain("c"), nil}}, Object: Sheet},
		{Kind: Image, Source: "d"},
		{
			Kind: Paragraph, Text: Text{{Style: Superscript, Footnote: "e"}},
			FrontMatter: "f", Definitions: []Block{{Kind: Paragraph}}, IsFootnote: true,
		},
	}}

	var read Document
	if err := json.Unmarshal([]byte(stored), &read); err != nil || !reflect.DeepEqual(read, want) {
		t.Errorf("read %#v, %v", read, err)
	}
	if written, err := json.Marshal(want); err != nil || string(written) != stored {
		t.Errorf("wrote %s, %v", written, err)
	}
}
