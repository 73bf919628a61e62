package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Paths are places in a call, such as args.title or result.document.id. The first that holds a value counts.
type Paths []string

// Conditions hold if one of them does. Each is tests joined by &:
// PATH, !PATH, PATH=a|b, or PATH!=a|b for a value that is present and different.
type Conditions []string

// UnmarshalYAML reads a list or one path.
func (p *Paths) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[string])(p).UnmarshalYAML(node)
}

// UnmarshalYAML reads a list or one condition.
func (c *Conditions) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[string])(c).UnmarshalYAML(node)
}

func (p Paths) validate() error {
	for _, path := range p {
		if root, _, _ := strings.Cut(strings.TrimSpace(path), "."); root != "args" && root != "result" {
			return fmt.Errorf("%q is not a place in a call; write one such as args.title or result.id", path)
		}
	}
	return nil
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

type test struct {
	path, values      string
	compares, negated bool
}

func parseTest(text string) test {
	path, values, compares := strings.Cut(text, "=")
	return test{strings.Trim(path, "! "), values, compares, strings.Contains(path, "!")}
}

// facts are the arguments and the result of one call, as JSON.
type facts struct{ args, result gjson.Result }

func (f facts) get(path string) gjson.Result {
	root, rest, nested := strings.Cut(strings.TrimSpace(path), ".")
	value := f.args
	if root == "result" {
		value = f.result
	}
	if !nested {
		return value
	}
	if !value.IsObject() && !value.IsArray() {
		return gjson.Result{}
	}
	found := value.Get(rest)
	if !found.Exists() && root == "result" {
		return value.Get("data").Get(rest) // the usual envelope
	}
	return found
}

// first returns the value at the first of the paths that has one.
func (f facts) first(paths Paths) gjson.Result {
	for _, path := range paths {
		if value := f.get(path); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// name returns the first id, link or title that the log holds whole. It shares no memory with the log.
func (f facts) name(paths Paths) string {
	const longest = 4096
	for _, path := range paths {
		value := f.get(path)
		text := strings.TrimSpace(value.String())
		address, isLink := link.Web(text)
		onlyOrigin := isLink && strings.Trim(address.Path, "/") == ""
		if text != "" && value.Type != gjson.JSON && len(text) <= longest && !onlyOrigin && whole(text) {
			return strings.Clone(text)
		}
	}
	return ""
}

func (f facts) hold(conditions Conditions) bool {
	return slices.ContainsFunc(conditions, func(condition string) bool {
		for text := range strings.SplitSeq(condition, "&") {
			if !f.pass(parseTest(text)) {
				return false
			}
		}
		return true
	})
}

func (f facts) pass(t test) bool {
	value := f.get(t.path)
	if !t.compares {
		return filled(value) != t.negated
	}
	equal := slices.ContainsFunc(strings.Split(t.values, "|"), func(want string) bool {
		return strings.EqualFold(strings.TrimSpace(want), value.String())
	})
	return value.Type != gjson.Null && equal != t.negated
}

func filled(value gjson.Result) bool {
	switch value.Type {
	case gjson.String:
		return value.Str != ""
	case gjson.JSON:
		return strings.TrimSpace(value.Raw[1:len(value.Raw)-1]) != ""
	}
	return value.Bool()
}

// Truncated ends a text that was cut off, by the log's writer or by its reader.
const Truncated = "[truncated]"

// whole reports whether text is what was really sent, not a stand-in that a log or a shell variable left.
func whole(text string) bool {
	switch text {
	case "[redacted]", "[redacted-url]", "[unavailable]", "<redacted>", "***":
		return false
	}
	return !strings.HasSuffix(text, Truncated) && !strings.Contains(text, unknown) && !strings.Contains(text, "$WORKSPACE_DIR")
}
