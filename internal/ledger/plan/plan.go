// Package plan follows work items from submission through review to acceptance, and judges their goal.
// schemas/plan.schema.json defines the file. Every state is worked out from the ledger's events; none is stored.
package plan

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/verify"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Plan is a plan file. Its name and its ids are in lower case.
type Plan struct {
	Name string `yaml:"plan"`
	Goal Goal
	// Items are in the file's order, except that each comes after those that it needs.
	Items []*Item
	// Digest covers the plan and its items' criteria.
	Digest string `yaml:"-"`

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
	ID, Title, Reviewer string
	CriteriaFile        string `yaml:"criteria"`
	Needs, Covers       input.List[string]
	CriteriaDigest      string `yaml:"-"`
	// varsDigest and draftDigest cover what the criteria stand on. Each is empty if there is none to be seen.
	varsDigest, draftDigest string
}

// Is reports whether a file is meant as a plan rather than as criteria.
func Is(path string) bool {
	text, err := input.ReadText(path, criteria.MaxSize)
	if err != nil {
		return false
	}
	root, err := input.ParseTree(path, text)
	for i := 0; err == nil && root.Kind == yaml.MappingNode && i < len(root.Content); i += 2 {
		if slices.Contains([]string{"plan", "goal", "items"}, fold(root.Content[i].Value)) {
			return true
		}
	}
	return false
}

// Load reads a plan, and each item's criteria with the variables in options. It needs no ledger and no credentials.
func Load(path string, v *verify.Verifier, options verify.Options) (*Plan, error) {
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
	if err := (linker{p, path, root}).link(); err != nil {
		return nil, err
	}
	for _, item := range p.Items {
		options.Criteria = input.Beside(path, item.CriteriaFile)
		c, err := v.LoadCriteria(options)
		if err != nil {
			return nil, fmt.Errorf("%s: the item %q: %w", path, item.ID, err)
		}
		item.CriteriaDigest = c.Digest
		if len(c.Given) > 0 {
			item.varsDigest = fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendf(nil, "%q", c.Given)))
		}
		for _, entry := range c.Documents {
			if draft, err := markup.ParseFile(entry.DraftFile); err == nil { // a draft need not exist yet
				item.draftDigest += v.Digest(draft)
			}
		}
	}
	canonical, err := json.Marshal(p)
	p.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(canonical))
	for _, item := range p.Items {
		item.CriteriaFile = input.Beside(path, item.CriteriaFile)
	}
	return p, err
}

// Item returns the item with that id.
func (p *Plan) Item(id string) (*Item, error) {
	if item := p.byID[fold(id)]; item != nil {
		return item, nil
	}
	return nil, fmt.Errorf("the plan has no item %q; the nearest is %q", id, input.Nearest(id, slices.Collect(maps.Keys(p.byID))))
}

func fold(id string) string { return strings.ToLower(strings.TrimSpace(id)) }

// linker checks what a schema cannot: that names are unique, lead somewhere, and do not lead back.
type linker struct {
	*Plan
	path string
	root *yaml.Node
}

func (l linker) fault(cause, remedy string, at ...string) error {
	return &input.Error{File: l.path, Line: input.Line(l.root, at...), Cause: cause, Remedy: remedy}
}

func (l linker) link() error {
	l.Name = fold(l.Name)
	var goals []string
	for i, criterion := range l.Goal.Criteria {
		id := fold(criterion.ID)
		if slices.Contains(goals, id) {
			return l.fault(fmt.Sprintf("two criteria of the goal are called %q", id), "rename one", "goal", "criteria", strconv.Itoa(i))
		}
		goals, l.Goal.Criteria[i].ID = append(goals, id), id
	}
	var items []string
	for i, item := range l.Items {
		if item.ID = fold(item.ID); l.byID[item.ID] != nil {
			return l.fault(fmt.Sprintf("two items are called %q", item.ID), "rename one", "items", strconv.Itoa(i))
		}
		items, l.byID[item.ID] = append(items, item.ID), item
	}
	for i, item := range l.Items {
		for _, list := range []struct {
			key, kind  string
			ids, known []string
		}{{"needs", "an item", item.Needs, items}, {"covers", "a criterion of the goal", item.Covers, goals}} {
			for n, id := range list.ids {
				if list.ids[n] = fold(id); !slices.Contains(list.known, fold(id)) {
					return l.fault(fmt.Sprintf("%q %s %q, which is not %s", item.ID, list.key, id, list.kind),
						fmt.Sprintf("the nearest is %q", input.Nearest(id, list.known)), "items", strconv.Itoa(i), list.key, strconv.Itoa(n))
				}
			}
		}
	}
	return l.sort()
}

// sort puts each item after those that it needs.
func (l linker) sort() error {
	var sorted []*Item
	placed := map[string]bool{}
	var place func(item *Item, trail []string) error
	place = func(item *Item, trail []string) error {
		if placed[item.ID] {
			return nil
		}
		if at := slices.Index(trail, item.ID); at >= 0 {
			return l.fault("the items form a cycle: "+strings.Join(append(trail[at:], item.ID), " needs "), "remove one of these needs",
				"items", strconv.Itoa(slices.Index(l.Items, item)), "needs")
		}
		for _, need := range item.Needs {
			if err := place(l.byID[need], append(trail, item.ID)); err != nil {
				return err
			}
		}
		sorted, placed[item.ID] = append(sorted, item), true
		return nil
	}
	for _, item := range l.Items {
		if err := place(item, nil); err != nil {
			return err
		}
	}
	l.Items = sorted
	return nil
}
