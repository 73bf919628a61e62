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

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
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
	// Parse recognises the links of the platforms, and ParseRecords the addresses of records.
	Parse, ParseRecords evidence.Parser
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
	c, err := loadTree(path, root, options)
	if err != nil {
		return nil, err
	}
	c.Given = variablesUsed(text, options.Vars)
	return c, nil
}

// LoadInline reads criteria that stand inside the file at path, as a suite's may.
func LoadInline(path string, root *yaml.Node, options Options) (*Criteria, error) {
	if err := input.Conform(path, root, "criteria"); err != nil {
		return nil, err
	}
	return loadTree(path, root, options)
}

// loadTree makes criteria of a tree that conforms to the schema.
func loadTree(path string, root *yaml.Node, options Options) (*Criteria, error) {
	digest := sha256.New()
	HashTree(digest, root)
	if err := resolveVariables(path, root, options, time.Now()); err != nil {
		return nil, err
	}
	c, err := decode(path, root, options.Parse)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(c.checkAdvisory(path, root, options.Codes), c.checkDocuments(path, root), c.checkRecords(path, root, options.ParseRecords))
	if err != nil {
		return nil, err
	}
	c.resolvePaths(path, options.Parse)
	if c.Result != nil && c.Result.SchemaFile != "" {
		if c.Result.Schema, err = loadResultSchema(c.Result.SchemaFile, digest); err != nil {
			return nil, err
		}
	}
	c.Digest = fmt.Sprintf("sha256:%x", digest.Sum(nil))
	resolved, err := yaml.Marshal(root)
	c.Resolved = string(resolved)
	return c, err
}

// Restore reads [Criteria.Resolved] back. It touches no file, so the result has no schema, and its drafts are only names.
func Restore(resolved, digest string, parse evidence.Parser) (*Criteria, error) {
	const name = "stored criteria"
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(cmp.Or(resolved, "{}")), &root); err != nil {
		return nil, &input.Error{File: name, Cause: phrase.OfError(err)}
	}
	c, err := decode(name, &root, parse)
	if err == nil {
		c.Digest, c.Resolved = digest, resolved
	}
	return c, err
}

func decode(path string, root *yaml.Node, parse evidence.Parser) (*Criteria, error) {
	c := None()
	if err := input.Decode(path, root, c); err != nil {
		return nil, err
	}
	for _, d := range c.Documents {
		if d.Under == nil {
			continue
		}
		d.Under.Ref, _ = parse(d.Under.URL)
		if kind := d.Under.Ref.Kind; kind != evidence.KindPage && kind != evidence.KindFolder {
			return nil, &input.Error{
				File: path, Line: d.Under.line, Cause: phrase.Of("%q is not the link of a page or a folder", d.Under.URL),
				Remedy: phrase.Of("copy it from the browser's address bar"),
			}
		}
	}
	return c, nil
}

// checkDocuments insists that each of several entries says which document it is about.
func (c *Criteria) checkDocuments(path string, root *yaml.Node) error {
	names := map[string]bool{}
	for i, d := range c.Documents {
		line := input.Line(root, "document", strconv.Itoa(i))
		if len(c.Documents) > 1 && d.URL == "" && d.Title == nil {
			return &input.Error{
				File:   path,
				Line:   line,
				Cause:  phrase.Of("nothing says which document this is"),
				Remedy: phrase.Of(`give it a "url" or a "title"`),
			}
		}
		if d.Name != "" && names[d.Name] {
			return &input.Error{File: path, Line: line, Cause: phrase.Of("two documents are named %q", d.Name), Remedy: phrase.Of("rename one")}
		}
		names[d.Name] = true
	}
	return nil
}

// ReadBackKeys lists the keys of the criteria that only a read-back can judge.
func (c *Criteria) ReadBackKeys() (keys []string) {
	if len(c.Documents) > 0 {
		keys = append(keys, "document")
	}
	if len(c.Notify) > 0 {
		keys = append(keys, "notify")
	}
	if len(c.Records) > 0 {
		keys = append(keys, "records")
	}
	return keys
}

// HashTree digests what a file says, whatever its comments, layout and encoding.
func HashTree(digest hash.Hash, node *yaml.Node) {
	fmt.Fprintf(digest, "%s %d %q %q\n", node.ShortTag(), len(node.Content), node.Anchor, node.Value)
	for _, child := range node.Content {
		HashTree(digest, child)
	}
}

func (c *Criteria) checkAdvisory(path string, root *yaml.Node, codes []string) error {
	for i, name := range c.Advisory {
		fault := &input.Error{File: path, Line: input.Line(root, "advisory", strconv.Itoa(i))}
		name = strings.ToLower(name)
		id, _, _ := strings.Cut(name, ".")
		switch {
		case id == "target":
			fault.Cause = phrase.Of("target cannot be advisory, since every other check stands on it")
			fault.Remedy = phrase.Of("remove it")
		case id == "criteria":
			fault.Cause = phrase.Of("criteria cannot be advisory, or edited criteria could excuse their own edit")
			fault.Remedy = phrase.Of("remove it")
		case !slices.Contains(codes, name):
			fault.Cause = phrase.Of("there is no check %q", name)
			fault.Remedy = phrase.Of("the nearest is %q", input.Nearest(name, codes))
		default:
			c.Advisory[i] = name
			continue
		}
		return fault
	}
	return nil
}
