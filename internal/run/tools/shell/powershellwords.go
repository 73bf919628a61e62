package shell

import "strings"

// word reads one argument.
func (t *translator) word() string {
	switch {
	case t.skip("$null"):
		return "/dev/null"
	case t.skip("@'\n"):
		return t.literal("\n'@")
	case t.skip("@\"\n"):
		return t.expandable("\n\"@")
	case t.isAt("{}&<"):
		return t.fail()
	}
	var word strings.Builder
	for t.rest != "" && !t.isAt(" \t\n;|){}&>") && !strings.HasPrefix(t.rest, "`\n") {
		word.WriteString(t.wordPart())
	}
	return word.String()
}

func (t *translator) wordPart() string {
	switch {
	case t.skip("'"):
		return t.literal("'")
	case t.skip(`"`):
		return t.expandable(`"`)
	case t.skip("`"):
		return t.escaped()
	case t.isAt("$("):
		return t.withMembers(t.value())
	}
	return t.plainText(" \t\n;|(){}&>'\"`$")
}

// plainText reads at least one character, and then up to one of the stops.
func (t *translator) plainText(stops string) string {
	end := len(t.rest)
	if at := strings.IndexAny(t.rest[1:], stops); at >= 0 {
		end = 1 + at
	}
	text := t.rest[:end]
	t.rest = t.rest[end:]
	return quote(text)
}

// literal reads the rest of a string in which nothing is expanded. A doubled quote stands for one.
func (t *translator) literal(closer string) string {
	var text strings.Builder
	for {
		before, after, closed := strings.Cut(t.rest, closer)
		if !closed {
			return t.fail()
		}
		text.WriteString(before)
		t.rest = after
		if closer != "'" || !t.skip("'") {
			return quote(text.String())
		}
		text.WriteString("'")
	}
}

// expandable reads the rest of a string in which variables and escapes count.
func (t *translator) expandable(closer string) string {
	var text strings.Builder
	text.WriteString("''")
	for t.rest != "" {
		switch {
		case closer == `"` && t.skip(`""`):
			text.WriteString(quote(`"`))
		case t.skip(closer):
			return text.String()
		case t.skip("`"):
			text.WriteString(t.escaped())
		case t.isAt("$"):
			text.WriteString(t.value())
		default:
			text.WriteString(t.plainText("\"\n`$"))
		}
	}
	return t.fail()
}

// escaped reads what follows a backtick.
func (t *translator) escaped() string {
	switch {
	case t.rest == "":
		return t.fail()
	case t.skip("n"):
		return quote("\n")
	case t.skip("t"):
		return quote("\t")
	case t.skip("r"):
		return quote("\r")
	case t.isAt("0abefuv"): // control characters, which the writer most likely did not mean
		return quote(Unknown)
	}
	return t.plainText(" \t\n;|(){}&>'\"`$")
}

// value reads a variable, or statements in parentheses.
func (t *translator) value() string {
	if groups := t.take(powerShellTokens().variable); groups != nil {
		return `"${` + variableName(groups[1]+groups[2]) + `}"`
	}
	t.skip("$")
	if !t.skip("(") {
		return quote("$")
	}
	if t.depth++; t.depth > maxDepth {
		return t.fail()
	}
	inner := t.statements()
	t.depth--
	if !t.skip(")") {
		return t.fail()
	}
	return `"$( ` + inner + ` )"`
}

// withMembers reads what picks a part of a value, as in $answer.data.id. That is a filter on the value.
func (t *translator) withMembers(value string) string {
	if t.take(powerShellTokens().members) == nil {
		return value
	}
	return `"$(printf %s ` + value + ` | Select-Object)"`
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
