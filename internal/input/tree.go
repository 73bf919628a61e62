package input

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// ParseTree reads YAML or JSON into a tree that keeps line numbers.
func ParseTree(file, text string) (*yaml.Node, error) {
	// The YAML library refuses some valid JSON, such as an emoji written as a surrogate pair.
	if json.Valid([]byte(text)) {
		return parseJSON(text), nil
	}
	return parseYAML(file, text)
}

// parseYAML returns the file's one document. Empty ones, such as a --- at the end makes, do not count.
func parseYAML(file, text string) (*yaml.Node, error) {
	var root *yaml.Node
	documents := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, syntaxError(file, text, err)
		}
		if document.Content[0].Tag == "!!null" {
			continue
		}
		if root != nil {
			return nil, &Error{
				File:   file,
				Line:   document.Line,
				Cause:  phrase.Of("a second YAML document starts here"),
				Remedy: phrase.Of("remove the --- line"),
			}
		}
		root = document.Content[0]
	}
	if root == nil {
		return nil, &Error{File: file, Cause: phrase.Of("the file is empty")}
	}
	return root, nil
}

// jsonParser builds a YAML tree from text that is known to be valid JSON, so reading a token cannot fail.
type jsonParser struct {
	text   string
	tokens *json.Decoder
	// line is the line at offset, where the last token ended.
	line, offset int
}

func parseJSON(text string) *yaml.Node {
	parser := &jsonParser{text: text, tokens: json.NewDecoder(strings.NewReader(text)), line: 1}
	parser.tokens.UseNumber()
	return parser.value()
}

func (p *jsonParser) next() json.Token {
	token, _ := p.tokens.Token()
	end := int(p.tokens.InputOffset())
	p.line += strings.Count(p.text[p.offset:end], "\n")
	p.offset = end
	return token
}

func (p *jsonParser) value() *yaml.Node {
	token := p.next()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line}
	switch token := token.(type) {
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode // whose content is keys and values in turn, as the tokens are
		}
		for p.tokens.More() {
			node.Content = append(node.Content, p.value())
		}
		p.next() // the closing bracket
	case string:
		node.Tag, node.Value = "!!str", token
	case json.Number:
		node.Value = token.String()
	case bool:
		node.Value = strconv.FormatBool(token)
	default:
		node.Tag, node.Value = "!!null", "null"
	}
	return node
}

// Decode stores a parsed tree in the value that out points to.
func Decode(file string, root *yaml.Node, out any) error {
	if err := root.Decode(out); err != nil {
		return libraryError(file, err)
	}
	return nil
}

// Line returns the line of the value at path, a list of keys and indexes. A step that leads nowhere is passed over.
func Line(node *yaml.Node, path ...string) int {
	line := node.Line
	for _, step := range path {
		if child, childLine := childAt(node, step); child != nil {
			node, line = child, childLine
		}
	}
	return line
}

// childAt returns the item with that index, or the value under that key, with the line on which the entry starts.
func childAt(node *yaml.Node, step string) (*yaml.Node, int) {
	switch node.Kind {
	case yaml.SequenceNode:
		index, err := strconv.Atoi(step)
		if err == nil && 0 <= index && index < len(node.Content) {
			return node.Content[index], node.Content[index].Line
		}
	case yaml.MappingNode:
		for key, value := range entries(node) {
			if key.Value == step {
				return value, key.Line
			}
		}
	}
	return nil, 0
}

// entries yields the keys of a mapping with their values.
func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// HasKey reports whether a file of at most limit bytes has one of the keys at its top. That tells what it is meant as.
func HasKey(path string, limit int64, keys ...string) bool {
	text, err := ReadText(path, limit)
	if err != nil {
		return false
	}
	root, err := ParseTree(path, text)
	if err != nil || root.Kind != yaml.MappingNode {
		return false
	}
	for key := range entries(root) {
		if slices.Contains(keys, Plain(key.Value)) {
			return true
		}
	}
	return false
}
