package cmd

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Commands and flags hold their help in English, as cobra wants it. Each paragraph of it is a key in internal/phrase/zh/help.yaml.

// translateHelp has help appear in the user's language. Nothing is translated until help is asked for.
func (a *app) translateHelp(root *cobra.Command) {
	root.InitDefaultHelpFlag() // or in "--help --lang zh" cobra would take zh for a command
	show := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		a.learnLanguage()
		printer := a.verifier.Printer
		if printer.Language != phrase.Chinese {
			show(command, args)
			return
		}
		rewriteHelp(root, printer.Translate)
		var help strings.Builder
		out := command.OutOrStdout()
		command.SetOut(&help)
		show(command, args)
		fmt.Fprint(out, translateFrame(help.String(), printer))
	})
}

// rewriteHelp passes every text in the help of a command, and of those under it, through a function.
func rewriteHelp(command *cobra.Command, rewrite func(string) string) {
	command.Short = rewrite(command.Short)
	paragraphs := strings.Split(strings.TrimSpace(command.Long), "\n\n")
	for i, paragraph := range paragraphs {
		isCode := strings.HasPrefix(paragraph, "\t") || strings.HasPrefix(paragraph, "#")
		if !isCode {
			paragraphs[i] = rewrite(paragraph)
		}
	}
	command.Long = strings.Join(paragraphs, "\n\n")
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name == "help" {
			flag.Usage = "show this help" // cobra's own text differs from command to command
		}
		keepValueName(flag)
		flag.Usage = rewrite(flag.Usage)
	})
	for _, subcommand := range command.Commands() {
		rewriteHelp(subcommand, rewrite)
	}
}

// namedValue is a flag's value with the name that help gives it.
type namedValue struct {
	pflag.Value
	name string
}

func (v namedValue) Type() string { return v.name }

// keepValueName lets a translation do without the English word in back quotes, from which pflag takes the name of the value.
func keepValueName(flag *pflag.Flag) {
	if !strings.Contains(flag.Usage, "`") {
		return
	}
	name, _ := pflag.UnquoteUsage(flag)
	flag.Value = namedValue{Value: flag.Value, name: name}
	if flag.DefValue == "[]" { // pflag no longer sees that this is an empty list
		flag.DefValue = ""
	}
}

// translateFrame translates the words that cobra and pflag put around a command's own texts.
func translateFrame(help string, printer phrase.Printer) string {
	heading := regexp.MustCompile(`(?m)^[A-Z][A-Za-z ]+:$`)
	help = heading.ReplaceAllStringFunc(help, printer.Translate)
	defaultValue := regexp.MustCompile(`(?m) \(default (.*)\)$`)
	help = defaultValue.ReplaceAllString(help, printer.Sayf(" (default %s)", "${1}"))
	lastLine := regexp.MustCompile(`Use "(.*)" for more information about a command\.`)
	return lastLine.ReplaceAllString(help, printer.Sayf("Use %q for more information about a command.", "${1}"))
}
