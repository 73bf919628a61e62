package phrase

import (
	"regexp"
	"strings"
	"sync"
)

// Chinese has a space where it meets Latin text, and none elsewhere. A translation cannot hold the spaces around an argument,
// since it does not know in which script that will be. So it has none, and they are put in here.

// boundary marks the ends of an argument while a phrase is printed. Unicode keeps this code point for a program's own use.
const boundary = "\uFDD0"

// textVerb matches a verb that prints text.
var textVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[\[\]\d.]*[sv]`) })

// hanMeetsLatin matches a Chinese character beside the start or the end of a word, a flag or a path, with only boundaries between them.
var hanMeetsLatin = sync.OnceValue(func() *regexp.Regexp {
	const start, end = `[-\w/.~$@#*{\[]`, `[\w/%*}\]]`
	return regexp.MustCompile(`(\p{Han})` + boundary + `+(` + start + `)|(` + end + `)` + boundary + `+(\p{Han})`)
})

// markBoundaries returns a format that prints a boundary on each side of its text arguments.
func markBoundaries(format string) string {
	return textVerb().ReplaceAllString(format, boundary+"$0"+boundary)
}

// spaceAtBoundaries leaves a space for each boundary at which Chinese meets Latin text, and nothing for the others.
func spaceAtBoundaries(marked string) string {
	for range 2 { // matches cannot overlap, so an argument of one character gets its second space in the second round
		marked = hanMeetsLatin().ReplaceAllString(marked, "$1$3 $2$4") // the groups of the other order are empty
	}
	return strings.ReplaceAll(marked, boundary, "")
}
