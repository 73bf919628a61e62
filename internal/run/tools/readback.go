package tools

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// ReadBack says where the result of a change can be read, and what must be found there.
type ReadBack struct {
	// In is a template of the address, as in [Addresses].
	In string `yaml:"in"`
	// At says where the rows are in the answer.
	At string `yaml:"at"`
	// Where picks the rows that the call is about. Without it, all at the address are meant.
	Where  map[string]Term `yaml:"where"`
	Equals map[string]Term `yaml:"equals"`
	// Gone says that the call deletes those rows.
	Gone bool `yaml:"gone"`
}

// Term is a path into a call, or else a literal. YAML's null gives neither, and means null.
type Term struct {
	Path string
	// Literal is JSON.
	Literal string
}

// UnmarshalYAML reads a text that starts with "args." or "result." as a path, and anything else as a literal.
func (t *Term) UnmarshalYAML(node *yaml.Node) error {
	if hasAnyPrefix(node.Value, []string{"args.", "result."}) {
		t.Path = node.Value
	} else {
		t.Literal = literalOf(node)
	}
	return nil
}

func (b *ReadBack) validate() error {
	const example = `such as "shop:/orders/{{args.order_id}}"`
	if strings.TrimSpace(b.In) == "" {
		return errors.New("has a read_back without in; give the address to read, " + example)
	}
	if !strings.Contains(b.In, ":") && !strings.HasPrefix(b.In, "{{") {
		return fmt.Errorf("has a read_back in %q, which names no source; write an address %s", b.In, example)
	}
	if err := (Addresses{b.In}).validate(); err != nil {
		return fmt.Errorf("has a read_back with a bad in: %w", err)
	}
	if b.Gone && len(b.Equals) > 0 {
		return errors.New("has a read_back with both gone and equals; use where to say which rows must be gone")
	}
	return cmp.Or(validateTerms("where", b.Where), validateTerms("equals", b.Equals))
}

// validateTerms refuses a path that is written as a variable of the address is. It would be compared as text, and never match.
func validateTerms(key string, terms map[string]Term) error {
	for _, field := range slices.Sorted(maps.Keys(terms)) {
		// Without quotes, YAML reads {{args.x}} as an object whose key is an object, and [literalOf] gives that key no name.
		if containsAny(strings.ReplaceAll(terms[field].Literal, " ", ""), []string{"{{args.", "{{result.", `{"":`}) {
			return fmt.Errorf("has a read_back with braces in %s.%s; write the path bare, such as args.address", key, field)
		}
	}
	return nil
}

// readBack returns what the call must have left at the address, as a change to one row.
func (m match) readBack() *run.RecordChange {
	b := m.entry.ReadBack
	where, row := m.rowOf(b.Where), m.rowOf(b.Equals)
	row.Where = where.Values
	change := &run.RecordChange{In: m.fillAddress(Addresses{b.In}, ""), At: b.At, Operation: run.UpdateRows, Rows: []run.SentRow{row}}
	if b.Gone {
		change.Operation = run.DeleteRows
	}
	if m.lacksAny(b.Where) || len(where.Untold) > 0 || m.doubtful {
		change.In = "" // there is no telling which rows are meant
	}
	change.Lossy = m.lacksValues(b.Equals) || m.hasMisspeltPath(b)
	return change
}

// lacksAny reports whether one of the terms is a path that leads to nothing.
func (m match) lacksAny(terms map[string]Term) bool {
	return slices.ContainsFunc(pathsIn(terms), func(path string) bool { return !m.get(path).Exists() })
}

// lacksValues reports whether the log hides a value that the terms name, or has none of them.
// A row that was there all along could then pass for the call's result. Some may be absent, since arguments may be optional.
func (m match) lacksValues(terms map[string]Term) bool {
	paths := pathsIn(terms)
	isHidden := func(path string) bool { return !isWhole(m.get(path).String()) }
	hasNone := len(paths) > 0 && !m.firstOrNull(paths).Exists()
	return hasNone || slices.ContainsFunc(paths, isHidden)
}

// hasMisspeltPath reports whether equals names an argument that the call lacks, while the call has an unnamed one much like it.
// That field would be left out as an optional one is, and the others alone would confirm the call.
func (m match) hasMisspeltPath(b *ReadBack) bool {
	named := slices.Concat(pathsIn(b.Equals), pathsIn(b.Where))
	for _, variable := range addressVariable().FindAllStringSubmatch(b.In, -1) {
		named = append(named, pathsOf(variable[1])...)
	}
	for field, term := range b.Equals {
		if !strings.HasPrefix(term.Path, "args.") || m.get(term.Path).Exists() {
			continue
		}
		dot := strings.LastIndexByte(term.Path, '.')
		holder, lacked := term.Path[:dot], term.Path[dot+1:]
		for key := range m.get(holder).Map() {
			isLikeIt := areAlike(key, lacked) || key == field
			if isLikeIt && !slices.Contains(named, holder+"."+key) {
				return true
			}
		}
	}
	return false
}

// areAlike allows for other letter case, and for a slip in every three letters, up to two.
func areAlike(a, b string) bool {
	const mostSlips, lettersPerSlip = 2, 3
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b)) <= min(len(b)/lettersPerSlip, mostSlips)
}

func pathsIn(terms map[string]Term) Paths {
	var paths Paths
	for _, term := range terms {
		if term.Path != "" {
			paths = append(paths, term.Path)
		}
	}
	return paths
}

// rowOf returns the values of some terms. An argument that the call lacks is left out, and a missing part of the result is untold.
func (m match) rowOf(terms map[string]Term) run.SentRow {
	var row run.SentRow
	for _, field := range slices.Sorted(maps.Keys(terms)) {
		term := terms[field]
		value := gjson.Parse(cmp.Or(term.Literal, "null"))
		if term.Path != "" {
			value = m.get(term.Path)
		}
		wasNotGiven := !value.Exists() && strings.HasPrefix(term.Path, "args.")
		if !wasNotGiven {
			addNested(&row, field, value, 0)
		}
	}
	return row
}

// addNested gives a row a value. The members of an object are fields of their own, named with dots.
func addNested(row *run.SentRow, field string, value gjson.Result, depth int) {
	const deepest = 16
	switch {
	case !value.Exists(), depth > deepest:
		untold.addTo(row, field)
	case value.IsObject():
		for key, member := range value.ForEach {
			addNested(row, field+"."+key.Str, member, depth+1)
		}
	case value.IsArray() && value.Get("0").IsObject():
		untold.addTo(row, field) // which values belong to one object is not compared
		members := membersOf(value)
		for _, key := range slices.Sorted(maps.Keys(members)) {
			addNested(row, field+"."+key, gjson.Parse("["+strings.Join(members[key], ",")+"]"), depth+1)
		}
	default:
		valueReader{}.read(value).addTo(row, field)
	}
}

// membersOf returns the JSON of what the objects of a list hold under each key. The items of a list there count one by one.
func membersOf(list gjson.Result) map[string][]string {
	members := map[string][]string{}
	for _, object := range list.Array() {
		for key, member := range object.Map() {
			for _, item := range member.Array() {
				members[key] = append(members[key], item.Raw)
			}
		}
	}
	return members
}
