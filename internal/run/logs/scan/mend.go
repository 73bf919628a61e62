package scan

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Mended returns as much of a damaged entry as can be read, with its open brackets closed.
// A value that was cut off is null. A string that was cut off keeps its whole sentences, since half a link or half a
// statement would mislead.
func (d *Damage) Mended() Entry {
	decoder := jsontext.NewDecoder(strings.NewReader(d.Partial), lenient...)
	for {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
	}
	text, rest := d.Partial[:decoder.InputOffset()], d.Partial[decoder.InputOffset():]

	kind, tokens := decoder.StackIndex(decoder.StackDepth())
	if nameAwaitsValue := kind == '{' && tokens%2 == 1; nameAwaitsValue {
		text += ":" + cutValue(rest)
	}
	var closers strings.Builder
	for depth := decoder.StackDepth(); depth > 0; depth-- {
		if kind, _ := decoder.StackIndex(depth); kind == '{' {
			closers.WriteByte('}')
		} else {
			closers.WriteByte(']')
		}
	}
	mended, _ := Parse([]byte(text+closers.String()), 0) // what cannot be mended gives an entry with no members
	return mended
}

// sentenceEnds are as JSON writes them.
var sentenceEnds = []string{`\n`, ". ", "! ", "? ", "。", "！", "？", `\u3002`, `\uff01`, `\uff1f`}

// cutValue returns what stands for a value of which only the beginning is known.
func cutValue(beginning string) string {
	_, text, isString := strings.Cut(beginning, `"`)
	if !isString {
		return "null"
	}
	length := 0
	for _, end := range sentenceEnds {
		if at := strings.LastIndex(text, end); at >= 0 {
			length = max(length, at+len(end))
		}
	}
	return `"` + text[:length] + `"`
}
