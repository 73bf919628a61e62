package files

import "strings"

// Replace returns a text as an agent's edit tool leaves it, or [Unknown] where tools differ.
func Replace(text, old, replacement string, everywhere bool) string {
	if old == "" && (text == "" || text == Unknown) {
		return replacement // this is how edit tools create a file, and they refuse it for one that has text
	}
	count := strings.Count(text, old)
	// Tools look for a near match when there is no exact one.
	isAmbiguous := old == "" || count == 0 || count > 1 && !everywhere
	// Some remove the line break after text that is deleted.
	mayJoinLines := replacement == "" && !strings.HasSuffix(old, "\n") && strings.Contains(text, old+"\n")
	if isAmbiguous || mayJoinLines || count*len(replacement) > maxFile {
		return Unknown
	}
	return strings.ReplaceAll(text, old, replacement)
}
