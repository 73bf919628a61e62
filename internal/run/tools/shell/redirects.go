package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// streams say where a statement's input comes from, and where its output goes.
type streams struct {
	stdin string
	// diverted says that its output goes to a file, and output is that file unless it is /dev/null.
	diverted bool
	output   *target
	// joinsErrors says that its output goes with the error messages, as with >&2.
	joinsErrors bool
	// errorsDiverted says the same of its error messages, and errorsJoined that they go with its output.
	errorsDiverted, errorsJoined bool
}

func (f *follower) redirect(redirects []*syntax.Redirect, stdin string, in Setting) streams {
	s := streams{stdin: stdin}
	for _, redirect := range redirects {
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			s.stdin = f.heredoc(redirect, in)
		case syntax.WordHdoc:
			s.stdin = f.word(redirect.Word, in) + "\n"
		case syntax.RdrIn:
			s.stdin = f.readFile(f.argument(redirect.Word, in))
		case syntax.DplIn:
			s.stdin = Unknown
		case syntax.DplOut:
			s.errorsJoined = s.errorsJoined || descriptor(redirect) == "2"
			s.joinsErrors = s.joinsErrors || descriptor(redirect) == "1"
		default:
			f.divert(&s, redirect, f.argument(redirect.Word, in))
		}
	}
	return s
}

// divert follows a redirection to a file.
func (f *follower) divert(s *streams, redirect *syntax.Redirect, name string) {
	isOutput := descriptor(redirect) == "1"
	both := redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll
	s.diverted = s.diverted || isOutput
	s.errorsDiverted = s.errorsDiverted || both || descriptor(redirect) == "2"
	if isOutput {
		s.output = nil
	}
	if name == "/dev/null" {
		return
	}
	f.WritesFiles = true
	file := f.open(name, redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll)
	if isOutput && redirect.Op != syntax.RdrInOut {
		s.output = &file
	}
}

// descriptor returns the number of the stream that an output redirection moves.
func descriptor(redirect *syntax.Redirect) string {
	if redirect.N == nil {
		return "1"
	}
	return redirect.N.Value
}

func (f *follower) heredoc(redirect *syntax.Redirect, in Setting) string {
	if redirect.Hdoc == nil {
		return ""
	}
	body := redirect.Hdoc.Lit()
	delimiter := redirect.Word.Lit()
	quoted := delimiter == "" || strings.Contains(delimiter, `\`)
	if !quoted {
		body = f.parts(redirect.Hdoc.Parts, escapedInHeredoc, in)
	}
	if redirect.Op != syntax.DashHdoc {
		return body
	}
	var withoutTabs strings.Builder
	for line := range strings.Lines(body) {
		withoutTabs.WriteString(strings.TrimLeft(line, "\t"))
	}
	return withoutTabs.String()
}
