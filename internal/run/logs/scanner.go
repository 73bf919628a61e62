package logs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

const (
	maxEntry   = 40 * input.MiB
	maxNesting = 1000
)

// lists are the keys under which logs keep their entries.
var lists = strings.Fields("calls messages input output choices items entries traj history simulations results interactions" +
	" resourcespans scopespans instrumentationlibraryspans batches data spans")

// entryKeys mark an object as one entry, whatever lists it holds.
var entryKeys = strings.Fields("type role tool call_id actionId ok jsonrpc parentUuid traceSchema spanId span_id")

// errBroken is JSON that is cut off or malformed.
var errBroken = errors.New("broken JSON")

// scanner cuts JSON Lines, or one JSON value of any size, into entries. It holds one entry at a time.
type scanner struct {
	window
	emit func(entry) error
	// text holds the objects that are being read, the outermost first.
	text []byte
	// The value at the top level began on line first. It is listed once entries have been taken out of it.
	first  int
	listed bool
	// opening says that the next object is the first of its list.
	opening bool
	// lines says that the log has shown itself to have a value on each line.
	lines bool
	// fault is why the latest value is broken, and torn the same for a value that the log ends in.
	fault, torn *input.Error
	// lost says that some of the log could not be read.
	lost bool
}

func newScanner(log io.Reader, emit func(entry) error) *scanner {
	// Text is checked entry by entry, since a torn line may end in half a character.
	text := transform.NewReader(log, unicode.BOMOverride(transform.Nop))
	return &scanner{window: newWindow(text), emit: emit}
}

func (s *scanner) scan() error {
	for s.skipSpace() {
		s.first, s.listed, s.text = s.line, false, s.text[:0]
		var err error
		switch {
		case s.unread[0] == '{':
			err = s.object("", 0)
		case s.take('[') && s.skipBlanks() && strings.IndexByte("{]\n", s.unread[0]) >= 0:
			err = s.topList()
		default:
			if err := s.prose(); err != nil {
				return err
			}
			continue
		}
		if errors.Is(err, errBroken) {
			err = s.recover()
		} else if s.line == s.first {
			s.lines = true
		}
		if err != nil {
			return err
		}
	}
	return s.failure()
}

// recover goes on at the next line after a broken one. A value of many lines offers no such place.
func (s *scanner) recover() error {
	s.lost = true
	cutOff, oneLine := len(s.unread) == 0 && s.fault.Remedy == "", s.fault.Line == s.first
	if !cutOff && (!oneLine || s.listed && !s.lines) {
		s.fault.Remedy = "mend the JSON there"
		return s.fault
	}
	if !s.atLineStart {
		s.restOfLine(0)
	}
	if !s.skipSpace() {
		s.torn = s.fault
	}
	return nil
}

// prose reads a line that is not JSON: a warning among the entries, or an entry behind a logger's prefix.
func (s *scanner) prose() error {
	line := bytes.TrimSpace(s.restOfLine(input.MiB))
	if at := bytes.IndexByte(line, '{'); at >= 0 && len(line)-at < input.MiB && json.Valid(line[at:]) && utf8.Valid(line) {
		return s.emit(entry{Result: gjson.ParseBytes(line[at:]), line: s.first})
	}
	s.lost = s.lost || bytes.HasSuffix(line, []byte("}")) || len(line) >= input.MiB // the end of an entry whose start is gone
	return nil
}

func (s *scanner) topList() error {
	if s.skipSpace() && s.take(']') {
		return s.emit(entry{Result: gjson.Parse("[]"), line: s.first})
	}
	return s.list(topList, 0)
}

