package input

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ParseTree reads YAML or JSON into a tree that keeps line numbers.
func ParseTree(file, text string) (*yaml.Node, error) {
	// The YAML library refuses some valid JSON, such as an emoji written as a surrogate pair.
	if json.Valid([]byte(text)) {
		parser := &jsonParser{text: text, tokens: json.NewDecoder(strings.NewReader(text)), line: 1}
		parser.tokens.UseNumber()
		return parser.value(), nil
	}
	var root *yaml.Node
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, &Error{File: file, Cause: "the file is empty"}
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, libraryError(file, err, `indent with plain spaces (no tabs or no-break spaces), and put quotes around text that starts with { or holds ": "`)
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, &Error{file, document.Line, "a second YAML document starts here", "remove the --- line"}
		default:
			root = document.Content[0]
		}
	}
}

var libraryMessage = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)

func libraryError(file string, err error, remedy string) *Error {
	parts := libraryMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // 0 when the library names none
	return &Error{file, line, parts[2], remedy}
}

// jsonParser builds a YAML tree from text that is known to be valid JSON.
type jsonParser struct {
	text         string
	tokens       *json.Decoder
	line, offset int
}

func (p *jsonParser) value() *yaml.Node {
	token, _ := p.tokens.Token()
	end := int(p.tokens.InputOffset())
	p.line += strings.Count(p.text[p.offset:end], "\n")
	p.offset = end

	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.line}
	switch token := token.(type) {
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for p.tokens.More() {
			node.Content = append(node.Content, p.value())
		}
		_, _ = p.tokens.Token()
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

// Line returns the line of the value at path, a list of keys and indexes, or of its nearest parent.
func Line(node *yaml.Node, path ...string) int {
	line := node.Line
	for _, step := range path {
		index, err := strconv.Atoi(step)
		switch {
		case node.Kind == yaml.SequenceNode && err == nil && index < len(node.Content):
			node = node.Content[index]
			line = node.Line
		case node.Kind == yaml.MappingNode:
			for i := 0; i < len(node.Content); i += 2 {
				if node.Content[i].Value == step {
					line, node = node.Content[i].Line, node.Content[i+1]
					break
				}
			}
		}
	}
	return line
}
