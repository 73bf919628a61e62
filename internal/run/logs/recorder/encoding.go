package recorder

import (
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// checkEncoding refuses a log that was saved in another encoding than UTF-8. It is given what the user or the model wrote.
// A tool may print any bytes, but their words reach the log as Unicode.
func (r *Recorder) checkEncoding(words string) {
	if !r.repaired || !isGarbled(words) {
		return
	}
	fault := input.FileError("", encoding.ErrInvalidUTF8)
	fault.Line = r.line
	r.Fail(fault)
}

// isGarbled reports whether most of a text's characters beyond ASCII stand for invalid bytes.
func isGarbled(text string) bool {
	const oneCutCharacter = 2 // the most replacements that it leaves
	replaced, sound := 0, 0
	for _, character := range text {
		if character == utf8.RuneError {
			replaced++
		} else if character >= utf8.RuneSelf {
			sound++
		}
	}
	return replaced > oneCutCharacter && replaced > sound
}
