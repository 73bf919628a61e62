package rule

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Row is a row as an expression sees it. A nested field is a Row again.
type Row = map[string]any

type rowScope struct {
	Rows []Row `expr:"rows"`
}

// OfRows is a condition that the rows of a table must meet. It holds no state.
type OfRows struct {
	Source string
	// Fields names the fields that it asks rows for. Of a nested one, it names the first part.
	Fields []string
	// Nested names the nested fields that it asks for, with dots.
	Nested []string
	// JudgesEachRow says that it is all or none over the rows, so that one row is enough to break it, whatever the others hold.
	JudgesEachRow bool
	// MaySeeOtherFields is false if it is known to look at nothing of a row but Fields.
	MaySeeOtherFields bool

	program   *vm.Program
	loopDepth int
}

// UnmarshalYAML reads and compiles a condition.
func (r *OfRows) UnmarshalYAML(node *yaml.Node) error {
	program, err := expr.Compile(node.Value, append(safeOptions(rowScope{}), expr.Patch(emptyCellRewriter{}))...)
	parsed, parseErr := parser.Parse(node.Value) // a fresh tree, since the program's has been rewritten
	if err != nil || parseErr != nil {
		return input.Invalid(node, "%s; an expression may use rows, and must be true or false", withoutSource(errors.Join(err, parseErr)))
	}
	written := newTree(parsed.Node)
	*r = OfRows{Source: node.Value, JudgesEachRow: written.judgesEachRow(), program: program, loopDepth: written.loopDepth()}
	r.Fields, r.Nested = written.fieldsOfRows()
	r.MaySeeOtherFields = !r.JudgesEachRow || written.usesWholeRows()
	return nil
}

// Holds reports whether the rows meet the condition.
func (r *OfRows) Holds(rows []Row) (bool, error) {
	steps := math.Pow(float64(max(len(rows), minLoopLength)), float64(r.loopDepth))
	if steps > maxSteps && !r.JudgesEachRow {
		return false, ErrTooCostly
	}
	return evaluate(r.program, rowScope{Rows: rows})
}

// emptyCellRewriter makes an empty cell neither greater nor less than anything. The library would give up on the whole condition.
type emptyCellRewriter struct{}

func (emptyCellRewriter) Visit(place *ast.Node) {
	comparison, ok := (*place).(*ast.BinaryNode)
	if !ok || !slices.Contains([]string{"<", "<=", ">", ">="}, comparison.Operator) {
		return
	}
	var guarded ast.Node = comparison
	for _, side := range []ast.Node{comparison.Left, comparison.Right} {
		if _, isField := side.(*ast.MemberNode); isField {
			isFilled := &ast.BinaryNode{Operator: "!=", Left: side, Right: &ast.NilNode{}}
			guarded = &ast.BinaryNode{Operator: "&&", Left: isFilled, Right: guarded}
		}
	}
	ast.Patch(place, guarded)
}

func (t tree) fieldsOfRows() (fields, nested []string) {
	walk(t.root, func(node ast.Node) {
		path := t.pathInRow(node)
		name := strings.Join(path, ".")
		switch {
		case len(path) == 1 && !slices.Contains(fields, name):
			fields = append(fields, name)
		case len(path) > 1 && !slices.Contains(nested, name):
			nested = append(nested, name)
		}
	})
	return fields, nested
}

// pathInRow returns a and b for .a.b, if that is asked of a row. It returns nil for any other node.
func (t tree) pathInRow(node ast.Node) []string {
	member, ok := node.(*ast.MemberNode)
	if !ok || fieldName(member) == "" {
		return nil
	}
	if t.isRow(member.Node) {
		return []string{fieldName(member)}
	}
	if outer := t.pathInRow(member.Node); outer != nil {
		return append(outer, fieldName(member))
	}
	return nil
}

// isRow reports whether the node is known to be one of the rows.
func (t tree) isRow(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.PointerNode:
		return t.isListOfRows(t.origin[node])
	case *ast.IdentifierNode:
		return t.origin[node] != nil && t.isRow(t.origin[node])
	case *ast.MemberNode:
		return t.isListOfRows(node.Node)
	}
	list, ok := firstArgument(node, "first", "last", "find", "findLast")
	return ok && t.isListOfRows(list)
}

func (t tree) isListOfRows(node ast.Node) bool {
	if list, ok := firstArgument(node, "filter", "sortBy", "reverse", "take"); ok {
		return t.isListOfRows(list)
	}
	if _, isVariable := node.(*ast.IdentifierNode); isVariable && t.origin[node] != nil {
		return t.isListOfRows(t.origin[node])
	}
	return isName(node, "rows")
}

func (t tree) judgesEachRow() bool {
	uses, usesPlace := 0, false
	walk(t.root, func(node ast.Node) {
		if isName(node, "rows") || isName(node, "$env") {
			uses++
		}
		item, isItem := node.(*ast.PointerNode)
		usesPlace = usesPlace || isItem && item.Name == "index"
	})
	list, isLoop := firstArgument(t.root, "all", "none")
	return isLoop && uses == 1 && !usesPlace && growsWith(list, "rows")
}

// usesWholeRows reports whether a loop does anything with one of the rows but ask it for a field by name.
func (t tree) usesWholeRows() bool {
	unexplained := 0
	walk(t.root, func(node ast.Node) {
		if _, isItem := node.(*ast.PointerNode); isItem && t.isRow(node) {
			unexplained++
		}
		member, isMember := node.(*ast.MemberNode)
		if !isMember || fieldName(member) == "" {
			return
		}
		if _, isOfItem := member.Node.(*ast.PointerNode); isOfItem && t.isRow(member.Node) {
			unexplained--
		}
	})
	return unexplained > 0
}
