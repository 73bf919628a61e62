package document

import (
	"fmt"
	"slices"
)

// The names under which kinds of span and styles are stored. They must never change.
var (
	spanKindNames = []string{
		Words: "", InlineCode: "code", Formula: "formula", UserMention: "user",
		DocMention: "document", Picture: "image", Embedded: "embed", Widget: "widget",
	}
	styleNames = []string{Unstyled: "", Superscript: "superscript", Subscript: "subscript", Underscored: "underscored"}
)

func (k SpanKind) String() string { return spanKindNames[k] }

// MarshalText returns the kind's name.
func (k SpanKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name.
func (k *SpanKind) UnmarshalText(name []byte) error { return setByName(k, spanKindNames, string(name)) }

func (s Style) String() string { return styleNames[s] }

// MarshalText returns the style's name.
func (s Style) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a style's name.
func (s *Style) UnmarshalText(name []byte) error { return setByName(s, styleNames, string(name)) }

func setByName[T ~uint8](value *T, names []string, name string) error {
	index := slices.Index(names, name)
	if index < 0 {
		return fmt.Errorf("%q is not one of %q", name, names)
	}
	*value = T(index)
	return nil
}
