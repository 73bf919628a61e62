package trial

import (
	"encoding/json"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// maxOutput is the limit on what one run may print.
const maxOutput = 4 * input.MiB

// head keeps what is written to it, up to a limit. Past that it calls overflow.
type head struct {
	kept     []byte
	limit    int
	overflow func()
}

func (h *head) Write(data []byte) (int, error) {
	room := h.limit - len(h.kept)
	if len(data) > room {
		h.overflow()
	}
	h.kept = append(h.kept, data[:min(len(data), room)]...)
	return len(data), nil
}

func (h *head) String() string { return strings.ToValidUTF8(string(h.kept), "\uFFFD") }

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	const length = 4 << 10
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(len(t.kept)-length, 0):]
	return len(data), nil
}

// lastLine returns the last line that is not blank. That is where a program says why it fails.
func (t *tail) lastLine() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.kept), ""))
	return strings.TrimSpace(text[strings.LastIndex(text, "\n")+1:])
}

// closingObject returns the JSON object that ends a reply, or nil. It may stand in a code fence, where models like to put it.
func closingObject(reply string) json.RawMessage {
	text := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(reply), "```"))
	if !strings.HasSuffix(text, "}") {
		return nil
	}
	start := openingBrace(text)
	object := []byte(text[start:])
	isMember := strings.HasSuffix(strings.TrimSpace(text[:start]), `":`) // of an object that was cut off after it
	if object[0] != '{' || !json.Valid(object) || isMember {
		return nil
	}
	return object
}

// openingBrace returns the index of the brace that the text's last one closes, or else 0.
// It reads backwards, since the words before the object may hold any braces and quotes.
func openingBrace(text string) int {
	depth, inString := 0, false
	for i := len(text) - 1; i > 0; i-- {
		switch {
		case text[i] == '"' && !isEscaped(text, i):
			inString = !inString
		case inString:
		case text[i] == '}':
			depth++
		case text[i] == '{':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return 0
}

// isEscaped reports whether an odd number of backslashes stands before text[i].
func isEscaped(text string, i int) bool {
	backslashes := i - len(strings.TrimRight(text[:i], `\`))
	return backslashes%2 == 1
}
