package scan

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Mended is as much of a damaged entry as can be read, with its open brackets closed.
// A value that was cut off is null. A string that was cut off keeps its whole sentences, since half a link or half a
// statement would mislead.
type Mended struct {
	Entry
	// CutText is the key of the string that was cut off, if some of that string's text had been written.
	CutText string
}

// Mend returns what can be read of a damaged entry. If nothing can, the result has no members.
func (d *Damage) Mend() Mended {
	decoder := jsontext.NewDecoder(strings.NewReader(d.Partial), lenient...)
	for {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
	}
	text, rest := d.Partial[:decoder.InputOffset()], d.Partial[decoder.InputOffset():]

	var mended Mended
	kind, tokens := decoder.StackIndex(decoder.StackDepth())
	if nameAwaitsValue := kind == '{' && tokens%2 == 1; nameAwaitsValue {
		_, beginning, isString := strings.Cut(rest, `"`)
		value := "null"
		if isString {
			value = `"` + wholeSentences(beginning) + `"`
		}
		if beginning != "" {
			mended.CutText = decoder.StackPointer().LastToken()
		}
		text += ":" + value
	}
	var closers strings.Builder
	for depth := decoder.StackDepth(); depth > 0; depth-- {
		if kind, _ := decoder.StackIndex(depth); kind == '{' {
			closers.WriteByte('}')
		} else {
			closers.WriteByte(']')
		}
	}
	mended.Entry, _ = Parse([]byte(text+closers.String()), 0) // an entry past a limit has no members either
	return mended
}

// sentenceEnds are as JSON writes them.
var sentenceEnds = []string{`\n`, ". ", "! ", "? ", "。", "！", "？", `\u3002`, `\uff01`, `\uff1f`}

// wholeSentences returns the text of a JSON string up to the end of its last sentence.
func wholeSentences(text string) string {
	length := 0
	for _, end := range sentenceEnds {
		if at := strings.LastIndex(text, end); at >= 0 {
			length = max(length, at+len(end))
		}
	}
	return text[:length]
}
