package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxRounds bounds the text of the bodies of a script's loops, each counted once for every round.
const maxRounds = 64 << 10

// valuesOfLoop returns the variable of a loop such as "for chat in a b", and its values.
// It returns none unless the script's own text decides that the body runs once, whole, for each of them.
func (f *follower) valuesOfLoop(loop *syntax.ForClause) (variable string, values []string) {
	list, isList := loop.Loop.(*syntax.WordIter)
	if !isList || loop.Select || !runsStraight(loop.Do) {
		return "", nil
	}
	size := int(loop.DonePos.Offset()-loop.DoPos.Offset()) * len(list.Items)
	if f.rounds+size > maxRounds || slices.ContainsFunc(list.Items, mayExpandToSeveral) {
		return "", nil
	}
	f.rounds += size
	for _, item := range list.Items {
		values = append(values, f.argument(item, Setting{}))
	}
	if slices.ContainsFunc(values, IsUnknown) {
		return "", nil
	}
	return list.Name.Value, values
}

// mayExpandToSeveral reports whether a word runs a command, or holds a file pattern or braces.
func mayExpandToSeveral(word *syntax.Word) bool {
	for node := range syntax.Preorder(word) {
		if _, runs := node.(*syntax.CmdSubst); runs {
			return true
		}
	}
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, isUnquoted := part.(*syntax.Lit)
		return isUnquoted && strings.ContainsAny(literal.Value, "*?[{")
	})
}

// runsStraight reports whether the body of a loop holds no other loop, and nothing that leaves a round early.
func runsStraight(body []*syntax.Stmt) bool {
	leaves := []string{"break", "continue", "exit", "return"}
	for node := range syntax.Preorder(&syntax.Block{Stmts: body}) {
		if _, isLoop := node.(*syntax.ForClause); isLoop {
			return false
		}
		call, isCall := node.(*syntax.CallExpr)
		if isCall && len(call.Args) > 0 && slices.Contains(leaves, call.Args[0].Lit()) {
			return false
		}
	}
	return true
}

// loop follows the body once for each value.
func (f *follower) loop(body []*syntax.Stmt, variable string, values []string, in Setting) string {
	var printed strings.Builder
	for i, value := range values {
		round := in
		round.ExitHidden = in.ExitHidden || i < len(values)-1
		f.variables[variable] = value
		f.assigned = append(f.assigned, variable)
		printed.WriteString(f.statements(body, Unknown, round))
	}
	return printed.String()
}
