package files

import (
	"path"
	"strings"
)

// Start is the folder in which the agent works, for a log that does not name it.
const Start = "."

// Resolve returns the path that a name has in a folder. If part of that is [Unknown], only the last element is kept.
func Resolve(folder, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if isRelative(name) {
		name = folder + "/" + name
	}
	if strings.Contains(name, Unknown) {
		return Unknown + "/" + path.Base(name)
	}
	return path.Clean(name)
}

// isRelative reports whether a path starts at a folder that it does not name. The home folder, ~, counts as named.
func isRelative(name string) bool {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	return !hasDrive && !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, "~") && !strings.HasPrefix(name, Unknown)
}

// mayBeSame reports whether two resolved paths with the same last element may lead to one file.
func mayBeSame(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	switch {
	case strings.HasPrefix(a, "/") && strings.HasPrefix(b, "/"):
		return strings.HasSuffix(a, b) || strings.HasSuffix(b, a) // /tmp is /private/tmp on macOS
	case isBelowStart(a) && isBelowStart(b):
		return a == b
	}
	return true
}

func isBelowStart(name string) bool { return isRelative(name) && !strings.HasPrefix(name, "../") }

// tailOf returns the part of a path below the starting folder or the home folder, whose own places the log does not say.
func tailOf(name string) (tail string, found bool) {
	if isBelowStart(name) {
		return "/" + name, true
	}
	return strings.CutPrefix(name, "~")
}

// isFullPathOf reports whether full may be another path of the file at short, with the folders that short leaves out.
func isFullPathOf(full, short string) bool {
	tail, found := tailOf(short)
	return found && full != short && !isRelative(full) && strings.HasSuffix(full, tail)
}
