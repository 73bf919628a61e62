package rule

import (
	"errors"
	"math"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Limits on an expression's cost.
const (
	maxNodes = 1000
	// maxSteps limits the number of calls, raised to the depth of the nested loops.
	maxSteps = 2e8
	// minLoopLength is what a loop is taken to cost in a short run, since it may go over another list than the calls.
	minLoopLength = 10
)

// ErrTooCostly is returned for a rule whose loops would run past the limit.
var ErrTooCostly = phrase.Errorf("its nested loops would take more than 200 million steps")

// expression is one compiled condition. One that was left out has no program, and is true.
type expression struct {
	source  string
	program *vm.Program

	reads     reads
	loopDepth int
	// staysTrue and staysFalse say that adding calls to the run cannot change that answer.
	staysTrue, staysFalse bool
}

func compile(node *yaml.Node) (expression, error) {
	if node.IsZero() {
		return expression{staysTrue: true}, nil
	}
	program, err := expr.Compile(node.Value, append(textOptions(), safeOptions(Scope{})...)...)
	if err != nil {
		return expression{}, compileError(node, err)
	}
	// The program's own tree has been rewritten by textOptions, so the analysis gets a fresh one.
	parsed, err := parser.Parse(node.Value)
	if err != nil {
		return expression{}, compileError(node, err)
	}
	written := newTree(parsed.Node)
	return expression{
		source:     node.Value,
		program:    program,
		reads:      written.reads(),
		loopDepth:  written.loopDepth(),
		staysTrue:  written.keepsAnswer("any"),
		staysFalse: written.keepsAnswer("all", "none"),
	}, nil
}

// safeOptions makes an expression a condition over the fields of scope, whose cost and answer can be foreseen.
func safeOptions[S Scope | rowScope](scope S) []expr.Option {
	return []expr.Option{
		expr.Env(scope),
		expr.AsBool(),
		expr.MaxNodes(maxNodes),
		expr.DisableBuiltin("now"), // the same run must get the same verdict tomorrow
		expr.Optimize(false),       // an expression costs what loopDepth says, and fails where it was written
	}
}

func compileError(node *yaml.Node, err error) error {
	message := withoutSource(err)
	if field, ok := strings.CutPrefix(message, "type rule.Call has no field "); ok {
		return input.Invalid(node, phrase.Of("a call has no field %q; the nearest is %q", field, input.Nearest(field, callFields())))
	}
	return input.Invalid(node, phrase.Of("%s; an expression may use calls, result, reply and stop, and must be true or false", message))
}

// withoutSource returns the library's message without the lines of source that it draws under it.
func withoutSource(err error) string {
	if located, ok := errors.AsType[*file.Error](err); ok {
		return located.Message
	}
	return err.Error()
}

func (e expression) evaluate(scope Scope) (bool, error) {
	if e.program == nil {
		return true, nil
	}
	loopLength := max(len(scope.Calls), minLoopLength)
	if math.Pow(float64(loopLength), float64(e.loopDepth)) > maxSteps {
		return false, ErrTooCostly
	}
	return evaluate(e.program, scope)
}

func evaluate[S Scope | rowScope](program *vm.Program, scope S) (bool, error) {
	value, err := expr.Run(program, scope)
	if err != nil {
		return false, phrase.Errorf("%s", withoutSource(err))
	}
	return value == true, nil
}
