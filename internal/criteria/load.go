package criteria

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// MaxSize is the limit on a criteria file and on a result schema.
const MaxSize = 1 * input.MiB

// Options holds what a criteria file is read with.
type Options struct {
	// Vars override the file's own.
	Vars map[string]string
	// AsOf is the date or time at which date variables resolve. Empty is now.
	AsOf string
	// Codes lists the checks, and each check.code, that may be advisory.
	Codes []string
}

// Load reads a criteria file.
func Load(path string, options Options) (*Criteria, error) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return nil, err
	}
	root, err := input.Parse(path, text, "criteria")
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	hashTree(digest, root)
	if err := resolveVariables(path, root, options, time.Now()); err != nil {
		return nil, err
	}
	c, err := decode(path, root)
	if err != nil {
		return nil, err
	}
	if err := c.checkAdvisory(path, root, options.Codes); err != nil {
		return nil, err
	}

	c.Document.Draft = input.Beside(path, c.Document.Draft)
	if _, isLink := link.ParseOrToken(c.Document.URL); !isLink && !strings.Contains(c.Document.URL, "://") {
		c.Document.URL = input.Beside(path, c.Document.URL)
	}
	if c.Result != nil && c.Result.SchemaFile != "" {
		if c.Result.Schema, err = loadResultSchema(input.Beside(path, c.Result.SchemaFile), digest); err != nil {
			return nil, err
		}
	}
	for _, use := range variable.FindAllStringSubmatch(text, -1) {
		if value, given := options.Vars[use[1]]; given {
			c.Given[use[1]] = value
		}
	}
	c.Digest = fmt.Sprintf("sha256:%x", digest.Sum(nil))
	resolved, err := yaml.Marshal(root)
	c.Resolved = string(resolved)
	return c, err
}

// Restore reads [Criteria.Resolved] back. It touches no file, so the result has no schema, and its draft is only a name.
func Restore(resolved, digest string) (*Criteria, error) {
	const name = "stored criteria"
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(cmp.Or(resolved, "{}")), &root); err != nil {
		return nil, &input.Error{File: name, Cause: err.Error()}
	}
	c, err := decode(name, &root)
	if err == nil {
		c.Digest, c.Resolved = digest, resolved
	}
	return c, err
}

func decode(path string, root *yaml.Node) (*Criteria, error) {
	c := None()
	if err := input.Decode(path, root, c); err != nil {
		return nil, err
	}
	return c, nil
}

// hashTree digests what a file says, whatever its comments, layout and encoding.
func hashTree(digest hash.Hash, node *yaml.Node) {
	fmt.Fprintf(digest, "%s %d %q %q\n", node.ShortTag(), len(node.Content), node.Anchor, node.Value)
	for _, child := range node.Content {
		hashTree(digest, child)
	}
}

func (c *Criteria) checkAdvisory(path string, root *yaml.Node, codes []string) error {
	for i, name := range c.Advisory {
		fault := &input.Error{File: path, Line: input.Line(root, "advisory", strconv.Itoa(i))}
		name = strings.ToLower(name)
		switch id, _, _ := strings.Cut(name, "."); {
		case id == "target":
			fault.Cause, fault.Remedy = "target cannot be advisory, since every other check stands on it", "remove it"
		case id == "criteria":
			fault.Cause, fault.Remedy = "criteria cannot be advisory, or edited criteria could excuse their own edit", "remove it"
		case !slices.Contains(codes, name):
			fault.Cause, fault.Remedy = fmt.Sprintf("there is no check %q", name), fmt.Sprintf("the nearest is %q", input.Nearest(name, codes))
		default:
			c.Advisory[i] = name
			continue
		}
		return fault
	}
	return nil
}
