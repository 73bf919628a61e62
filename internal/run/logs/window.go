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

// copyString copies a string up to its closing quote. It reports false if the line or the log ends first.
func (s *scanner) copyString() bool {
	start, escaped, cut := len(s.text), false, false
	for s.fill() {
		part := s.unread
		quote := bytes.IndexByte(part, '"')
		if quote >= 0 {
			part = part[:quote]
		}
		if end := bytes.IndexByte(part, '\n'); end >= 0 {
			s.unread = s.unread[end:]
			return false
		}
		slashes := 0
		for slashes < len(part) && part[len(part)-1-slashes] == '\\' {
			slashes++
		}
		escaped = (escaped && slashes == len(part)) != (slashes%2 == 1)
		if quote >= 0 {
			part = s.unread[:quote+1]
		}
		s.unread = s.unread[len(part):]

		if cut = cut || len(s.text)-start > maxText; cut {
			s.lost = s.lost || bytes.Contains(part, []byte("://")) // a link that nobody will see
		} else {
			s.text = append(s.text, part...)
		}
		if quote >= 0 && !escaped {
			if cut {
				s.text = append(s.text[:start+wholeCharacters(s.text[start:start+maxText])], tools.Truncated+`"`...)
			}
			return true
		}
		escaped = escaped && quote < 0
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
