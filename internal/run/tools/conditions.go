package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
)

// Conditions hold if one of them does. Each is one or more tests, joined by &:
//
//	PATH        the value is there, and is not empty, false or 0
//	!PATH       the opposite
//	PATH=a|b    the value is one of these, in any letter case
//	PATH!=a|b   the value is there, and is none of these
//	PATH~a*|*b  the value matches one of these patterns
//	PATH!~a*    the value is there, and matches none
type Conditions []string

// UnmarshalYAML reads a list or one condition.
func (c *Conditions) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[string])(c).UnmarshalYAML(node)
}

func (c Conditions) validate() error {
	var paths Paths
	for _, condition := range c {
		for text := range strings.SplitSeq(condition, "&") {
			paths = append(paths, parseTest(text).path)
		}
	}
	return paths.validate()
}

// test is one part of a condition.
type test struct {
	path string
	// operator is empty in a test that only asks whether there is a value.
	operator string
	values   string
	negated  bool
}

func parseTest(text string) test {
	var t test
	if at := strings.IndexAny(text, "=~"); at >= 0 {
		text, t.operator, t.values = text[:at], text[at:at+1], text[at+1:]
	}
	t.path, t.negated = strings.Trim(text, "! "), strings.Contains(text, "!")
	return t
}

func (f facts) holds(conditions Conditions) bool {
	return slices.ContainsFunc(conditions, f.passesAll)
}

func (f facts) passesAll(condition string) bool {
	for text := range strings.SplitSeq(condition, "&") {
		if !f.passes(parseTest(text)) {
			return false
		}
	}
	return true
}

func (f facts) passes(t test) bool {
	value := f.get(t.path)
	if t.operator == "" {
		return isFilled(value) != t.negated
	}
	if value.Type == gjson.Null {
		return false
	}
	return t.accepts(value.String()) != t.negated
}

// accepts reports whether text is one of the test's values.
func (t test) accepts(text string) bool {
	for want := range strings.SplitSeq(t.values, "|") {
		want = strings.TrimSpace(want)
		if t.operator == "=" && strings.EqualFold(want, text) || t.operator == "~" && glob.New(want).Matches(text) {
			return true
		}
	}
	return false
}

// isFilled reports whether a value is other than null, false, 0, or an empty text, list or object.
func isFilled(value gjson.Result) bool {
	switch value.Type {
	case gjson.String:
		return value.Str != ""
	case gjson.JSON:
		return strings.Trim(value.Raw[1:], " \t\r\n]}") != ""
	}
	return value.Bool()
}
