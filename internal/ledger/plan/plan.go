// Package plan follows work items from submission through review to acceptance, and judges their goal.
// schemas/plan.schema.json defines the file. Every state is worked out from the ledger's events; none is stored.
package plan

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Plan is a plan file, with what its items' criteria files said when it was loaded.
// Its name and its ids are in lower case.
//
// Its digest is that of its JSON, and ledgers store it. So renaming, moving or adding an exported
// field, here or in the types below, makes every stored plan look revised.
type Plan struct {
	// Name is what the ledger keeps its history under.
	Name string `yaml:"plan"`
	Goal Goal
	// Items are in the file's order, except that each comes after those that it needs.
	Items []*Item
	// Digest covers the plan and its items' criteria.
	Digest string `yaml:"-"`

	// source is the file's text.
	source string
	byID   map[string]*Item
}

// Goal is what the plan is for.
type Goal struct {
	Objective string
	Criteria  []Criterion
}

// Criterion is one thing that must be true for the goal to be reached.
type Criterion struct{ ID, Text string }

// Item is a piece of work.
type Item struct {
	ID, Title string
	// Reviewer is who must accept it. Without one, passing its criteria is enough.
	Reviewer Reviewer
	// CriteriaFile is empty for a sign-off, which only a review can accept.
	CriteriaFile string `yaml:"criteria"`
	// Needs lists the items that must be accepted first.
	Needs input.List[string]
	// Covers lists the goal's criteria that its acceptance satisfies.
	Covers         input.List[string]
	CriteriaDigest string `yaml:"-"`

	// varsDigest covers the variables that its criteria were given from outside. It is empty if there are none.
	varsDigest string
	// draftDigests identifies the draft of each document in its criteria, and then the expected rows of each entry of records.
	// One that has no such file now has an empty digest.
	draftDigests []string
}

func (item *Item) isSignOff() bool { return item.CriteriaFile == "" }

// Is reports whether a file is meant as a plan rather than as criteria.
func Is(path string) bool { return input.HasKey(path, criteria.MaxSize, "plan", "goal", "items") }

// Load reads a plan, and each item's criteria with the variables in options. It needs no ledger and no credentials.
func Load(path string, v *verify.Verifier, options verify.Options) (*Plan, error) {
	p, err := parse(path)
	if err != nil {
		return nil, err
	}
	for _, item := range p.Items {
		if item.isSignOff() {
			continue
		}
		options.Criteria = input.Beside(path, item.CriteriaFile)
		if err := item.loadCriteria(v, options); err != nil {
			return nil, fmt.Errorf("%s: the item %q: %w", path, item.ID, err)
		}
	}
	// The digest takes the paths as the file writes them, so that it is the same from any working folder.
	canonical, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	p.Digest = digestOf(canonical)
	for _, item := range p.Items {
		item.CriteriaFile = input.Beside(path, item.CriteriaFile)
	}
	return p, nil
}

func parse(path string) (*Plan, error) {
	text, err := input.ReadText(path, criteria.MaxSize)
	if err != nil {
		return nil, err
	}
	root, err := input.Parse(path, text, "plan")
	if err != nil {
		return nil, err
	}
	p := &Plan{source: text, byID: map[string]*Item{}}
	if err := input.Decode(path, root, p); err != nil {
		return nil, err
	}
	return p, linker{Plan: p, path: path, root: root}.link()
}

// loadCriteria notes what the item's criteria rest on, so that a later change shows.
func (item *Item) loadCriteria(v *verify.Verifier, options verify.Options) error {
	c, err := v.LoadCriteria(options)
	if err != nil {
		return err
	}
	item.CriteriaDigest = c.Digest
	if len(c.Given) > 0 {
		item.varsDigest = digestOf(fmt.Appendf(nil, "%q", c.Given))
	}
	item.draftDigests = make([]string, len(c.Documents))
	for i, entry := range c.Documents {
		if draft, err := markup.ParseFile(entry.DraftFile); err == nil { // a draft need not exist yet
			item.draftDigests[i] = v.Digest(draft)
		}
	}
	for _, entry := range c.Records {
		item.draftDigests = append(item.draftDigests, digestOfFile(entry.RowsFile))
	}
	return nil
}

// digestOfFile is empty for a file that cannot be read.
func digestOfFile(path string) string {
	text, err := input.ReadText(path, records.MaxBytes)
	if err != nil {
		return ""
	}
	return digestOf([]byte(text))
}

func digestOf(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

// Item returns the item with that id.
func (p *Plan) Item(id string) (*Item, error) {
	if item := p.byID[fold(id)]; item != nil {
		return item, nil
	}
	return nil, fmt.Errorf("the plan has no item %q; the nearest is %q", id, input.Nearest(id, p.itemIDs()))
}

func (p *Plan) itemIDs() []string {
	ids := make([]string, len(p.Items))
	for i, item := range p.Items {
		ids[i] = item.ID
	}
	return ids
}

// leadingTo lists all that an item needs, directly or not, and last the item itself.
func (p *Plan) leadingTo(last *Item) []*Item {
	needed := map[string]bool{last.ID: true}
	for _, item := range slices.Backward(p.Items) {
		if !needed[item.ID] {
			continue
		}
		for _, need := range item.Needs {
			needed[need] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Items), func(item *Item) bool { return !needed[item.ID] })
}

// fold returns an id as it is compared.
func fold(id string) string { return strings.ToLower(strings.TrimSpace(id)) }
