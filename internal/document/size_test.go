package document

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestTallyHoldsSeveralDocumentsToTheLimitsOfOne(t *testing.T) {
	halves := map[error]Block{
		ErrTooManyBlocks: {Rows: [][]Text{make([]Text, MaxBlocks/2-1)}},
		ErrTooManySpans:  {Text: make(Text, MaxSpans/2)},
		ErrTooMuchText:   {Text: Text{{Link: strings.Repeat("a", MaxText/2)}}},
	}
	for want, block := range halves {
		var all Tally
		half := Document{Blocks: []Block{block}}
		if err := errors.Join(all.Add(half), all.Add(half)); err != nil {
			t.Errorf("just at the limit: %v", err)
		}
		if err := all.Add(Document{Blocks: []Block{{Text: Plain("a")}}}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestKindsAndStylesAreStoredByName(t *testing.T) {
	const stored = `[{},{"kind":"code","style":"superscript"},{"kind":"formula","style":"subscript"},{"kind":"user","style":"underscored"},` +
		`{"kind":"document"},{"kind":"image"},{"kind":"embed"},{"kind":"widget"}]`
	text := Text{
		{}, {Kind: InlineCode, Style: Superscript}, {Kind: Formula, Style: Subscript}, {Kind: UserMention, Style: Underscored},
		{Kind: DocMention}, {Kind: Picture}, {Kind: Embedded}, {Kind: Widget},
	}
	if got, err := json.Marshal(text); err != nil || string(got) != stored {
		t.Errorf("got %s, %v", got, err)
	}
	var read Text
	if err := json.Unmarshal([]byte(stored), &read); err != nil || !slices.Equal(read, text) {
		t.Errorf("got %v, %v", read, err)
	}
	if err := json.Unmarshal([]byte(`[{"kind":"other"}]`), &read); err == nil {
		t.Error("an unknown kind was read")
	}
}
