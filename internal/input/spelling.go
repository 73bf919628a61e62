package input

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// outline is the part of a JSON Schema that says how keys and values are spelt.
type outline struct {
	Ref                  string `json:"$ref"`
	Definitions          map[string]*outline
	Properties           map[string]*outline
	AdditionalProperties otherKeys
	Items                *outline
	Enum                 []any
	// In our schemas a condition only ever asks whether a value is a list, or whether it is a set of keys.
	If         struct{ Type string }
	Then, Else *outline
}

// otherKeys says what a schema makes of the keys that it does not list.
type otherKeys struct {
	forbidden bool
	values    *outline
}

func (o *otherKeys) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "false":
		o.forbidden = true
		return nil
	case "true":
		return nil
	}
	return json.Unmarshal(data, &o.values)
}

// speller undoes what does not matter in how a file was typed, such as letter case.
// It refuses unknown keys, and what YAML would silently read as something that was not meant.
type speller struct {
	file        string
	definitions map[string]*outline
}

func respell(file string, root *yaml.Node, schema []byte) error {
	var want outline
	if err := json.Unmarshal(schema, &want); err != nil {
		return err
	}
	return speller{file: file, definitions: want.Definitions}.respell(root, &want)
}

var containerTypes = map[yaml.Kind]string{yaml.SequenceNode: "array", yaml.MappingNode: "object"}

// resolve follows references and conditions to the outline that applies to this node.
func (s speller) resolve(node *yaml.Node, want *outline) *outline {
	switch {
	case want == nil:
		return &outline{}
	case want.Ref != "":
		return s.resolve(node, s.definitions[strings.TrimPrefix(want.Ref, "#/definitions/")])
	case want.If.Type == "":
		return want
	case want.If.Type == containerTypes[node.Kind]:
		return s.resolve(node, want.Then)
	}
	return s.resolve(node, want.Else)
}

func (s speller) respell(node *yaml.Node, want *outline) error {
	want = s.resolve(node, want)
	switch node.Kind {
	case yaml.MappingNode:
		return s.respellMapping(node, want)
	case yaml.SequenceNode:
		return s.respellList(node, want)
	case yaml.ScalarNode:
		return s.respellScalar(node, want)
	}
	return nil // an alias is respelt where its anchor stands
}

// Plain takes away what differs between two ways of typing one word: case, spaces around it, and full-width letters.
func Plain(word string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(word))) }

func (s speller) respellMapping(node *yaml.Node, want *outline) error {
	for key, value := range entries(node) {
		if key.Tag == "!!merge" {
			continue
		}
		if err := s.respellKey(key, want); err != nil {
			return err
		}
		wantValue, listed := want.Properties[key.Value]
		if !listed {
			wantValue = want.AdditionalProperties.values
		}
		if listed && isLostToComment(key, value) {
			return s.mistake(key, phrase.Of("%s has no value, since # starts a comment", key.Value), phrase.Of("put the value in quotes"))
		}
		if err := s.respell(value, wantValue); err != nil {
			return err
		}
	}
	return nil
}

func (s speller) respellKey(key *yaml.Node, want *outline) error {
	if key.Kind != yaml.ScalarNode {
		cause := phrase.Of("text that starts with { reads as a set of keys")
		return s.mistake(key, cause, phrase.Of(`put quotes around it, as in "{{team}} report"`))
	}
	key.Tag = "!!str" // also a key such as 2027 or true
	if usual := Plain(key.Value); want.Properties[usual] != nil {
		key.Value = usual
	}
	if want.Properties[key.Value] != nil || !want.AdditionalProperties.forbidden {
		return nil
	}
	nearest := Nearest(key.Value, slices.Collect(maps.Keys(want.Properties)))
	return s.mistake(key, phrase.Of("unknown key %q", key.Value), phrase.Of("the nearest known key is %q", nearest))
}

// isLostToComment reports whether the entry is written as in "chat: #team".
func isLostToComment(key, value *yaml.Node) bool {
	comment := key.LineComment + value.LineComment
	looksLikeValue := len(comment) > 1 && comment[1] != ' '
	return value.Tag == "!!null" && value.Value == "" && looksLikeValue
}

func (s speller) respellList(node *yaml.Node, want *outline) error {
	inBrackets := node.Style == yaml.FlowStyle
	if inBrackets && len(node.Content) == 1 {
		only := node.Content[0]
		if isUnquoted(only) && strings.Contains(only.Value, "，") {
			cause := phrase.Of("[%s] is a list of one item, since ， does not separate items", only.Value)
			return s.mistake(node, cause, phrase.Of("use , between items, or put the one item in quotes"))
		}
	}
	for _, item := range node.Content {
		if err := s.respell(item, want.Items); err != nil {
			return err
		}
	}
	return nil
}

func isUnquoted(node *yaml.Node) bool { return node.Style == 0 }

func (s speller) respellScalar(node *yaml.Node, want *outline) error {
	if node.Tag == "!!timestamp" { // a title such as 2027-01-04 is text
		node.Tag = "!!str"
	}
	for _, allowed := range want.Enum {
		word, isWord := allowed.(string)
		if isWord && strings.EqualFold(word, Plain(node.Value)) {
			node.Value = word
		}
	}
	if isSpoiltList(node) {
		cause := phrase.Of("this list reads as one piece of text, since the space after - is not a plain one")
		return s.mistake(node, cause, phrase.Of("type that space again"))
	}
	if isNotFinite(node) {
		return s.mistake(node, phrase.Of("%s is not a number that can be used", node.Value), phrase.Of("write another, or put it in quotes"))
	}
	return nil
}

// isSpoiltList reports whether the text is the lines of a list, run together because the space after the dash is not a plain one.
func isSpoiltList(node *yaml.Node) bool {
	fromYAML := node.Column > 0 // text in JSON has no style either, though it stood in quotes
	hasOddSpace := strings.HasPrefix(node.Value, "-\u00a0") || strings.HasPrefix(node.Value, "-\u3000")
	return fromYAML && isUnquoted(node) && hasOddSpace
}

func isNotFinite(node *yaml.Node) bool {
	var number float64
	if node.Tag != "!!float" || node.Decode(&number) != nil {
		return false
	}
	return math.IsNaN(number) || math.IsInf(number, 0)
}

func (s speller) mistake(at *yaml.Node, cause, remedy phrase.Phrase) error {
	return &Error{File: s.file, Line: at.Line, Cause: cause, Remedy: remedy}
}
