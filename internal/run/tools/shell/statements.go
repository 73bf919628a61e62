package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (f *follower) statements(list []*syntax.Stmt, stdin string, in Setting) string {
	var printed strings.Builder
	for i, statement := range list {
		setting := in
		setting.ExitHidden = in.ExitHidden || i < len(list)-1
		printed.WriteString(f.statement(statement, stdin, setting))
		stdin = Unknown // the statement may have read any part of it
	}
	return printed.String()
}

func (f *follower) statement(statement *syntax.Stmt, stdin string, in Setting) string {
	f.depth++
	defer func() { f.depth-- }()
	if f.depth > maxDepth {
		f.Opaque = true
		return Unknown
	}
	streams := f.redirect(statement.Redirs, stdin, in)
	in.Unsure = in.Unsure || statement.Background
	in.ExitHidden = in.ExitHidden || statement.Background || statement.Negated
	in.Captured = in.Captured || streams.diverted
	in.ErrorsHidden = in.ErrorsHidden || streams.errorsDiverted || streams.errorsJoined && (in.Captured || in.Piped)
	printed := f.command(statement.Cmd, streams.stdin, in)
	if streams.diverted {
		return ""
	}
	return printed
}

func (f *follower) command(node syntax.Command, stdin string, in Setting) string {
	switch node := node.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return f.call(node, stdin, in)
	case *syntax.DeclClause:
		f.assign(node.Args, in)
		return ""
	case *syntax.Block:
		return f.statements(node.Stmts, stdin, in)
	case *syntax.Subshell:
		return f.subshell(func() string { return f.statements(node.Stmts, stdin, in) })
	case *syntax.TimeClause:
		if node.Stmt == nil {
			return ""
		}
		return f.statement(node.Stmt, stdin, in)
	case *syntax.BinaryCmd:
		return f.pair(node, stdin, in)
	}
	f.inside(node, in)
	return Unknown
}

// pair follows two statements that are joined by &&, || or a pipe.
func (f *follower) pair(node *syntax.BinaryCmd, stdin string, in Setting) string {
	first := in
	first.ExitHidden = in.ExitHidden || node.Op != syntax.AndStmt
	first.Piped = in.Piped || node.Op == syntax.Pipe || node.Op == syntax.PipeAll
	first.ErrorsHidden = in.ErrorsHidden || node.Op == syntax.PipeAll
	left := f.statement(node.X, stdin, first)
	switch node.Op {
	case syntax.AndStmt:
		return left + f.statement(node.Y, Unknown, in)
	case syntax.OrStmt:
		f.perhaps(node.Y, in)
		return Unknown
	}
	return f.subshell(func() string { return f.statement(node.Y, left, in) })
}

// inside follows the statements within a loop, a branch, a function or an expansion.
func (f *follower) inside(node syntax.Node, in Setting) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.WordIter:
			delete(f.variables, node.Name.Value)
		case *syntax.ArithmCmd, *syntax.ArithmExp, *syntax.LetClause, *syntax.CStyleLoop:
			clear(f.variables) // arithmetic can assign to any of them
			return false
		case *syntax.Stmt:
			f.perhaps(node, in)
			return false
		}
		return true
	})
}

// perhaps follows a statement that may run any number of times. What it changes is unknown afterwards.
func (f *follower) perhaps(statement *syntax.Stmt, in Setting) {
	in.Unsure, in.ExitHidden = true, true
	f.subshell(func() string { return f.statement(statement, Unknown, in) })
}

// subshell follows a part of the script whose assignments do not outlast it.
func (f *follower) subshell(follow func() string) string {
	before := len(f.assigned)
	printed := follow()
	for _, name := range f.assigned[before:] {
		delete(f.variables, name)
	}
	f.assigned = f.assigned[:before]
	return printed
}

func (f *follower) assign(assignments []*syntax.Assign, in Setting) {
	for _, assignment := range assignments {
		if assignment.Name == nil || assignment.Naked {
			continue
		}
		name, value := assignment.Name.Value, f.word(assignment.Value, in)
		if assignment.Append {
			value = f.variable(name) + value
		}
		if assignment.Array != nil || assignment.Index != nil {
			value = Unknown
		}
		f.variables[name] = value
		f.assigned = append(f.assigned, name)
	}
}
