package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// The characters that a backslash escapes. Outside quotes it escapes any.
const (
	escapedAnywhere  = ""
	escapedInQuotes  = "$`\"\\\n"
	escapedInHeredoc = "$`\\\n"
)

// argument expands a word of a command. A part that the shell might turn into several words is unknown.
func (f *follower) argument(word *syntax.Word, in Setting) string {
	var text strings.Builder
	for _, part := range word.Parts {
		value := f.part(part, escapedAnywhere, in)
		if maySplit(part, value) {
			value = Unknown
		}
		text.WriteString(value)
	}
	return text.String()
}

// maySplit reports whether a part of a word, outside quotes, is a file pattern or expands to several words.
func maySplit(part syntax.WordPart, value string) bool {
	switch part := part.(type) {
	case *syntax.SglQuoted, *syntax.DblQuoted:
		return false
	case *syntax.Lit:
		return strings.Contains(part.Value, "*")
	}
	return strings.ContainsAny(value, " \t\n*")
}

// word expands a word that is never split, such as the value of an assignment.
func (f *follower) word(word *syntax.Word, in Setting) string {
	if word == nil {
		return ""
	}
	return f.parts(word.Parts, escapedAnywhere, in)
}

func (f *follower) parts(parts []syntax.WordPart, escaped string, in Setting) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(f.part(part, escaped, in))
	}
	return text.String()
}

func (f *follower) part(part syntax.WordPart, escaped string, in Setting) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, escaped)
	case *syntax.SglQuoted:
		return singleQuoted(part)
	case *syntax.DblQuoted:
		return f.parts(part.Parts, escapedInQuotes, in)
	case *syntax.CmdSubst:
		in.Captured, in.ExitHidden = true, true
		return strings.TrimRight(f.substitute(part.Stmts, in), "\n")
	case *syntax.ParamExp:
		if isPlainVariable(part) {
			return f.variable(part.Param.Value)
		}
	}
	in.Captured = true
	f.inside(part, in)
	return Unknown
}

// substitute returns the output of $(...), or the text of the file in $(< file).
func (f *follower) substitute(list []*syntax.Stmt, in Setting) string {
	isBare := len(list) == 1 && list[0].Cmd == nil && len(list[0].Redirs) == 1
	if isBare && list[0].Redirs[0].Op == syntax.RdrIn {
		return f.redirect(list[0].Redirs, Unknown, in).stdin
	}
	return f.subshell(func() string { return f.statements(list, Unknown, in) })
}

// singleQuoted returns the text of '...', or of $'...' with its escapes.
func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	text, _, err := expand.Format(&expand.Config{}, part.Value, nil)
	if err != nil {
		return Unknown
	}
	return text
}

// isPlainVariable reports whether an expansion is $name or ${name}, with no operator or index.
func isPlainVariable(part *syntax.ParamExp) bool {
	if part.Param == nil {
		return false
	}
	if part.Short {
		return part.Index == nil
	}
	length := int(part.End().Offset() - part.Pos().Offset())
	return length == len("${}")+len(part.Param.Value)
}

func (f *follower) variable(name string) string {
	value, isSet := f.variables[name]
	if !isSet {
		return Unknown
	}
	return f.spend(value)
}

func unescape(text, escaped string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if !found || after == "" {
			return plain.String() + text
		}
		plain.WriteString(before)
		next := after[:1]
		switch {
		case next == "\n": // the line goes on
		case escaped == escapedAnywhere, strings.Contains(escaped, next):
			plain.WriteString(next)
		default:
			plain.WriteString(`\` + next)
		}
		text = after[1:]
	}
}
