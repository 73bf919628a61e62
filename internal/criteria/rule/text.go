package rule

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
)

// A tool that answers with an object when it works often answers with plain text when it fails.
// One rule meets both kinds of result, so this file lets each be asked what is meant for the other.

// The functions that textRewriter puts into an expression. With a space in their names, no user can write them.
const (
	withFieldsFunction = "with fields"
	optionalFunction   = "with optional fields"
	orNilFunction      = "or nil"
	asTextFunction     = "as text"
)

var textOperators = []string{"contains", "startsWith", "endsWith", "matches"}

func textOptions() []expr.Option {
	return []expr.Option{
		expr.Patch(textRewriter{}),
		expr.Function(withFieldsFunction, withFields),
		expr.Function(optionalFunction, withOptionalFields),
		expr.Function(orNilFunction, orNil),
		expr.Function(asTextFunction, asText),
		expr.Function("toJSON", toJSON, new(func(any) string)),
	}
}

// textRewriter rewrites the places where an expression meets a value whose type only the log can tell.
type textRewriter struct{}

func (textRewriter) Visit(place *ast.Node) {
	switch node := (*place).(type) {
	case *ast.MemberNode: // a.b.c becomes orNil(withFields(withFields(a).b).c)
		fieldOfLog := isFromLog(node.Node) && !node.Method
		// The library refuses a computed name, and get, on a struct. Behind withFields it no longer knows that a call is one.
		computedField := isCall(node.Node) && fieldName(node) == ""
		if fieldOfLog || computedField {
			node.Node = callOf(fieldsFunctionFor(node), withoutOrNil(node.Node))
			ast.Patch(place, callOf(orNilFunction, node))
		}
	case *ast.BuiltinNode: // get(a, "b") is another way to write a.b
		holder, isGet := firstArgument(node, "get")
		if isGet && (isFromLog(holder) || isCall(holder)) {
			node.Arguments[0] = callOf(withFieldsFunction, holder)
		}
	case *ast.BinaryNode:
		if slices.Contains(textOperators, node.Operator) && isPayload(node.Left) {
			node.Left = callOf(asTextFunction, node.Left)
		}
	}
}

func fieldsFunctionFor(member *ast.MemberNode) string {
	if member.Optional && fieldName(member) != "" {
		return optionalFunction
	}
	return withFieldsFunction
}

// isFromLog reports whether the node's type is not known until the expression runs.
func isFromLog(node ast.Node) bool {
	return node.Type() == reflect.TypeFor[any]() && !isName(node, "$env")
}

func isCall(node ast.Node) bool { return node.Type() == reflect.TypeFor[Call]() }

// isPayload reports whether the node is the whole of a call's arguments or of its result.
func isPayload(node ast.Node) bool {
	if chain, ok := node.(*ast.ChainNode); ok {
		return isPayload(chain.Node)
	}
	member, ok := node.(*ast.MemberNode)
	if !ok || !isCall(member.Node) {
		return false
	}
	return fieldName(member) == "args" || fieldName(member) == "result"
}

func callOf(function string, argument ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: function}, Arguments: []ast.Node{argument}}
}

// withoutOrNil undoes the last step of a rewritten a.b, for a path that turns out to go on.
func withoutOrNil(node ast.Node) ast.Node {
	if call, ok := node.(*ast.CallNode); ok && isName(call.Callee, orNilFunction) {
		return call.Arguments[0]
	}
	return node
}

// noFields stands in for a value that has no fields. Any field of it is noFields again, so a whole path leads to nothing.
type noFields map[any]noFields

// withFields lets text, a number or a truth value be asked for a field.
// It leaves nil and lists alone: there the question is more likely a mistake in the rule, which should be reported.
func withFields(arguments ...any) (any, error) {
	switch arguments[0].(type) {
	case string, int, float64, bool:
		return noFields(nil), nil
	}
	return arguments[0], nil
}

// withOptionalFields serves a?.b. That says that the field may be absent, so a list may be asked for it too.
func withOptionalFields(arguments ...any) (any, error) {
	if _, isList := arguments[0].([]any); isList {
		return noFields(nil), nil
	}
	return withFields(arguments...)
}

func orNil(arguments ...any) (any, error) {
	if _, ok := arguments[0].(noFields); ok {
		return nil, nil
	}
	return arguments[0], nil
}

// asText leaves text and nil as they are, and gives any other value as JSON.
func asText(arguments ...any) (any, error) {
	switch arguments[0].(type) {
	case string, nil:
		return arguments[0], nil
	}
	return toJSON(arguments[0])
}

// toJSON replaces the library's function, which writes <, > and & as escapes, so that a search for them finds nothing.
// That one also gives up after a megabyte in all, which is less than many logs hold.
func toJSON(arguments ...any) (any, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(arguments[0]); err != nil {
		return nil, err
	}
	return strings.TrimSuffix(text.String(), "\n"), nil
}
