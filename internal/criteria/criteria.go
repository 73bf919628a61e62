// Package criteria reads what must be true before a delivery counts as done.
// schemas/criteria.schema.json defines the file; this package adds what a schema cannot say.
package criteria

import (
	"reflect"
	"strings"
	"time"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/criteria/rule"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// DefaultSettle is how long a write may take to land when the criteria do not say.
const DefaultSettle = 5 * time.Minute

// Criteria is a criteria file with its variables resolved. Paths in it are usable as they stand.
type Criteria struct {
	Task     string
	Document Document
	Notify   input.List[Notification]
	Trace    *Trace
	Result   *Result
	Settle   input.Duration
	Advisory input.List[string]

	// Digest covers the file as written, and its result schema. It is empty without a file.
	Digest string `yaml:"-"`
	// Given holds the variables from outside the file that it uses.
	Given map[string]string `yaml:"-"`
	// Resolved is what [Restore] reads back.
	Resolved string `yaml:"-"`
}

// None returns the criteria that apply when there is no file.
func None() *Criteria {
	return &Criteria{Settle: input.Duration(DefaultSettle), Given: map[string]string{}}
}

// Document says what the delivered document must be like.
type Document struct {
	URL           string
	Title         *Matcher
	Under         *Parent
	Owner         string
	UpdatedWithin input.Duration `yaml:"updated_within"`
	Draft         string
	DraftMode     string `yaml:"draft_mode"`
	Sections      input.List[Section]
	Content       `yaml:",inline"`
	Citations     *Citations
	Readers       input.List[Reader]
	Exposure      *Exposure
}

// IsPart reports whether the draft need only stand somewhere in the document.
func (d Document) IsPart() bool { return d.DraftMode == "part" }

// AsksForDocument reports whether there must be a document.
func (c *Criteria) AsksForDocument() bool {
	return !reflect.ValueOf(c.Document).IsZero() || len(c.Notify) > 0
}

// Content holds the rules that apply to a whole document or to one section.
type Content struct {
	Contains, Forbids input.List[Matcher]
	Blocks            map[string]int
}

// Section is a heading that must be there, and what must stand under it.
type Section struct {
	Heading Matcher
	Content `yaml:",inline"`
}

// UnmarshalYAML reads a matcher, or a heading with rules.
func (s *Section) UnmarshalYAML(node *yaml.Node) error {
	type withRules Section
	if node.Kind == yaml.MappingNode {
		if err := node.Decode((*withRules)(s)); err != nil || s.Heading.Text != "" {
			return err
		}
	}
	return node.Decode(&s.Heading)
}

// Citations holds the rules for the document's links.
type Citations struct {
	Min             int
	FromRun         bool `yaml:"from_run"`
	Reachable       bool
	Supported       bool
	PublishedWithin input.Duration `yaml:"published_within"`
}

// Parent is a wiki page or a drive folder.
type Parent struct {
	link.Ref
	URL string
}

// UnmarshalYAML reads a link.
func (p *Parent) UnmarshalYAML(node *yaml.Node) error {
	ref, ok := link.Parse(node.Value)
	if !ok || ref.Kind != link.Wiki && ref.Kind != link.Folder {
		return input.Invalid(node, "%q is not the link of a wiki page or a drive folder; copy it from the browser, as in https://acme.feishu.cn/wiki/TOKEN", node.Value)
	}
	*p = Parent{ref, strings.TrimSpace(node.Value)}
	return nil
}

// Reader is a person or chat that must be able to open the document.
type Reader struct {
	Who string
	Can evidence.Level
}

// UnmarshalYAML reads a name, or a name and a level.
func (r *Reader) UnmarshalYAML(node *yaml.Node) error {
	written := struct{ Who, Can string }{Who: node.Value}
	if node.Kind == yaml.MappingNode {
		if err := node.Decode(&written); err != nil {
			return err
		}
	}
	*r = Reader{strings.TrimSpace(written.Who), max(evidence.View, map[string]evidence.Level{"edit": evidence.Edit, "manage": evidence.Manage}[written.Can])}
	return nil
}

// Exposure is the widest link sharing allowed.
type Exposure struct{ evidence.Reach }

// UnmarshalYAML reads closed, tenant or anyone.
func (e *Exposure) UnmarshalYAML(node *yaml.Node) error {
	e.Reach = map[string]evidence.Reach{"tenant": evidence.Tenant, "anyone": evidence.Anyone}[node.Value]
	return nil
}

// Notification is a message that must link to the document.
type Notification struct {
	Chat, Person string
	Mentions     input.List[string]
	ReadBy       input.List[string] `yaml:"read_by"`
}

// UnmarshalYAML insists on one destination.
func (n *Notification) UnmarshalYAML(node *yaml.Node) error {
	type plain Notification
	if err := node.Decode((*plain)(n)); err != nil {
		return err
	}
	if (n.Chat == "") == (n.Person == "") {
		return input.Invalid(node, `a notification needs one destination; give either "chat" or "person"`)
	}
	return nil
}

// Trace holds the rules for the run's calls.
type Trace struct {
	Allow, Deny  input.List[ToolPattern]
	MustSucceed  input.List[ToolPattern] `yaml:"must_succeed"`
	MaxCalls     *int                    `yaml:"max_calls"`
	NoBlindRetry bool                    `yaml:"no_blind_retry"`
	Rules        input.List[rule.Rule]
}

// Result holds the rules for the agent's structured answer.
type Result struct {
	SchemaFile string               `yaml:"schema"`
	Schema     *gojsonschema.Schema `yaml:"-"`
	Equals     map[string]any
	Present    input.List[string]
}
