// Package criteria reads what must be true before a delivery counts as done.
// schemas/criteria.schema.json defines the file; this package adds what a schema cannot say.
package criteria

import (
	"cmp"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// DefaultSettle is how long a write may take to land when the criteria do not say.
const DefaultSettle = 5 * time.Minute

// Criteria is a criteria file with its variables resolved. Paths in it are usable as they stand.
type Criteria struct {
	Task      string
	Documents input.List[Document] `yaml:"document"`
	Records   input.List[Records]
	Notify    input.List[Notification]
	Trace     *Trace
	Result    *Result
	Settle    input.Duration
	Advisory  input.List[string]

	// Timezone names the zone in which a bare date is a day. It may be empty.
	Timezone string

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

// Zone returns the zone that the criteria name, or nil if they name none.
func (c *Criteria) Zone() *time.Location { return records.Table{Zone: c.Timezone}.Location() }

// ShownZone returns the zone in which people are shown times: that of the criteria, or else the machine's own.
func (c *Criteria) ShownZone() *time.Location { return cmp.Or(c.Zone(), time.Local) }

// Document says what one delivered document must be like. URL, or else Title, says which document that is.
type Document struct {
	// Name is what a receipt calls the document.
	Name          string
	URL           string
	Title         *Matcher
	Under         *Parent
	Owner         string
	UpdatedWithin input.Duration `yaml:"updated_within"`
	DraftFile     string         `yaml:"draft"`
	DraftMode     DraftMode      `yaml:"draft_mode"`
	// Within, if set, is the heading of the one section that the task is about.
	Within    *Matcher
	Keeps     Keeps
	Sections  input.List[Section]
	Content   `yaml:",inline"`
	Citations *Citations
	Readers   input.List[Reader]
	Exposure  *Exposure

	// Draft is the text of DraftFile, once [Criteria.LoadDrafts] has read it.
	Draft *document.Document `yaml:"-"`
}

// DraftMode says how much of a document its draft stands for.
type DraftMode string

// The modes. The zero value leaves it to what the run did.
const (
	Whole DraftMode = "whole"
	// Part asks only that the draft stand once, unbroken, somewhere in the document.
	Part DraftMode = "part"
)

// Keeps says how much of what a document held before the run must still be there.
type Keeps string

// The values. The zero value asks for all that no call of the run asked to change.
const (
	KeepsAll     Keeps = "all"
	KeepsNothing Keeps = "nothing"
)

// CanBeSearched reports whether the document can be looked for by its title under its parent.
func (d *Document) CanBeSearched() bool { return d.Title != nil && d.Under != nil }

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

// Parent is the page or the folder that a document must stand under.
type Parent struct {
	URL string
	Ref evidence.Ref
	// line is where the file names it.
	line int
}

// UnmarshalYAML reads a link. [decode] has it parsed.
func (p *Parent) UnmarshalYAML(node *yaml.Node) error {
	*p = Parent{URL: strings.TrimSpace(node.Value), line: node.Line}
	return nil
}

// Reader is a person or chat that must be able to open the document.
type Reader struct{ evidence.Reader }

var levels = map[string]evidence.Level{"edit": evidence.Edit, "manage": evidence.Manage}

// UnmarshalYAML reads a name, or a name and a level.
func (r *Reader) UnmarshalYAML(node *yaml.Node) error {
	written := struct{ Who, Can string }{Who: node.Value}
	if node.Kind == yaml.MappingNode {
		if err := node.Decode(&written); err != nil {
			return err
		}
	}
	r.Who, r.Can = strings.TrimSpace(written.Who), cmp.Or(levels[written.Can], evidence.View)
	return nil
}

// Exposure is the widest link sharing allowed.
type Exposure struct{ evidence.Reach }

// UnmarshalYAML reads closed, tenant or anyone.
func (e *Exposure) UnmarshalYAML(node *yaml.Node) error {
	e.Reach = map[string]evidence.Reach{"tenant": evidence.Tenant, "anyone": evidence.Anyone}[node.Value]
	return nil
}

// Notification is a message that must have arrived. Where there are documents it must link to one, unless it is asked for by its File.
type Notification struct {
	Chat, Person string
	// Via names the platform. If it is empty, the chat's name tells.
	Via               string
	Contains, Forbids input.List[Matcher]
	// File matches the name of its attachment.
	File     *Matcher
	Mentions input.List[string]
	ReadBy   input.List[string] `yaml:"read_by"`
}

// To returns the chat or the person that the message goes to.
func (n *Notification) To() string { return cmp.Or(n.Chat, n.Person) }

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
