package tools

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// unknown stands for text that only running the script would reveal. It is a noncharacter, so no real text holds it.
const unknown = "\ufdd0"

const (
	maxScript    = 2 * input.MiB
	maxExpansion = 16 * input.MiB
	maxDepth     = 500
)

// command is one program that a script starts.
type command struct {
	words []string
	stdin string
	setting
}

// setting is what surrounds a command.
type setting struct {
	captured bool // its output does not reach the log
	unsure   bool // it may have run any number of times
}

// script follows a shell script without running anything.
type script struct {
	commands []command
	// opaque says that the script writes a file, or does something that could not be followed.
	opaque    bool
	variables map[string]string
	assigned  []string
	depth     int
	expanded  int
}

// source follows the text of a script, and returns what it prints.
func (s *script) source(text string, in setting) string {
	var file *syntax.File
	if len(text) <= maxScript && s.spend(text) != unknown {
		if parsed, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(text)}, ""); err == nil {
			file = parsed
		}
	}
	if file == nil {
		s.skim(text)
		return unknown
	}
	outer := s.variables
	s.variables = map[string]string{}
	defer func() { s.variables = outer }()
	return s.statements(file.Stmts, unknown, in)
}

// skim notes the first words of each command of a script that cannot be parsed, such as one for PowerShell.
func (s *script) skim(text string) {
	s.opaque = true
	for line := range strings.FieldsFuncSeq(text[:min(len(text), maxScript)], func(r rune) bool { return strings.ContainsRune("\n;&|(", r) }) {
		line, _, _ = strings.Cut(line, " --")
		if words := strings.Fields(line); len(words) > 1 && len(words) < 5 {
			words[0] = programName(words[0])
			s.commands = append(s.commands, command{words: append(words, unknown), stdin: unknown})
		}
	}
}

// shallowReader stops the parser, which recurses without a limit, before it exhausts the stack.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	if runtime.Callers(4*maxDepth, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the script is nested too deeply")
	}
	return r.Reader.Read(p)
}

func (s *script) statements(list []*syntax.Stmt, stdin string, in setting) string {
	var out strings.Builder
	for _, statement := range list {
		out.WriteString(s.statement(statement, stdin, in))
		stdin = unknown
	}
	return out.String()
}

func (s *script) statement(statement *syntax.Stmt, stdin string, in setting) string {
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > maxDepth {
		s.opaque = true
		return unknown
	}
	in.unsure = in.unsure || statement.Background
	diverted := false
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			stdin = s.heredoc(redirect, in)
		case syntax.WordHdoc:
			stdin = s.word(redirect.Word, in) + "\n"
		case syntax.RdrIn, syntax.DplIn:
			stdin = unknown
		case syntax.DplOut:
		default:
			s.opaque = s.opaque || s.word(redirect.Word, in) != "/dev/null"
			diverted = diverted || redirect.N == nil || redirect.N.Value == "1"
		}
	}
	in.captured = in.captured || diverted
	if out := s.compound(statement.Cmd, stdin, in); !diverted {
		return out
	}
	return ""
}

func (s *script) compound(node syntax.Command, stdin string, in setting) string {
	maybe := setting{in.captured, true}
	switch node := node.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return s.call(node, stdin, in)
	case *syntax.DeclClause:
		s.assign(node.Args, in)
		return ""
	case *syntax.Block:
		return s.statements(node.Stmts, stdin, in)
	case *syntax.Subshell:
		defer s.forgetFrom(len(s.assigned))
		return s.statements(node.Stmts, stdin, in)
	case *syntax.TimeClause:
		if node.Stmt != nil {
			return s.statement(node.Stmt, stdin, in)
		}
	case *syntax.BinaryCmd:
		left := s.statement(node.X, stdin, in)
		if node.Op == syntax.AndStmt {
			return left + s.statement(node.Y, unknown, in)
		}
		defer s.forgetFrom(len(s.assigned))
		if node.Op != syntax.OrStmt {
			return s.statement(node.Y, left, in)
		}
		s.statement(node.Y, unknown, maybe)
	default:
		s.inside(node, maybe)
	}
	return unknown
}

// inside follows the statements within a loop, a branch, a function or an expansion.
func (s *script) inside(node syntax.Node, in setting) {
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.WordIter:
			delete(s.variables, node.Name.Value)
		case *syntax.ArithmCmd, *syntax.ArithmExp, *syntax.LetClause, *syntax.CStyleLoop:
			clear(s.variables)
			return false
		case *syntax.Stmt:
			defer s.forgetFrom(len(s.assigned))
			s.statement(node, unknown, in)
			return false
		}
		return true
	})
}

// forgetFrom drops the variables that were set in a part of the script whose assignments may not last.
func (s *script) forgetFrom(mark int) {
	for _, name := range s.assigned[mark:] {
		delete(s.variables, name)
	}
	s.assigned = s.assigned[:mark]
}

func (s *script) assign(assignments []*syntax.Assign, in setting) {
	for _, assignment := range assignments {
		if assignment.Name == nil || assignment.Naked {
			continue
		}
		name, value := assignment.Name.Value, s.word(assignment.Value, in)
		if assignment.Append {
			value = s.variable(name) + value
		}
		if assignment.Array != nil || assignment.Index != nil {
			value = unknown
		}
		s.variables[name], s.assigned = value, append(s.assigned, name)
	}
}
