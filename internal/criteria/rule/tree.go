package rule

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// tree is an expression as it was written. It tells what can be known without running it.
type tree struct {
	root ast.Node
	// origin leads from each # to the list that its loop goes over, and from each use of a variable to its value.
	origin map[ast.Node]ast.Node
}

func newTree(root ast.Node) tree {
	t := tree{root: root, origin: map[ast.Node]ast.Node{}}
	walk(root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.BuiltinNode:
			t.bindItems(node)
		case *ast.VariableDeclaratorNode:
			t.bindVariable(node)
		}
	})
	return t
}

// bindItems notes the list behind each # of a loop. Loops inside this one have already taken theirs.
func (t tree) bindItems(loop *ast.BuiltinNode) {
	for _, argument := range loop.Arguments {
		if _, isBody := argument.(*ast.PredicateNode); !isBody {
			continue
		}
		walk(argument, func(node ast.Node) {
			item, ok := node.(*ast.PointerNode)
			if ok && item.Name == "" && t.origin[item] == nil {
				t.origin[item] = loop.Arguments[0]
			}
		})
	}
}

// bindVariable notes the value behind each use of a variable. The language lets no variable hide another.
func (t tree) bindVariable(let *ast.VariableDeclaratorNode) {
	walk(let.Expr, func(node ast.Node) {
		if isName(node, let.Name) {
			t.origin[node] = let.Value
		}
	})
}

// loopDepth returns how many loops stand inside one another.
func (t tree) loopDepth() int {
	deepest := 0
	depths := map[ast.Node]int{}
	walk(t.root, func(node ast.Node) {
		if t.printsCalls(node) {
			depths[node] = 2 // inside a loop, this costs far more for each call than a comparison does
		}
		body, ok := node.(*ast.PredicateNode)
		if !ok {
			return
		}
		inner := 0
		walk(body.Node, func(part ast.Node) { inner = max(inner, depths[part]) })
		depths[body] = inner + 1
		deepest = max(deepest, depths[body])
	})
	return deepest
}

// printsCalls reports whether the node turns a list of calls into text.
func (t tree) printsCalls(node ast.Node) bool {
	list, ok := firstArgument(node, "toJSON", "string")
	return ok && t.kindOf(list) == callList
}

// keepsAnswer reports whether an answer that one call has settled stays the same when calls are added.
// That is so if the expression reads no calls. It is also so if the expression is one of the named loops,
// and judges each call by itself, without regard to its place or to the other calls.
func (t tree) keepsAnswer(loops ...string) bool {
	usesOfCalls, usesPlace := 0, false
	walk(t.root, func(node ast.Node) {
		if isName(node, "calls") || isName(node, "$env") {
			usesOfCalls++
		}
		usesPlace = usesPlace || t.isPlace(node)
	})
	if usesOfCalls == 0 {
		return true
	}
	list, isLoop := firstArgument(t.root, loops...)
	return isLoop && usesOfCalls == 1 && !usesPlace && growsWith(list, "calls")
}

// isPlace reports whether the node is a call's index, or a loop's own #index.
func (t tree) isPlace(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.PointerNode:
		return node.Name == "index"
	case *ast.MemberNode:
		return fieldName(node) == "index" && t.kindOf(node.Node) == oneCall
	}
	return false
}

// growsWith reports whether a list keeps all its items when the list of that name gains some.
func growsWith(list ast.Node, name string) bool {
	if source, ok := firstArgument(list, "filter", "map"); ok {
		return growsWith(source, name)
	}
	return isName(list, name)
}

// walk visits each node after the nodes inside it.
func walk(root ast.Node, visit func(ast.Node)) { ast.Walk(&root, visitor(visit)) }

type visitor func(ast.Node)

func (v visitor) Visit(node *ast.Node) { v(*node) }

func isName(node ast.Node, name string) bool {
	identifier, ok := node.(*ast.IdentifierNode)
	return ok && identifier.Value == name
}

// fieldName returns the b of a.b or a["b"], or "" if the name is computed.
func fieldName(member *ast.MemberNode) string {
	if name, ok := member.Property.(*ast.StringNode); ok {
		return name.Value
	}
	return ""
}

// firstArgument returns the first argument of the node, if the node calls one of these built-in functions.
func firstArgument(node ast.Node, functions ...string) (ast.Node, bool) {
	call, ok := node.(*ast.BuiltinNode)
	if !ok || len(call.Arguments) == 0 || !slices.Contains(functions, call.Name) {
		return nil, false
	}
	return call.Arguments[0], true
}
