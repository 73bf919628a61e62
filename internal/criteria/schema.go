package criteria

import (
	"cmp"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"slices"
	"strings"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// loadResultSchema compiles a user's JSON Schema, and adds it to the digest.
func loadResultSchema(path string, digest hash.Hash) (*gojsonschema.Schema, error) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return nil, err
	}
	root, err := input.ParseTree(path, text)
	if err != nil {
		return nil, err
	}
	HashTree(digest, root)
	if fault := unsupported(root, ""); fault != nil {
		fault.File = path
		return nil, fault
	}
	var source any
	if err := input.Decode(path, root, &source); err != nil {
		return nil, err
	}
	schema, err := gojsonschema.NewSchema(offline{gojsonschema.NewGoLoader(source)})
	if err != nil {
		return nil, &input.Error{File: path, Cause: "not a valid JSON Schema: " + err.Error()}
	}
	return schema, nil
}

var (
	knownDraft = regexp.MustCompile(`^https?://json-schema\.org/(draft-0[467]/)?schema#?$`)
	// The validator would pass over these in silence, and so accept what the schema forbids.
	laterKeywords = []string{
		"prefixItems", "dependentRequired", "dependentSchemas", "unevaluatedProperties", "unevaluatedItems",
		"minContains", "maxContains", "$dynamicRef", "$recursiveRef",
	}
	// What stands under these is data, and no schema.
	dataKeywords = []string{"enum", "const", "examples", "default"}
)

// unsupported finds what the validator cannot honour, in a node that stands under the key parent.
func unsupported(node *yaml.Node, parent string) *input.Error {
	hasKeywords := node.Kind == yaml.MappingNode && parent != "properties"
	for i, value := range node.Content {
		keyword := ""
		if hasKeywords && i%2 == 1 {
			keyword = node.Content[i-1].Value
		}
		if slices.Contains(dataKeywords, keyword) {
			continue
		}
		if fault := cmp.Or(unsupportedKeyword(keyword, value), unsupported(value, keyword)); fault != nil {
			return fault
		}
	}
	return nil
}

func unsupportedKeyword(keyword string, value *yaml.Node) *input.Error {
	namesLaterDraft := keyword == "$schema" && !knownDraft.MatchString(value.Value)
	if namesLaterDraft || slices.Contains(laterKeywords, keyword) {
		cause := fmt.Sprintf("%s %s belongs to a draft later than 7, which cannot be validated", keyword, value.Value)
		return &input.Error{Line: value.Line, Cause: cause, Remedy: "write the schema in draft 7"}
	}
	if keyword == "$ref" && !strings.HasPrefix(value.Value, "#") {
		cause := fmt.Sprintf("$ref %q points outside the file", value.Value)
		return &input.Error{Line: value.Line, Cause: cause, Remedy: "copy that schema under definitions"}
	}
	return nil
}

// offline is a loader whose references lead nowhere, whatever an $id makes of them.
type offline struct{ gojsonschema.JSONLoader }

func (o offline) LoaderFactory() gojsonschema.JSONLoaderFactory { return o }

func (offline) New(string) gojsonschema.JSONLoader { return nowhere{gojsonschema.NewGoLoader(nil)} }

type nowhere struct{ gojsonschema.JSONLoader }

func (nowhere) LoadJSON() (any, error) { return nil, errors.New("a $ref points outside the file") }
