package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

const (
	byteOrderMark = "\uFEFF"
	whiteSpace    = " \t\r\n"
	// maxBrackets bounds the depth of nesting, which the parser does not.
	maxBrackets = 50_000
)

var leftAsItWas = phrase.Of("the file was not changed, so mend it and install again")

// settings is a JSON file, as its bytes and as a tree that knows where each value stands in them.
type settings struct {
	path string
	// mark is the byte order mark, if the file has one, and text is all that follows it.
	mark, text []byte
	root       hujson.Value
}

// parseSettings refuses JSON of a dialect that the agent itself does not read, since a hook in it would never run.
func parseSettings(path string, file []byte, agent Agent) (*settings, error) {
	text := bytes.TrimPrefix(file, []byte(byteOrderMark))
	s := &settings{path: path, mark: file[:len(file)-len(text)], text: text}
	if bytes.IndexByte(text, 0) >= 0 { // as in UTF-16
		return nil, input.FileError(path, encoding.ErrInvalidUTF8)
	}
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) > maxBrackets {
		cause := phrase.Of("the file opens more than %d brackets", maxBrackets)
		return nil, &input.Error{File: path, Cause: cause, Remedy: phrase.Of("add the hook by hand")}
	}
	if len(bytes.Trim(text, whiteSpace)) == 0 {
		s.text = append([]byte("{}\n"), text...)
	}
	var err error
	// The parser wants a line break after a comment, even at the end of the file.
	if s.root, err = hujson.Parse(slices.Concat(s.text, []byte("\n"))); err != nil {
		return nil, &input.Error{
			File:   path,
			Cause:  phrase.Of("this is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: ")),
			Remedy: leftAsItWas,
		}
	}
	for value := range s.root.All() {
		if last := lastIn(value); last != nil && last.AfterExtra != nil {
			return nil, s.mistake(last.EndOffset, phrase.Of("%s does not read a comma before a closing bracket", agent.Title))
		}
	}
	if !agent.takesComments && !s.root.IsStandard() {
		return nil, s.mistake(s.firstComment(), phrase.Of("%s does not read comments in its settings", agent.Title))
	}
	return s, nil
}

// firstComment returns the offset of the first byte that plain JSON would not have.
func (s *settings) firstComment() int {
	plain := s.root.Clone()
	plain.Standardize() // it puts spaces in the place of comments
	blanked, offset := plain.Pack(), 0
	for offset < len(s.text) && s.text[offset] == blanked[offset] {
		offset++
	}
	return offset
}

func (s *settings) mistake(offset int, cause phrase.Phrase) error {
	return &input.Error{File: s.path, Line: 1 + bytes.Count(s.text[:offset], []byte("\n")), Cause: cause, Remedy: leftAsItWas}
}

// member returns the value of a key, or nil if there is none or this is no object. Of two, the last counts, as in JavaScript.
func member(object *hujson.Value, key string) *hujson.Value {
	members, isObject := object.Value.(*hujson.Object)
	if !isObject {
		return nil
	}
	for i, m := range slices.Backward(members.Members) {
		if m.Name.Value.(hujson.Literal).String() == key {
			return &members.Members[i].Value
		}
	}
	return nil
}

// lastIn returns the last value in an object or a list, or nil.
func lastIn(container *hujson.Value) *hujson.Value {
	if object, ok := container.Value.(*hujson.Object); ok && len(object.Members) > 0 {
		return &object.Members[len(object.Members)-1].Value
	}
	if list, ok := container.Value.(*hujson.Array); ok && len(list.Elements) > 0 {
		return &list.Elements[len(list.Elements)-1]
	}
	return nil
}

// follow goes down a path of keys as far as the file has them. It returns the last value, and the keys that remain.
func (s *settings) follow(keys []string) (reached *hujson.Value, missing []string) {
	reached = &s.root
	for i, key := range keys {
		next := member(reached, key)
		if next == nil {
			return reached, keys[i:]
		}
		reached = next
	}
	return reached, nil
}

// list returns the list at a path of keys. It is nil if there is none yet, and an error if something else is in its way.
func (s *settings) list(keys ...string) (*hujson.Value, error) {
	reached, missing := s.follow(keys)
	name := fmt.Sprintf("%q", strings.Join(keys[:len(keys)-len(missing)], "."))
	if reached == &s.root {
		name = "the file"
	}
	switch {
	case len(missing) > 0 && reached.Value.Kind() != '{':
		return nil, s.mistake(reached.StartOffset, phrase.Of("%s is not a JSON object", name))
	case len(missing) > 0:
		return nil, nil
	case reached.Value.Kind() != '[':
		return nil, s.mistake(reached.StartOffset, phrase.Of("%s is not a list", name))
	}
	return reached, nil
}

// withItem returns the file with a group at the end of the list at a path of keys, which [settings.list] has found sound.
func (s *settings) withItem(group hookGroup, keys ...string) ([]byte, error) {
	item, err := json.Marshal(group)
	if err != nil {
		return nil, err
	}
	container, missing := s.follow(keys)
	if len(missing) == 0 {
		return s.withLast(container, "", item)
	}
	item = fmt.Appendf(nil, "[%s]", item)
	for _, key := range slices.Backward(missing[1:]) {
		item = fmt.Appendf(nil, "{%q:%s}", key, item)
	}
	return s.withLast(container, fmt.Sprintf("%q: ", missing[0]), item)
}
