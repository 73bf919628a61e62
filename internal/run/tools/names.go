package tools

import (
	"slices"
	"strings"
	"unicode"
)

// bareName strips a server prefix: "mcp__shop__", "shop__", "shop/", "shop:" or "shop.".
func bareName(tool string) string {
	start := 0
	switch {
	case strings.Contains(tool, "__"):
		start = strings.LastIndex(tool, "__") + len("__")
	case strings.ContainsAny(tool, "/:"):
		start = strings.LastIndexAny(tool, "/:") + 1
	case strings.Count(tool, ".") == 1: // with more, the dots are the name's own
		start = strings.Index(tool, ".") + 1
	}
	if start == len(tool) {
		return tool
	}
	return tool[start:]
}

// spellings lists the names of a call, the tool's own first.
func spellings(tool, action string) []string {
	names := slices.Compact([]string{tool, bareName(tool)})
	if action != "" {
		for _, name := range names {
			names = append(names, name+"."+action)
		}
	}
	return slices.Clip(names)
}

// squash drops letter case and separators, so that a name is the same in snake, camel, kebab and dot case.
// It leaves a pattern's sets, such as [a-c], as they are.
func squash(name string) string {
	inSet := false
	return strings.Map(func(r rune) rune {
		if r == '[' || r == ']' {
			inSet = r == '['
		}
		if !inSet && strings.ContainsRune("_-. ", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
