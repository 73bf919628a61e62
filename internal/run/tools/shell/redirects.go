package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// streams say where a statement's input comes from, and where its output goes.
type streams struct {
	stdin string
	// diverted says that its output goes to a file.
	diverted bool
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
		case syntax.RdrIn, syntax.DplIn:
			s.stdin = Unknown
		case syntax.DplOut:
			s.errorsJoined = s.errorsJoined || descriptor(redirect) == "2"
		default:
			f.WritesFiles = f.WritesFiles || f.word(redirect.Word, in) != "/dev/null"
			s.diverted = s.diverted || descriptor(redirect) == "1"
			both := redirect.Op == syntax.RdrAll || redirect.Op == syntax.AppAll
			s.errorsDiverted = s.errorsDiverted || both || descriptor(redirect) == "2"
		}
	}
	return s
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
