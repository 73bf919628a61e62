package secret

import (
	"bytes"
	"encoding/json"
)

// HideJSON is [Set.Hide] for every string of a JSON text.
func (s *Set) HideJSON(data []byte) []byte {
	return EditJSON(data, func(_, text string) string { return s.Hide(text) })
}

// SealJSON is [Set.Seal] for every string of a JSON text.
func (s *Set) SealJSON(data []byte) []byte {
	return EditJSON(data, func(_, text string) string { return s.Seal(text) })
}

// UnsealJSON undoes [Set.SealJSON].
func (s *Set) UnsealJSON(data []byte) []byte {
	if !bytes.Contains(data, []byte(sealStart)) {
		return data
	}
	return EditJSON(data, func(_, text string) string { return s.Unseal(text) })
}

// EditJSON passes every string of a valid JSON text through edit, unescaped, and keeps the layout.
// For the value of a field, edit is also given the field's name.
func EditJSON(data []byte, edit func(field, text string) string) []byte {
	out := make([]byte, 0, len(data))
	previous := ""
	for {
		between, literal := nextString(data)
		out = append(out, between...)
		if literal == nil {
			return out
		}
		field := ""
		if string(bytes.TrimSpace(between)) == ":" {
			field = previous
		}
		data = data[len(between)+len(literal):]
		text := unquote(literal)
		previous = text
		if edited := edit(field, text); edited != text {
			literal, _ = json.Marshal(edited) // any string can be encoded
		}
		out = append(out, literal...)
	}
}

// nextString returns the first string of a JSON text, with its quotes, and what stands before it. literal is nil if there is none.
func nextString(data []byte) (before, literal []byte) {
	start := bytes.IndexByte(data, '"')
	if start < 0 {
		return data, nil
	}
	for end := start + 1; end < len(data); end++ {
		switch data[end] {
		case '\\':
			end++ // an escaped quote ends nothing
		case '"':
			return data[:start], data[start : end+1]
		}
	}
	return data, nil
}

func unquote(literal []byte) (text string) {
	if !bytes.ContainsRune(literal, '\\') {
		return string(literal[1 : len(literal)-1])
	}
	_ = json.Unmarshal(literal, &text) // the JSON is valid
	return text
}
