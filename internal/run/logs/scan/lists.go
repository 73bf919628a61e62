package scan

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

var (
	// entryLists are the keys under which logs keep their entries.
	entryLists = []string{"calls", "messages", "input", "output", "choices", "items", "entries", "traj", "history", "interactions", "spans"}
	// outerLists are the keys of lists whose elements may hold further lists of entries.
	outerLists = []string{TopList, "simulations", "results", "data", "batches", "resourcespans", "scopespans", "instrumentationlibraryspans"}
	// entryKeys mark an object as one entry, so that the lists in it stay there.
	entryKeys = []string{"type", "role", "tool", "call_id", "actionid", "ok", "jsonrpc", "parentuuid", "traceschema", "spanid", "span_id"}
)

func (s *scanner) readTopLevel(line int) error {
	if s.decoder.PeekKind() == '{' {
		return s.readObject(Entry{Line: line})
	}
	if err := s.skipToken(); err != nil {
		return err
	}
	if s.decoder.PeekKind() != ']' {
		return s.readElements(TopList)
	}
	if err := s.skipToken(); err != nil {
		return err
	}
	return s.emit(Entry{Result: gjson.Parse("[]"), Line: line})
}

func (s *scanner) skipToken() error {
	_, err := s.decoder.ReadToken()
	return err
}

// readElements emits the elements of a list whose opening bracket has been read.
func (s *scanner) readElements(list string) error {
	for opens := true; s.decoder.PeekKind() != ']'; opens = false {
		if err := s.readElement(Entry{Line: s.source.line, List: list, OpensList: opens}); err != nil {
			return err
		}
	}
	return s.skipToken()
}

func (s *scanner) readElement(e Entry) error {
	kind := s.decoder.PeekKind()
	if kind == '{' && slices.Contains(outerLists, e.List) {
		return s.readObject(e)
	}
	if kind == '[' && e.List == TopList {
		if err := s.skipToken(); err != nil {
			return err
		}
		return s.readElements(TopList)
	}
	value, err := s.decoder.ReadValue()
	if err != nil {
		return err
	}
	if kind != '{' {
		e.Damage = &Damage{Cause: phrase.Of("the list holds something other than an object")}
		return s.emit(e)
	}
	return s.emitText(e, value)
}

func (s *scanner) emitText(e Entry, text []byte) error {
	e, err := e.withText(text)
	if err != nil {
		return err
	}
	return s.emit(e)
}

// object is what is known of an object while its members are read.
type object struct {
	// line is the line of the log that the copy of the object has reached.
	line int
	// isEntry says that one of the entryKeys has been seen.
	isEntry bool
}

// readObject emits the elements of any list of entries in an object, and then the rest of the object.
func (s *scanner) readObject(e Entry) error {
	if err := s.skipToken(); err != nil {
		return err
	}
	start := len(s.text)
	s.text = append(s.text, '{')
	current := object{line: e.Line}
	for s.decoder.PeekKind() != '}' {
		if len(s.text) > start+1 {
			s.text = append(s.text, ',')
		}
		if err := s.readMember(&current); err != nil {
			return err
		}
	}
	if err := s.skipToken(); err != nil {
		return err
	}
	s.text = append(s.text, '}')
	text := s.text[start:]
	s.text = s.text[:start]
	return s.emitText(e, text)
}

func (s *scanner) readMember(of *object) error {
	name, err := s.copyValue(of)
	if err != nil {
		return err
	}
	key := strings.ToLower(string(bytes.Trim(name, `"`)))
	isList := slices.Contains(entryLists, key) || slices.Contains(outerLists, key)
	if isList && !of.isEntry && s.decoder.PeekKind() == '[' {
		return s.readList(of, key)
	}
	value, err := s.decoder.ReadValue()
	if err != nil {
		return err
	}
	s.text = append(append(s.text, ':'), value...)
	of.line += bytes.Count(value, []byte("\n"))
	// A response of OpenAI's may have a type, and is still only the wrapper of its output.
	if slices.Contains(entryKeys, key) && string(value) != `"response"` {
		of.isEntry = true
	}
	return nil
}

// readList takes a list of objects out of the object that holds it. A list of anything else stays there.
func (s *scanner) readList(of *object, key string) error {
	if err := s.skipToken(); err != nil {
		return err
	}
	if s.decoder.PeekKind() == '{' {
		s.text = append(s.text, ":null"...)
		return s.readElements(key)
	}
	s.text = append(s.text, ":["...)
	for separator := ""; s.decoder.PeekKind() != ']'; separator = "," {
		s.text = append(s.text, separator...)
		if _, err := s.copyValue(of); err != nil {
			return err
		}
	}
	s.text = append(s.text, ']')
	return s.skipToken()
}

// copyValue adds the next name or value to the copy of an object, on the same line as in the log.
func (s *scanner) copyValue(of *object) ([]byte, error) {
	line := s.source.line // the decoder has peeked at the value's first byte
	value, err := s.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	s.text = append(s.text, bytes.Repeat([]byte("\n"), line-of.line)...)
	s.text = append(s.text, value...)
	of.line = s.source.line
	return value, nil
}
