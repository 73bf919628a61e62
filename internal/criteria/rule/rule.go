// Package rule compiles and evaluates the expressions in trace.rules, and those over rows.
package rule

import (
	"cmp"
	"sort"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Rule is a condition that a run must meet, with a second condition that says when it applies.
//
// Both are compiled when the criteria are read, so a misspelt field is reported before any run is judged.
// A rule holds no state, and may be evaluated on many runs at once.
//
// A log may lack calls, or parts of them. [Rule.ReadsCalls], [Rule.Misses] and [Rule.StaysBroken]
// tell the caller how far an answer can be trusted then. In doubt, each of them says that it cannot.
type Rule struct {
	// Name is the name that the user gave the rule, or else its assertion.
	Name string

	when, assert expression
}

// UnmarshalYAML reads and compiles a rule.
func (r *Rule) UnmarshalYAML(node *yaml.Node) error {
	var written struct {
		Name         string
		When, Assert yaml.Node
	}
	if err := node.Decode(&written); err != nil {
		return err
	}
	when, err := compile(&written.When)
	if err != nil {
		return err
	}
	assert, err := compile(&written.Assert)
	if err != nil {
		return err
	}
	*r = Rule{Name: cmp.Or(written.Name, assert.source), when: when, assert: assert}
	return nil
}

// Source returns the assertion as it was written.
func (r Rule) Source() string { return r.assert.source }

// ReadsCalls reports whether a call that the log lacks could break the rule.
func (r Rule) ReadsCalls() bool { return r.when.reads.calls || r.assert.reads.calls }

// ReadsPayloads reports whether the rule may look inside calls' arguments or results.
func (r Rule) ReadsPayloads() bool { return r.readsArgs() || r.readsResults() }

func (r Rule) readsArgs() bool    { return r.when.reads.args || r.assert.reads.args }
func (r Rule) readsResults() bool { return r.when.reads.results || r.assert.reads.results }

// Misses reports whether the rule may look inside a part of the call that was too long to keep.
func (r Rule) Misses(call run.Call) bool {
	missesArgs := call.ArgsCut && r.readsArgs()
	missesResult := call.ResultCut && r.readsResults()
	return missesArgs || missesResult
}

// StaysBroken reports whether no further call, at any place in the log, could mend the rule once it is broken.
func (r Rule) StaysBroken() bool { return r.when.staysTrue && r.assert.staysFalse }

// Evaluate reports whether the rule applies and, if so, whether it holds.
func (r Rule) Evaluate(scope Scope) (applies, holds bool, err error) {
	applies, err = r.when.evaluate(scope)
	if err != nil || !applies {
		return false, false, err
	}
	holds, err = r.assert.evaluate(scope)
	return true, holds, err
}

// Culprit returns the index of a call with which a broken rule became broken, or -1 if it is broken without any.
// If the rule was broken, mended and broken again, either call may be returned.
func (r Rule) Culprit(scope Scope) int {
	calls := scope.Calls
	brokenAfter := func(count int) bool {
		scope.Calls = calls[:count]
		applies, holds, err := r.Evaluate(scope)
		return err == nil && applies && !holds
	}
	return sort.Search(len(calls), brokenAfter) - 1
}
