package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// reads says which parts of a run an expression may look at.
type reads struct {
	calls, args, results bool
}

// kind says whether a part of an expression stands for calls.
type kind int

const (
	otherValue kind = iota
	oneCall
	callList
)

// Functions that take a list, and look into its items only through the loop body that they are given.
var (
	giveList  = []string{"filter", "sortBy", "take", "reverse"}
	giveItem  = []string{"find", "findLast", "first", "last"}
	giveOther = []string{"all", "any", "none", "one", "count", "sum", "map", "len", "findIndex", "findLastIndex"}

	listFunctions = slices.Concat(giveList, giveItem, giveOther)
)

// reads follows the calls through the expression. A call or a list of calls that is used
// in any way that is not known to be harmless counts as read in full.
func (t tree) reads() reads {
	everything := reads{calls: true, args: true, results: true}
	var found reads
	usesEnvironment := false
	// unexplained holds the nodes that stand for calls, until the node around them turns out to be harmless.
	unexplained := map[ast.Node]bool{}
	walk(t.root, func(node ast.Node) {
		if t.kindOf(node) != otherValue {
			found.calls = true
			unexplained[node] = true
		}
		for _, operand := range t.harmlessOperands(node) {
			delete(unexplained, operand)
		}
		found.args = found.args || t.isCallField(node, "args")
		found.results = found.results || t.isCallField(node, "result")
		usesEnvironment = usesEnvironment || isName(node, "$env")
	})
	if usesEnvironment || len(unexplained) > 0 {
		return everything
	}
	return found
}

func (t tree) isCallField(node ast.Node, name string) bool {
	member, ok := node.(*ast.MemberNode)
	return ok && fieldName(member) == name && t.kindOf(member.Node) == oneCall
}

// harmlessOperands returns the operands that the node only counts, passes on, or takes a named field of.
// Whatever a node passes on, [tree.kindOf] must follow.
func (t tree) harmlessOperands(node ast.Node) []ast.Node {
	switch node := node.(type) {
	case *ast.MemberNode:
		if t.kindOf(node.Node) == callList || slices.Contains(callFields(), fieldName(node)) {
			return []ast.Node{node.Node}
		}
	case *ast.SliceNode:
		return []ast.Node{node.Node}
	case *ast.ChainNode:
		return []ast.Node{node.Node}
	case *ast.VariableDeclaratorNode:
		return []ast.Node{node.Value}
	case *ast.BinaryNode:
		if comparesWithNil(node) {
			return []ast.Node{node.Left, node.Right}
		}
	case *ast.BuiltinNode:
		if list, ok := firstArgument(node, listFunctions...); ok {
			return []ast.Node{list}
		}
	}
	return nil
}

func comparesWithNil(node *ast.BinaryNode) bool {
	_, leftIsNil := node.Left.(*ast.NilNode)
	_, rightIsNil := node.Right.(*ast.NilNode)
	compares := node.Operator == "==" || node.Operator == "!="
	return compares && (leftIsNil || rightIsNil)
}

// kindOf tells what a node stands for. It follows calls through harmless uses only,
// since after any other use the expression counts as reading everything anyway.
func (t tree) kindOf(node ast.Node) kind {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		if node.Value == "calls" {
			return callList
		}
		return t.kindOf(t.origin[node])
	case *ast.PointerNode:
		return t.kindOfItem(t.origin[node])
	case *ast.MemberNode:
		return t.kindOfItem(node.Node)
	case *ast.SliceNode:
		return t.kindOf(node.Node)
	case *ast.ChainNode:
		return t.kindOf(node.Node)
	}
	if list, ok := firstArgument(node, giveList...); ok {
		return t.kindOf(list)
	}
	if list, ok := firstArgument(node, giveItem...); ok {
		return t.kindOfItem(list)
	}
	return otherValue
}

func (t tree) kindOfItem(list ast.Node) kind {
	if t.kindOf(list) == callList {
		return oneCall
	}
	return otherValue
}
