package receipt

import (
	"regexp"
	"strings"
	"unicode"
)

// Inert returns text on one line, without the characters that would move a terminal's cursor or reorder what it shows.
func Inert(text string) string {
	return strings.Map(func(r rune) rune {
		const ideographicSpace = '\u3000'
		if unicode.IsSpace(r) && r != ideographicSpace {
			return ' '
		}
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// tagStart matches the start of a tag that a chat would act on, such as <at user_id="all"> or <!channel>.
var tagStart = regexp.MustCompile(`<([A-Za-z/!@#])`)

// Sendable returns text that stays text when it is sent as a chat message, as a summary may be.
func Sendable(text string) string { return Untagged(Inert(text)) }

// Untagged returns text in which nothing opens a tag, such as a mention.
func Untagged(text string) string { return tagStart.ReplaceAllString(text, "‹$1") }
