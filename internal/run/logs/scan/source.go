package scan

import (
	"bufio"
	"bytes"
	"io"
	"strings"
)

const bufferSize = 32 << 10

// source hands a log to a JSON decoder one line at a time. So it knows the line of every token,
// and a value that is cut off cannot swallow the lines after it.
type source struct {
	log *bufio.Reader
	// lent is how many bytes the last Read handed out. They stay in the buffer, since the decoder may not need them all.
	lent int
	// line is the line of the next byte, and textLine that of the last byte which was not a line break.
	line, textLine int
	// lastMark is the last byte handed out that was not white space.
	lastMark byte
	// entrySize is how many bytes have been handed out for the current entry.
	entrySize int
	// valuePerLine says that the log has shown a whole value on one line.
	valuePerLine bool
	// err is why the log itself could not be read.
	err error
}

// peek returns the bytes that are ready to be read. It returns none at the end of the log.
func (s *source) peek() []byte {
	s.giveBack(0)
	if _, err := s.log.Peek(1); err != nil && err != io.EOF {
		s.err = err
	}
	ready, _ := s.log.Peek(s.log.Buffered()) // they are in the buffer
	return ready
}

// giveBack returns the end of what the last Read handed out, to be read again.
func (s *source) giveBack(unused int) {
	s.skip(s.lent - unused)
	s.lent = 0
}

func (s *source) skip(buffered int) { _, _ = s.log.Discard(buffered) }

// Read hands out at most the rest of the current line. It reports [io.EOF] where the current value has to end.
func (s *source) Read(p []byte) (int, error) {
	ready := s.peek()
	switch {
	case s.entrySize > MaxEntry:
		s.err = entryTooLarge(s.line)
		return 0, io.EOF
	case len(ready) == 0:
		return 0, io.EOF
	case ready[0] == '\n':
		return s.readLineBreak(p)
	}
	text, _, _ := bytes.Cut(ready[:min(len(ready), len(p))], []byte("\n"))
	if marks := bytes.TrimRight(text, " \t\r"); len(marks) > 0 {
		s.lastMark, s.textLine = marks[len(marks)-1], s.line
	}
	s.lent = copy(p, text)
	s.entrySize += s.lent
	return s.lent, nil
}

func (s *source) readLineBreak(p []byte) (int, error) {
	next, _ := s.log.Peek(2) // a failure shows again at the next peek
	if len(next) < 2 || !s.continuesValue(next[1]) {
		return 0, io.EOF
	}
	s.skip(1)
	s.line++
	s.entrySize++
	return copy(p, "\n"), nil
}

// continuesValue reports whether a line that begins with this byte belongs to the unfinished value before it.
func (s *source) continuesValue(first byte) bool {
	if s.valuePerLine {
		return strings.IndexByte(" \t\r\n\"}]", first) >= 0
	}
	awaitsValue := strings.IndexByte("[,:", s.lastMark) >= 0
	return first != '{' || awaitsValue
}

// skipSpace moves to the next byte that is not white space, and reports whether there is one.
func (s *source) skipSpace() bool {
	for ready := s.peek(); len(ready) > 0; ready = s.peek() {
		rest := bytes.TrimLeft(ready, " \t\r\n")
		space := ready[:len(ready)-len(rest)]
		s.line += bytes.Count(space, []byte("\n"))
		s.skip(len(space))
		if len(rest) > 0 {
			return true
		}
	}
	return false
}

// restOfLine reads up to the next line break, and reports whether there was one.
func (s *source) restOfLine() (line []byte, ended bool) {
	for ready := s.peek(); len(ready) > 0; ready = s.peek() {
		if len(line) > MaxEntry {
			s.err = entryTooLarge(s.line)
			return nil, false
		}
		text, _, found := bytes.Cut(ready, []byte("\n"))
		line = append(line, text...)
		s.skip(len(text))
		if found {
			return line, true
		}
	}
	return line, false
}

// atJSON reports whether an object or a list of entries begins at the next byte. Text such as "[client]" is neither.
func (s *source) atJSON() bool {
	const reach = 64
	start, _ := s.log.Peek(reach) // the log may be shorter
	rest, isList := bytes.CutPrefix(start, []byte("["))
	if !isList {
		return bytes.HasPrefix(start, []byte("{"))
	}
	rest = bytes.TrimLeft(rest, " \t\r")
	return len(rest) == 0 || strings.IndexByte("{[]\n", rest[0]) >= 0
}
