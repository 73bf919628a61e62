package tools

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// ValueRule says how to find the value that a call gave a field. It fits if When holds, and From, if it is given, leads to a value.
type ValueRule struct {
	When Conditions `yaml:"when"`
	From Paths      `yaml:"from"`
	As   Conversion `yaml:"as"`
	// Zone is the name of the zone in which a time without one is meant, for the conversion "minute".
	Zone Paths `yaml:"zone"`
	// Literal is the JSON of a value that the entry itself states.
	Literal string `yaml:"literal"`
}

// UnmarshalYAML reads a rule, or just a path or a literal.
func (r *ValueRule) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		type plain ValueRule
		return node.Decode((*plain)(r))
	}
	if hasAnyPrefix(node.Value, []string{"args.", "result.", "item."}) {
		r.From = Paths{node.Value}
	} else {
		r.Literal = literalOf(node)
	}
	return nil
}

// ValueRules are tried in order, and the first that fits counts.
type ValueRules []ValueRule

// UnmarshalYAML reads a list or one rule.
func (r *ValueRules) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[ValueRule])(r).UnmarshalYAML(node)
}

func (r ValueRules) validate(field string) error {
	for _, rule := range r {
		if rule.As != "" && !slices.Contains(conversions, rule.As) {
			return fmt.Errorf("sets %q as %q; use one of %v", field, rule.As, conversions)
		}
		needsPath := rule.Literal == "" && rule.As != asUntold && rule.As != asUnchanged
		if needsPath && len(rule.From) == 0 {
			return fmt.Errorf("sets %q from nothing; give a path such as args.title", field)
		}
		if err := cmp.Or(rule.From.validate(), rule.Zone.validate(), rule.When.validate()); err != nil {
			return fmt.Errorf("has a bad value for %q: %w", field, err)
		}
	}
	return nil
}

// Conversion says how a value is to be read. Without one, it is read by the rules of the entry's format.
type Conversion string

const (
	// asText joins the pieces of a list into one text.
	asText Conversion = "text"
	// asList gathers the ids at all of a rule's paths.
	asList Conversion = "list"
	// asBool is false for null, false, 0 and "0", and true for anything else.
	asBool Conversion = "bool"
	// asTime reads a date, a time, or the seconds or milliseconds since 1970.
	asTime Conversion = "time"
	// asDay is the date of a time, and asDayBefore the date before it, for an end that does not count itself.
	asDay       Conversion = "day"
	asDayBefore Conversion = "day_before"
	// asMinute is a date, or a time without its seconds. A time without a zone is in the rule's, or else in UTC.
	asMinute Conversion = "minute"
	// asUntold is for a value that the log cannot tell, such as the result of a formula.
	asUntold Conversion = "untold"
	// asUnchanged is for what leaves the field as it was.
	asUnchanged Conversion = "unchanged"
)

var conversions = []Conversion{asText, asList, asBool, asTime, asDay, asDayBefore, asMinute, asUntold, asUnchanged}

// literalOf writes a YAML value as JSON. A date and a number such as 007 stay the text that they were written as.
func literalOf(node *yaml.Node) string {
	var items []string
	switch node.Kind {
	case yaml.AliasNode:
		return literalOf(node.Alias)
	case yaml.SequenceNode:
		for _, item := range node.Content {
			items = append(items, literalOf(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	case yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			items = append(items, string(quoted(pair[0].Value))+":"+literalOf(pair[1]))
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		return "null"
	case tag == "!!bool":
		return fold(node.Value)
	case tag != "!!str" && json.Valid([]byte(node.Value)):
		return node.Value
	}
	return string(quoted(node.Value))
}

func quoted(text string) json.RawMessage { return gjson.AppendJSONString(nil, text) }
