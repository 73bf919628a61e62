package criteria

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/records"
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
		return nil, &input.Error{File: name, Cause: err.Error()}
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
				File: path, Line: d.Under.line, Cause: fmt.Sprintf("%q is not the link of a page or a folder", d.Under.URL),
				Remedy: "copy it from the browser's address bar",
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
			return &input.Error{File: path, Line: line, Cause: "nothing says which document this is", Remedy: `give it a "url" or a "title"`}
		}
		if d.Name != "" && names[d.Name] {
			return &input.Error{File: path, Line: line, Cause: fmt.Sprintf("two documents are named %q", d.Name), Remedy: "rename one"}
		}
		names[d.Name] = true
	}
	return nil
}

// resolvePaths takes the paths in a file to be relative to that file.
func (c *Criteria) resolvePaths(path string, parse evidence.Parser) {
	for i := range c.Documents {
		d := &c.Documents[i]
		d.DraftFile = input.Beside(path, d.DraftFile)
		if _, isObject := parse(d.URL); !isObject && !strings.Contains(d.URL, "://") {
			d.URL = input.Beside(path, d.URL)
		}
	}
	for i := range c.Records {
		entry := &c.Records[i]
		entry.RowsFile = input.Beside(path, entry.RowsFile)
		if isPath := !strings.Contains(entry.In, ":/"); isPath && records.IsFile(entry.In) {
			entry.In = input.Beside(path, entry.In)
		}
	}
	if c.Result != nil {
		c.Result.SchemaFile = input.Beside(path, c.Result.SchemaFile)
	}
}

// Files lists the paths that the criteria name. A link among them names no file.
func (c *Criteria) Files() (paths []string) {
	for _, d := range c.Documents {
		paths = append(paths, d.URL, d.DraftFile)
	}
	for _, entry := range c.Records {
		paths = append(paths, entry.In, entry.RowsFile)
	}
	if c.Result != nil {
		paths = append(paths, c.Result.SchemaFile)
	}
	return paths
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

// LoadDrafts reads the drafts that the criteria name. They need not exist until a delivery is judged.
func (c *Criteria) LoadDrafts() (err error) {
	var all document.Tally
	for i, d := range c.Documents {
		if d.DraftFile == "" {
			continue
		}
		if c.Documents[i].Draft, err = LoadDraft(d.DraftFile); err != nil {
			return err
		}
		if err := all.Add(*c.Documents[i].Draft); err != nil {
			return &input.Error{File: d.DraftFile, Cause: "in all drafts together, " + err.Error(), Remedy: "verify fewer documents at a time"}
		}
	}
	return nil
}

// LoadDraft reads the text that was to be delivered.
func LoadDraft(path string) (*document.Document, error) {
	draft, err := markup.ParseFile(path)
	if err != nil {
		return nil, err
	}
	if len(draft.Blocks) == 0 {
		return nil, &input.Error{File: path, Cause: "the draft is empty", Remedy: "give the text that was to be delivered"}
	}
	return &draft, nil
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

// NamedFiles is [Criteria.Files] for criteria that cannot be loaded. It takes each word with an extension for a path.
// given holds variables as NAME=VALUE. Any other variable may stand for anything.
func NamedFiles(path string, given []string) (paths []string) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return nil
	}
	text = variable.ReplaceAllStringFunc(text, func(use string) string {
		for _, assignment := range given {
			if value, isIt := strings.CutPrefix(assignment, variable.FindStringSubmatch(use)[1]+"="); isIt {
				return value
			}
		}
		return "*"
	})
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"',{}[]`, r) })
	for _, word := range words {
		if filepath.Ext(word) == "" {
			continue
		}
		matches, _ := filepath.Glob(input.Beside(path, word)) // a word that is no pattern matches nothing
		paths = append(append(paths, input.Beside(path, word)), matches...)
	}
	return paths
}
