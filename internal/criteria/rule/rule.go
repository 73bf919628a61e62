// Package rule compiles and evaluates the expressions in trace.rules.
package rule

import (
	"cmp"
	"errors"
	"math"
	"sort"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/vm"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Limits on an expression's cost.
const (
	maxNodes = 1000
	maxSteps = 2e8 // calls, to the power of the loops nested in one another
)

// ErrTooCostly is returned for a rule whose loops would run past the limit.
var ErrTooCostly = errors.New("its nested loops over this many calls would take more than 200 million steps")

// Rule is a condition on a run, and when it applies.
type Rule struct {
	Name         string
	when, assert expression
}

type expression struct {
	source  string
	program *vm.Program
	shape
}

// UnmarshalYAML reads and compiles a rule.
func (r *Rule) UnmarshalYAML(node *yaml.Node) (err error) {
	var written struct {
		Name         string
		When, Assert yaml.Node
	}
	if err := node.Decode(&written); err != nil {
		return err
	}
	r.Name = cmp.Or(written.Name, written.Assert.Value)
	if r.when, err = compile(&written.When); err != nil {
		return err
	}
	r.assert, err = compile(&written.Assert)
	return err
}

func compile(node *yaml.Node) (expression, error) {
	if node.IsZero() {
		return expression{}, nil
	}
	// Without the optimizer the tree keeps the shape that was written.
	program, err := expr.Compile(node.Value, expr.Env(Scope{}), expr.AsBool(), expr.MaxNodes(maxNodes), expr.Optimize(false), expr.DisableBuiltin("now"))
	if err != nil {
		message := err.Error()
		if located, ok := errors.AsType[*file.Error](err); ok {
			message = located.Message
		}
		if _, field, ok := strings.Cut(message, "has no field "); ok {
			return expression{}, input.Invalid(node, "a call has no field %q; the nearest is %q", field, input.Nearest(field, callFields()))
		}
		return expression{}, input.Invalid(node, "%s; an expression may use calls, result, reply and stop, and must be true or false", message)
	}
	return expression{node.Value, program, shapeOf(program.Node())}, nil
}

// Source returns the assertion as it was written.
func (r Rule) Source() string { return r.assert.source }

// ReadsCalls reports whether a call that the log lacks could break the rule.
func (r Rule) ReadsCalls() bool { return r.when.readsCalls || r.assert.readsCalls }

// ReadsPayloads reports whether the rule looks inside calls' arguments or results.
func (r Rule) ReadsPayloads() bool { return r.Misses(run.Call{ArgsCut: true, ResultCut: true}) }

// Misses reports whether the rule looks inside a part of the call that was too long to keep.
func (r Rule) Misses(call run.Call) bool {
	return call.ArgsCut && (r.when.readsArgs || r.assert.readsArgs) || call.ResultCut && (r.when.readsResults || r.assert.readsResults)
}

// StaysBroken reports whether no further call could mend the rule once it is broken.
func (r Rule) StaysBroken() bool {
	return (!r.assert.readsCalls || r.assert.loop == "all" || r.assert.loop == "none") && r.assert.depth <= 1 &&
		(!r.when.readsCalls || r.when.loop == "any" && r.when.depth <= 1)
}

// Evaluate reports whether the rule applies and, if so, whether it holds.
func (r Rule) Evaluate(scope Scope) (applies, holds bool, err error) {
	if applies, err = r.when.evaluate(scope); err != nil || !applies {
		return false, false, err
	}
	holds, err = r.assert.evaluate(scope)
	return true, holds, err
}

// Culprit returns the index of the call with which a broken rule became broken, or -1 if it was so from the start.
func (r Rule) Culprit(scope Scope) int {
	calls := scope.Calls
	return sort.Search(len(calls), func(n int) bool {
		scope.Calls = calls[:n]
		applies, holds, err := r.Evaluate(scope)
		return applies && !holds && err == nil
	}) - 1
}

func (e expression) evaluate(scope Scope) (bool, error) {
	if e.program == nil {
		return true, nil
	}
	if math.Pow(float64(max(len(scope.Calls), 10)), float64(e.depth)) > maxSteps {
		return false, ErrTooCostly
	}
	value, err := expr.Run(e.program, scope)
	if located, ok := errors.AsType[*file.Error](err); ok {
		err = errors.New(located.Message)
	}
	return value == true, err
}

// shape is what can be told of an expression without running it.
type shape struct {
	loop                                string // the outermost function, such as "all"
	depth                               int    // of nested loops
	readsCalls, readsArgs, readsResults bool
}

type visitor func(ast.Node)

func (v visitor) Visit(node *ast.Node) { v(*node) }

func shapeOf(root ast.Node) shape {
	var s shape
	if builtin, ok := root.(*ast.BuiltinNode); ok {
		s.loop = builtin.Name
	}
	ast.Walk(&root, visitor(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.IdentifierNode:
			s.readsCalls = s.readsCalls || node.Value == "calls"
		case *ast.StringNode:
			s.readsArgs, s.readsResults = s.readsArgs || node.Value == "args", s.readsResults || node.Value == "result"
		}
	}))
	depths := map[ast.Node]int{}
	ast.Walk(&root, visitor(func(node ast.Node) { // inner loops are visited first
		if loop, ok := node.(*ast.PredicateNode); ok {
			ast.Walk(&loop.Node, visitor(func(inner ast.Node) { depths[loop] = max(depths[loop], depths[inner]) }))
			depths[loop]++
			s.depth = max(s.depth, depths[loop])
		}
	}))
	return s
}
