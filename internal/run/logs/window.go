package logs

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

const (
	windowSize = 32 << 10
	// maxText is where one string is cut off. Longer ones are images and files.
	maxText = 8 * input.MiB
)

// window is the part of a log that has been read from the file but not yet scanned.
type window struct {
	source         io.Reader
	buffer, unread []byte
	err            error
	line           int
	atLineStart    bool
}

func newWindow(source io.Reader) window {
	return window{source: source, buffer: make([]byte, windowSize), line: 1}
}

// fill reports whether anything is left to read.
func (w *window) fill() bool { return len(w.unread) > 0 || w.refill() }

func (w *window) refill() bool {
	if w.err != nil {
		return false
	}
	n, err := io.ReadFull(w.source, w.buffer)
	w.unread, w.err = w.buffer[:n], err
	return n > 0
}

// failure is why reading stopped, unless the log simply ended.
func (w *window) failure() error {
	if errors.Is(w.err, io.EOF) || errors.Is(w.err, io.ErrUnexpectedEOF) {
		return nil
	}
	return w.err
}

// next consumes a byte that fill has shown to be there.
func (w *window) next() byte {
	c := w.unread[0]
	w.unread = w.unread[1:]
	if w.atLineStart = c == '\n'; w.atLineStart {
		w.line++
	}
	return c
}

func (w *window) take(c byte) bool {
	return w.fill() && w.unread[0] == c && w.next() == c
}

// skipBlanks, skipSpace and skipSpaceInto report whether anything follows.
func (w *window) skipBlanks() bool {
	for w.fill() && (w.unread[0] == ' ' || w.unread[0] == '\t' || w.unread[0] == '\r') {
		w.next()
	}
	return w.fill()
}

func (w *window) skipSpace() bool {
	for w.skipBlanks() {
		if !w.take('\n') {
			return true
		}
	}
	return false
}

// skipSpaceInto keeps the line ends, so that lines can still be counted in text.
func (w *window) skipSpaceInto(text *[]byte) bool {
	for len(*text) <= maxEntry && w.skipBlanks() && w.take('\n') {
		*text = append(*text, '\n')
	}
	return w.fill()
}

// restOfLine consumes a line and returns about its first limit bytes.
func (w *window) restOfLine(limit int) []byte {
	var line []byte
	for w.fill() && !w.take('\n') {
		part, _, _ := bytes.Cut(w.unread, []byte{'\n'})
		if len(line) < limit {
			line = append(line, part...)
		}
		w.unread = w.unread[len(part):]
	}
	return line
}

// inString returns how many bytes of text lie inside a string, up to its closing quote or the
// end of the line. It is one more than the text has if that ends in the middle of an escape.
func inString(text []byte, escaped bool) int {
	i := 0
	if escaped && text[0] != '\n' {
		i++
	}
	for ; i < len(text) && text[i] != '"' && text[i] != '\n'; i++ {
		if text[i] == '\\' && (i+1 == len(text) || text[i+1] != '\n') {
			i++
		}
	}
	return i
}

// takeFlat consumes what the window holds before the next bracket, line end or unfinished string.
func (w *window) takeFlat() []byte {
	text, end := w.unread, 0
flat:
	for ; end < len(text); end++ {
		switch text[end] {
		case '{', '}', '[', ']', '\n':
			break flat
		case '"':
			closing := end + 1 + inString(text[end+1:], false)
			if closing >= len(text) || text[closing] != '"' {
				break flat
			}
			end = closing
		}
	}
	w.unread, w.atLineStart = text[end:], w.atLineStart && end == 0
	return text[:end]
}

// copyString copies a string up to its closing quote. It reports false if the line or the log ends first.
func (s *scanner) copyString() bool {
	start, escaped, cut := len(s.text), false, false
	for s.fill() {
		length := inString(s.unread, escaped)
		part := s.unread[:min(length, len(s.unread))]
		escaped, s.unread = length > len(part), s.unread[len(part):]
		if cut = cut || len(s.text)-start > maxText; cut {
			s.lost = s.lost || bytes.Contains(part, []byte("://")) // a link that nobody will see
		} else {
			s.text = append(s.text, part...)
		}
		if len(s.unread) > 0 {
			if cut {
				s.text = append(s.text[:start+wholeCharacters(s.text[start:start+maxText])], tools.Truncated...)
			}
			s.text = append(s.text, '"')
			return s.take('"')
		}
	}
	return false
}

// wholeCharacters returns a length at which the text of a JSON string ends neither in an escape nor in half a character.
func wholeCharacters(text []byte) int {
	const longestEscape = len(`\u0000`)
	tail := len(text) - longestEscape
	if at := bytes.LastIndexByte(text[tail:], '\\'); at >= 0 {
		return len(bytes.TrimRight(text[:tail+at], `\`))
	}
	end := len(text) - 1
	for end > tail && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
