package tools

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// Paths are places in a call, such as args.title or result.document.id. The first that holds a value counts.
type Paths []string

// UnmarshalYAML reads a list or one path.
func (p *Paths) UnmarshalYAML(node *yaml.Node) error {
	return (*input.List[string])(p).UnmarshalYAML(node)
}

// roots are the words with which a path may begin.
var roots = []string{"args", "result", "item"}

func (p Paths) validate() error {
	for _, path := range p {
		root, _, _ := strings.Cut(strings.TrimSpace(path), ".")
		if !slices.Contains(roots, root) {
			return phrase.Errorf("%q is not a place in a call; write one such as args.title or result.id", path)
		}
	}
	return nil
}

// facts are the JSON values of one call that paths lead into.
type facts struct {
	args, result gjson.Result
	// item is the part of the call that is being looked at, where the entry goes through a list.
	item gjson.Result
	// seen, if it is not nil, keeps what was found in args and result. Without it, each item of a long list would search them again.
	seen map[string]gjson.Result
}

func (f facts) get(path string) gjson.Result {
	root, rest, _ := strings.Cut(strings.TrimSpace(path), ".")
	if root == "item" {
		return within(f.item, rest)
	}
	value, wasSeen := f.seen[path]
	if !wasSeen {
		value = f.search(root, rest)
	}
	if !wasSeen && f.seen != nil {
		f.seen[path] = value
	}
	return value
}

func (f facts) search(root, rest string) gjson.Result {
	if root == "args" {
		return within(f.args, rest)
	}
	found := within(f.result, rest)
	if !found.Exists() {
		return within(within(f.result, "data"), rest) // many tools put their answer under "data"
	}
	return found
}

// within follows a path into a value. Unlike gjson, it does not look for JSON inside a string.
func within(value gjson.Result, path string) gjson.Result {
	switch {
	case path == "":
		return value
	case value.Type != gjson.JSON:
		return gjson.Result{}
	}
	return value.Get(path)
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
	for _, path := range paths {
		value := f.get(path)
		text := strings.TrimSpace(value.String())
		if value.Type != gjson.JSON && isName(text) {
			return strings.Clone(text)
		}
	}
	return ""
}

// text returns the first text, if the log holds it whole. It shares no memory with the log.
func (f facts) text(paths Paths) string {
	value := f.first(paths)
	if value.Type != gjson.String || !isWhole(value.Str) {
		return ""
	}
	return strings.Clone(value.Str)
}

func isName(text string) bool {
	const longest = 4096
	if text == "" || len(text) > longest || !isWhole(text) {
		return false
	}
	// Some logs cut a link down to its host, which names nothing.
	address, isLink := link.Web(text)
	return !isLink || strings.Trim(address.Path, "/") != ""
}

// standIns are what logs write in place of a value that they hide.
var standIns = []string{"[redacted]", "[redacted-url]", "[unavailable]", "<redacted>", "***"}

// isWhole reports whether text is what was really sent: no part of it is cut off, hidden, or left to a shell to fill in.
func isWhole(text string) bool {
	if slices.Contains(standIns, text) || strings.HasSuffix(text, Truncated) {
		return false
	}
	return !strings.Contains(text, shell.Unknown) && !strings.Contains(text, "$WORKSPACE_DIR")
}