// list emits the objects of a list whose bracket has been read.
func (s *scanner) list(key string, depth int) error {
	s.listed, s.opening = true, true
	for line := s.line; s.skipSpace(); line = s.line {
		switch {
		case s.lines && line == s.first && s.line > line && s.atLineStart && s.unread[0] == '{':
			return s.broken(line, "the line is cut off")
		case s.take(']'):
			return nil
		case s.take(','):
		case s.unread[0] == '{':
			if err := s.object(key, depth+1); err != nil {
				return err
			}
		default:
			return s.broken(s.line, "the list holds something other than an object")
		}
	}
	return s.broken(s.line, "the file ends in the middle of a list")
}

// object emits an object, after the elements of any list of entries in it.
func (s *scanner) object(list string, outer int) error {
	start, e, depth := len(s.text), entry{list: list, line: s.line, opensList: s.opening}, 0
	s.opening = false
	for s.fill() {
		if len(s.text) > maxEntry || outer+depth > maxNesting {
			cause := fmt.Sprintf("one entry is larger than %d MiB or nested more than %d deep", maxEntry/input.MiB, maxNesting)
			return &input.Error{Line: e.line, Cause: cause, Remedy: "check that it is the right file"}
		}
		if s.text = append(s.text, s.takeFlat()...); len(s.unread) == 0 {
			continue
		}
		c := s.next()
		s.text = append(s.text, c)
		switch c {
		case '"':
			if !s.copyString() {
				return s.broken(s.line, "a text has no closing quote")
			}
		case '\n':
			if s.fill() && s.unread[0] == '{' && s.endsLine() {
				return s.broken(s.line-1, "the line is cut off")
			}
		case '[':
			if key := listKey(s.text[start:], depth); key != "" && s.skipSpaceInto(&s.text) && s.unread[0] == '{' {
				from := s.line
				if err := s.list(key, outer+1); err != nil {
					return err
				}
				s.text, e.gapAt, e.gap = append(s.text, ']'), from, e.gap+s.line-from
				continue
			}
			depth++
		case '{':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return s.finish(e, start)
			}
		}
	}
	return s.broken(s.line, "the file ends in the middle of an object")
}

// endsLine reports whether a brace at the start of a line begins a new entry, not a part of this one.
func (s *scanner) endsLine() bool {
	before := bytes.TrimSpace(s.text[max(0, len(s.text)-64):])
	return s.lines && s.line == s.first+1 || len(before) > 0 && strings.IndexByte("[,:", before[len(before)-1]) < 0
}

func (s *scanner) finish(e entry, start int) error {
	text := string(s.text[start:])
	s.text = s.text[:start]
	if !gjson.Valid(text) {
		err := json.Unmarshal([]byte(text), new(struct{}))
		line := 1
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += strings.Count(text[:syntax.Offset-1], "\n")
		}
		s.fault = &input.Error{Line: e.lineOf(line), Cause: fmt.Sprint(err), Remedy: "mend the JSON there"}
		return errBroken
	}
	if !utf8.ValidString(text) {
		text, _ = unicode.UTF8.NewDecoder().String(text) // it replaces what it cannot decode
		e.repaired = true
	}
	e.Result = gjson.Result{Type: gjson.JSON, Raw: text}
	return s.emit(e)
}

// lineOf turns a line of the entry's text into one of the file.
func (e entry) lineOf(line int) int {
	if line += e.line - 1; line > e.gapAt {
		return line + e.gap
	}
	return line
}

func (s *scanner) broken(line int, cause string) error {
	s.fault = &input.Error{Line: line, Cause: cause}
	return errBroken
}

// listKey returns the key of the list that an unfinished object has just opened, if it is a list of entries.
func listKey(object []byte, depth int) string {
	if depth != 1 {
		return ""
	}
	before := bytes.TrimRight(object, "[:\" \t\r\n")
	key := strings.ToLower(string(before[bytes.LastIndexByte(before, '"')+1:]))
	if !slices.Contains(lists, key) {
		return ""
	}
	const reach = 4 << 10
	for name, value := range gjson.ParseBytes(object[:min(len(object), reach)]).ForEach {
		if slices.Contains(entryKeys, name.Str) && value.Str != "response" {
			return ""
		}
	}
	return key
}
