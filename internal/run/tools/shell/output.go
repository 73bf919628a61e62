package shell

import "strings"

// printedBy returns the output of the few commands that only pass text on.
func printedBy(command Command) string {
	args := command.Words[1:]
	switch command.Words[0] {
	case "cat":
		return cat(args, command.Stdin)
	case "echo":
		return echo(args)
	case "printf":
		return printf(args)
	}
	return Unknown
}

func cat(args []string, stdin string) string {
	if len(args) == 0 || len(args) == 1 && args[0] == "-" {
		return stdin
	}
	return Unknown
}

func echo(args []string) string {
	line := strings.Join(args, " ")
	hasOption := strings.HasPrefix(line, "-n") || strings.HasPrefix(line, "-e") || strings.HasPrefix(line, "-E")
	if hasOption || strings.Contains(line, `\`) {
		return Unknown // shells disagree about both
	}
	return line + "\n"
}

var lineEscapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t")

// printf knows formats that hold no more than line breaks, tabs and one %s.
func printf(args []string) string {
	if len(args) == 0 {
		return Unknown
	}
	format, values := lineEscapes.Replace(args[0]), args[1:]
	before, after, hasVerb := strings.Cut(format, "%s")
	switch {
	case strings.ContainsAny(before+after, `%\`), hasVerb != (len(values) > 0):
		return Unknown
	case !hasVerb:
		return format
	case len(format)*len(values) > maxExpansion:
		return Unknown
	}
	return before + strings.Join(values, after+before) + after // the format is used again for each value
}
