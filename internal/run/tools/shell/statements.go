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
		outer := f.conditional
		f.conditional = nil
		printed.WriteString(f.statement(statement, stdin, setting))
		if setting.ExitHidden {
			f.doubt(f.conditional)
		}
		f.conditional = outer
		stdin = Unknown // the statement may have read any part of it
	}
	return printed.String()
}

func (f *follower) statement(statement *syntax.Stmt, stdin string, in Setting) string {
	f.depth++
	defer func() { f.depth-- }()
	if f.depth > maxDepth {
		f.loseTrack()
		return Unknown
	}
	streams := f.redirect(statement.Redirs, stdin, in)
	in.Unsure = in.Unsure || statement.Background
	in.ExitHidden = in.ExitHidden || statement.Background || statement.Negated
	in.Captured = in.Captured || streams.diverted
	in.ErrorsHidden = in.ErrorsHidden || streams.errorsDiverted || streams.errorsJoined && (in.Captured || in.Piped)
	printed := f.command(statement.Cmd, streams.stdin, in)
	if statement.Negated {
		f.noteRisk()
	}
	if streams.joinsErrors {
		printed = ""
	}
	if streams.output != nil && !statement.Background {
		f.write(*streams.output, printed)
	}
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
	case *syntax.ForClause:
		if variable, values := f.valuesOfLoop(node); len(values) > 0 {
			return f.loop(node.Do, variable, values, in)
		}
		f.noteRisk()
	case *syntax.FuncDecl:
		if node.Name != nil {
			f.functions = append(f.functions, node.Name.Value)
		}
	default:
		f.noteRisk() // such as [[ -f a ]], which starts no command and may still fail
	}
	f.inside(node, in)
	return Unknown
}

// pair follows two statements that are joined by &&, || or a pipe.
func (f *follower) pair(node *syntax.BinaryCmd, stdin string, in Setting) string {
	first := in
	first.ExitHidden = in.ExitHidden || node.Op != syntax.AndStmt
	switch node.Op {
	case syntax.AndStmt:
		risks := f.risks
		left := f.statement(node.X, stdin, first)
		if f.risks > risks && f.conditional == nil {
			f.conditional = f.mark()
		}
		return left + f.statement(node.Y, Unknown, in)
	case syntax.OrStmt:
		left := f.statement(node.X, stdin, first)
		f.perhaps(node.Y, in)
		if IsUnknown(left) {
			return left // ID=$(create || exit 1) still holds what the create printed
		}
		return Unknown
	}
	first.Piped, first.ErrorsHidden = true, in.ErrorsHidden || node.Op == syntax.PipeAll
	left := f.subshell(func() string { return f.statement(node.X, stdin, first) })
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
	before := f.mark()
	f.statement(statement, Unknown, in)
	f.doubt(before)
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
