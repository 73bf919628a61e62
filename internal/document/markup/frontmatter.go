package markup

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFrontMatter is how far the end of the front matter is looked for, in bytes.
const maxFrontMatter = 64 << 10

var (
	// The first line is not blank. A blank line there means that a divider opens the draft.
	frontMatterFence = regexp.MustCompile(`\A---[ \t]*\n(\S(?s:.*?))\n(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	settingName      = regexp.MustCompile(`^[a-z][\w.-]*$`)
)

// cutFrontMatter separates the YAML that opens a draft from its body. Any other text between two dividers is body.
func cutFrontMatter(draft string) (frontMatter, body string) {
	found := frontMatterFence.FindStringSubmatch(draft[:min(len(draft), maxFrontMatter)])
	if found == nil || !isSettings(found[1]) {
		return "", draft
	}
	return found[1], draft[len(found[0]):]
}

// isSettings reports whether text is a YAML mapping. "Note: do not forward" is one too,
// so a mapping of one entry must also have a key that looks like a setting's name.
func isSettings(text string) bool {
	var parsed yaml.Node // a node does not expand aliases
	if yaml.Unmarshal([]byte(text), &parsed) != nil || len(parsed.Content) == 0 {
		return false
	}
	root := parsed.Content[0]
	if root.Kind != yaml.MappingNode || strings.HasPrefix(text, "{") {
		return false
	}
	entries := len(root.Content) / 2
	return entries > 1 || entries == 1 && settingName.MatchString(root.Content[0].Value)
}
