package scan

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Entries returns the entries of a log in UTF-8, or in UTF-16 with a byte order mark.
//
// A line that cannot be read, and a log that is cut off, give an entry with [Damage]. An error ends the sequence:
// the log cannot be read, an entry is past a limit, or a value of many lines is malformed and has no safe place to go on.
func Entries(log io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		text := transform.NewReader(log, unicode.BOMOverride(transform.Nop))
		s := &scanner{source: &source{log: bufio.NewReaderSize(text, bufferSize), line: 1}, yield: yield}
		if err := s.scan(); err != nil && !errors.Is(err, errStopped) {
			yield(Entry{}, err)
		}
	}
}

var errStopped = phrase.Errorf("the caller wants no more entries")

type scanner struct {
	source  *source
	decoder jsontext.Decoder
	yield   func(Entry, error) bool
	// text holds the objects that are being read, the outermost first.
	text []byte
	// gaveEntries says that the current top-level value has given entries.
	gaveEntries bool
	// prefixed says that entries have stood behind a logger's prefix.
	prefixed bool
}

func (s *scanner) scan() error {
	for s.source.skipSpace() {
		read := s.readText
		if s.source.atJSON() {
			read = s.readJSON
		}
		if err := cmp.Or(read(), s.source.err); err != nil {
			return err
		}
	}
	return s.source.err
}

func (s *scanner) emit(e Entry) error {
	s.gaveEntries, s.source.entrySize = true, 0
	if !s.yield(e, nil) {
		return errStopped
	}
	return nil
}

// readJSON reads one top-level value.
func (s *scanner) readJSON() error {
	firstLine := s.source.line
	s.decoder.Reset(s.source, lenient...)
	s.text, s.gaveEntries, s.source.entrySize = s.text[:0], false, 0

	err := s.readTopLevel(firstLine)
	if s.source.err != nil {
		return s.source.err
	}
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return s.skipBrokenValue(firstLine, fault)
	}
	if err != nil {
		return err
	}
	s.source.giveBack(len(s.decoder.UnreadBuffer()))
	if s.source.line == firstLine {
		s.source.valuePerLine = true
	}
	return nil
}

// skipBrokenValue reports a broken value as damage, and goes on at the next line.
func (s *scanner) skipBrokenValue(firstLine int, fault *jsontext.SyntacticError) error {
	line := s.source.textLine
	damage := &Damage{Cause: phrase.OfError(fault.Err), Partial: string(s.text) + string(s.decoder.UnreadBuffer())}

	isCutOff := errors.Is(fault, io.ErrUnexpectedEOF)
	isOneLine := line == firstLine
	isWholeLog := s.gaveEntries && !s.source.valuePerLine
	if s.source.line == line {
		s.source.restOfLine()
	}
	damage.AtEnd = !s.source.skipSpace()

	switch {
	case isCutOff && damage.AtEnd:
		damage.Cause = phrase.Of("the file ends in the middle of its JSON")
	case !isOneLine, isWholeLog:
		return &input.Error{Line: line, Cause: damage.Cause, Remedy: phrase.Of("mend the JSON there")}
	}
	return s.emit(Entry{Line: line, Damage: damage})
}

// readText reads a line that does not begin as JSON: a warning among the entries, or an entry behind a logger's prefix.
func (s *scanner) readText() error {
	number := s.source.line
	line, ended := s.source.restOfLine()
	line = bytes.TrimSpace(line)

	start := bytes.IndexAny(line, `{"`)
	if start >= 0 {
		e, err := Parse(line[start:], number)
		if err != nil {
			return err
		}
		if e.Damage == nil {
			s.prefixed = true
			return s.emit(e)
		}
	}
	isCutPrefix := s.prefixed && !ended
	if !isCutPrefix && !isFragment(line) {
		return nil
	}
	damage := &Damage{Cause: phrase.Of("the line holds only a part of an entry"), AtEnd: !s.source.skipSpace(), Partial: string(line)}
	return s.emit(Entry{Line: number, Damage: damage})
}

// isFragment reports whether a line of text is what remains of an entry. A crash may leave zero bytes in its place.
func isFragment(line []byte) bool {
	endsInBrace := bytes.HasSuffix(line, []byte("{")) || bytes.HasSuffix(line, []byte("}"))
	hasKey := bytes.Contains(line, []byte(`{"`)) || bytes.Contains(line, []byte(`":"`))
	return endsInBrace || hasKey || bytes.IndexByte(line, 0) >= 0
}
