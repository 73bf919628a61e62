package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

// printedBy returns the output of the few commands that only pass text on, and otherwise what stands for it.
func (f *follower) printedBy(command Command) string {
	args := command.Words[1:]
	switch strings.ToLower(command.Words[0]) {
	case "cat":
		return f.cat(args, command.Stdin)
	case "get-content":
		return f.getContent(args)
	case "tee":
		return command.Stdin
	case "echo":
		return echo(args)
	case "printf":
		return printf(args)
	case ":", "true", "mkdir":
		return ""
	case "jq", "grep", "sed", "awk":
		if len(args) > 1 && command.Stdin == Unknown {
			command.Stdin = f.readFile(args[len(args)-1])
		}
	}
	if origin, filters := Origin(command.Stdin); filters {
		return outputOf(origin)
	}
	return outputOf(command.Number)
}

func (f *follower) cat(names []string, stdin string) string {
	if len(names) == 0 {
		return stdin
	}
	var text strings.Builder
	for _, name := range names {
		switch {
		case name == "-":
			text.WriteString(stdin)
			stdin = ""
		case isOption(name):
			return Unknown
		default:
			text.WriteString(f.readFile(name))
		}
	}
	return text.String()
}

// getContent is PowerShell's cat. Without -Raw it gives a list of lines, and not one text.
func (f *follower) getContent(args []string) string {
	isRaw := slices.ContainsFunc(args, func(arg string) bool { return strings.EqualFold(arg, "-Raw") })
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		return slices.Contains([]string{"-raw", "-path", "-literalpath", "-encoding", "utf8"}, strings.ToLower(arg))
	})
	if !isRaw || len(names) != 1 {
		return Unknown
	}
	return f.readFile(names[0])
}

// echo knows -n and -e. Without -e, shells disagree about what a backslash means.
func echo(args []string) string {
	options := ""
	for len(args) > 0 && isOption(args[0]) && len(args[0]) > 1 && strings.Trim(args[0][1:], "neE") == "" {
		options, args = options+args[0], args[1:]
	}
	line := strings.Join(args, " ")
	if strings.Contains(options, "e") && !strings.Contains(options, "E") {
		line = lineEscapes.Replace(line)
	}
	switch {
	case strings.Contains(line, `\`):
		return Unknown
	case strings.Contains(options, "n"):
		return line
	}
	return line + "\n"
}

var lineEscapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t")

// printf knows formats that hold no more than line breaks, tabs, %s and %%.
func printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && isOption(args[0]) {
		return Unknown
	}
	if len(args) == 0 {
		return Unknown
	}
	format, values := lineEscapes.Replace(args[0]), args[1:]
	verbsLeftOut := strings.NewReplacer("%%", "", "%s", "").Replace(format)
	if strings.ContainsAny(verbsLeftOut, `%\`+Unknown) || len(format)*len(values) > maxExpansion {
		return Unknown
	}
	var printed strings.Builder
	for {
		text, used, err := expand.Format(&expand.Config{}, format, values)
		if err != nil {
			return Unknown
		}
		printed.WriteString(text)
		values = values[used:] // the format is used again while values are left
		if used == 0 || len(values) == 0 {
			return printed.String()
		}
	}
}
