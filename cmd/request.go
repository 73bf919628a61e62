package cmd

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// singleValue is a flag that takes one value, which is not empty. An unset
// shell variable, or a flag given twice, must not quietly drop what was to be checked.
type singleValue struct {
	value *string
	isSet bool
}

func (v *singleValue) String() string { return *v.value }
func (*singleValue) Type() string     { return "string" }

func (v *singleValue) Set(value string) error {
	if strings.TrimSpace(value) == "" {
		return phrase.Errorf("it is empty; check the variable that should hold it, or leave the flag out")
	}
	if v.isSet {
		return phrase.Errorf("it was given already, as %q; give it once", *v.value)
	}
	*v.value, v.isSet = value, true
	return nil
}

// singleFlag adds a flag that takes a [singleValue]. shorthand may be empty.
func singleFlag(flags *pflag.FlagSet, value *string, name, shorthand, usage string) {
	flags.VarP(&singleValue{value: value}, name, shorthand, usage)
}

// variableFlags adds the flags that say how a criteria file's variables resolve.
func variableFlags(flags *pflag.FlagSet, o *verify.Options) {
	flags.StringArrayVar(&o.Vars, "var", nil, "set a variable of the criteria, as `NAME=VALUE`")
	flags.StringVar(&o.AsOf, "as-of", "", "the `time` at which date variables resolve (default: now)")
}

// requestFlags adds the flags that say what to verify, and how. Every command that verifies takes them.
func requestFlags(command *cobra.Command, o *verify.Options) {
	flags := command.Flags()
	singleFlag(flags, &o.Criteria, "criteria", "c", "criteria `file`, YAML or JSON")
	singleFlag(flags, &o.Draft, "draft", "", "`file` with the text that was to be delivered")
	singleFlag(flags, &o.Before, "before", "", "`file` that snapshot wrote before the run")
	singleFlag(flags, &o.Digest, "criteria-digest", "", "the `digest` that lint printed before the run")
	flags.StringSliceVar(&o.Skip, "skip", nil, "leave out the check with this `id`")
	flags.StringSliceVar(&o.AllowHosts, "allow-host", nil, "let citations reach this private `host`")
	o.Timeout = cmp.Or(o.Timeout, input.Duration(verify.DefaultTimeout))
	flags.Var(&o.Timeout, "timeout", "bound on one round of reads")
	flags.Var(&o.Wait, "wait", "how long to keep reading while time could cure an unknown")
	variableFlags(flags, o)
	skippable := cobra.FixedCompletions(checks.IDs()[1:], cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("skip", skippable) // the flag exists
}

// runFlags adds the flags of the commands whose user names the run.
func runFlags(flags *pflag.FlagSet, o *verify.Options) {
	singleFlag(flags, &o.Run, "run", "r", "`file` with the agent's log or run record, or - for standard input")
	sinceFlag(flags, o)
	flags.StringVar(&o.Intent, "intent", "", "the `id` of the task, which the ledger binds to its documents")
	flags.StringSliceVar(&o.Confirm, "confirm", nil, "a person's answer to an unknown check, as `ID=yes|no`")
	flags.StringVar(&o.By, "by", "", "the `name` of the person who confirms")
}

func sinceFlag(flags *pflag.FlagSet, o *verify.Options) {
	flags.StringVar(&o.Since, "since", "", "use only the log from this `time` on, or from the "+verify.LastRequest)
}
