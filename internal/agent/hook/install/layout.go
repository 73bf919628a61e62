package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// withLast returns the file with a value at the end of an object or a list, laid out as the rest is. In a list the label is empty.
func (s *settings) withLast(container *hujson.Value, label string, value []byte) ([]byte, error) {
	// The comma follows the last value at once. The new one follows the comments that may stand after that.
	closing := container.EndOffset - 1
	insertAt := len(bytes.TrimRight(s.text[:closing], whiteSpace))
	commaAt, comma := insertAt, ""
	if last := lastIn(container); last != nil {
		commaAt, comma = last.EndOffset, ","
	}
	closesOnItsOwnLine := bytes.Contains(s.text[insertAt:closing], []byte("\n"))

	added := label + string(value)
	if closesOnItsOwnLine || comma == "" {
		outer, step := s.indentOfLine(container.StartOffset), s.indentStep()
		var laidOut bytes.Buffer
		if err := json.Indent(&laidOut, value, outer+step, step); err != nil {
			return nil, err
		}
		added = "\n" + outer + step + label + laidOut.String()
		if !closesOnItsOwnLine {
			added += "\n" + outer
		}
	}
	if bytes.Contains(s.text, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	return slices.Concat(s.mark, s.text[:commaAt], []byte(comma), s.text[commaAt:insertAt], []byte(added), s.text[insertAt:]), nil
}

// indentOfLine returns the spaces and tabs that begin the line which holds an offset.
func (s *settings) indentOfLine(offset int) string {
	line := s.text[bytes.LastIndexByte(s.text[:offset], '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// indentStep returns the file's own indent for one level, which is that of its first key.
func (s *settings) indentStep() string {
	var step string
	if members := s.root.Value.(*hujson.Object).Members; len(members) > 0 {
		step = strings.TrimPrefix(s.indentOfLine(members[0].Name.StartOffset), s.indentOfLine(s.root.StartOffset))
	}
	return cmp.Or(step, "  ")
}
