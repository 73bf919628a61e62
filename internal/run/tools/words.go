package tools

import (
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// The characters that a backslash escapes. Outside quotes it escapes any.
const (
	escapedAnywhere  = ""
	escapedInQuotes  = "$`\"\\\n"
	escapedInHeredoc = "$`\\\n"
)

// argument expands a word of a command, where what is not quoted is also split and globbed.
func (s *script) argument(word *syntax.Word, in setting) string {
	var text strings.Builder
	for i, part := range word.Parts {
		value := s.parts(word.Parts[i:i+1], escapedAnywhere, in)
		switch part := part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
		case *syntax.Lit:
			if strings.Contains(part.Value, "*") {
				value = unknown
			}
		default:
			if strings.ContainsAny(value, " \t\n*") {
				value = unknown
			}
		}
		text.WriteString(value)
	}
	return text.String()
}

func (s *script) word(word *syntax.Word, in setting) string {
	if word == nil {
		return ""
	}
	return s.parts(word.Parts, escapedAnywhere, in)
}

var leadingTabs = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\t+`) })

func (s *script) heredoc(redirect *syntax.Redirect, in setting) string {
	if redirect.Hdoc == nil {
		return ""
	}
	body := redirect.Hdoc.Lit()
	if delimiter := redirect.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) {
		body = s.parts(redirect.Hdoc.Parts, escapedInHeredoc, in)
	}
	if redirect.Op == syntax.DashHdoc {
		return leadingTabs().ReplaceAllString(body, "")
	}
	return body
}

func (s *script) parts(parts []syntax.WordPart, escaped string, in setting) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(s.part(part, escaped, in))
	}
	return text.String()
}

func (s *script) part(part syntax.WordPart, escaped string, in setting) string {
	switch part := part.(type) {
	case *syntax.Lit:
		return unescape(part.Value, escaped)
	case *syntax.SglQuoted:
		if !part.Dollar {
			return part.Value
		}
		if text, _, err := expand.Format(&expand.Config{}, part.Value, nil); err == nil {
			return text
		}
	case *syntax.DblQuoted:
		return s.parts(part.Parts, escapedInQuotes, in)
	case *syntax.CmdSubst:
		defer s.forgetFrom(len(s.assigned))
		return strings.TrimRight(s.statements(part.Stmts, unknown, setting{true, in.unsure}), "\n")
	case *syntax.ParamExp:
		// Only $name and ${name}, with no operator.
		if name := part.Param; name != nil && (part.Short && part.Index == nil || int(part.End().Offset()-part.Pos().Offset()) == len("${}"+name.Value)) {
			return s.variable(name.Value)
		}
	}
	s.inside(part, setting{true, true})
	return unknown
}

func (s *script) variable(name string) string {
	if value, ok := s.variables[name]; ok {
		return s.spend(value)
	}
	return unknown
}

// spend bounds the text that a script can make by doubling its variables.
func (s *script) spend(text string) string {
	if s.expanded += len(text); s.expanded > maxExpansion {
		s.opaque = true
		return unknown
	}
	return text
}

func unescape(text, escaped string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escaped == escapedAnywhere || strings.IndexByte(escaped, text[i+1]) >= 0) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
