package cmd

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// usageError explains a mistake in the command line, and points to the command's help.
func usageError(command *cobra.Command, err error) error {
	return phrase.Errorf("%s; see %s --help", flagError(err), command.CommandPath())
}

// flagError makes a phrase of one of pflag's errors, in pflag's own words. Any other error comes back as it is.
func flagError(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if group := unknown.GetSpecifiedShortnames(); group != "" {
			letter, _ := utf8.DecodeRuneInString(group)
			return phrase.Errorf("unknown shorthand flag: '%s' in -%s", string(letter), group)
		}
		return phrase.Errorf("unknown flag: --%s", unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		if group := bare.GetSpecifiedShortnames(); group != "" {
			return phrase.Errorf("flag needs an argument: '%s' in -%s", bare.GetSpecifiedName(), group)
		}
		return phrase.Errorf("flag needs an argument: --%s", bare.GetSpecifiedName())
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return phrase.Errorf("invalid argument %q for %q flag: %s", invalid.GetValue(), namesOf(invalid.GetFlag()), invalid.Unwrap())
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return phrase.Errorf("bad flag syntax: %s", malformed.GetSpecifiedFlag())
	}
	return err
}

func namesOf(flag *pflag.Flag) string {
	if flag.Shorthand == "" {
		return "--" + flag.Name
	}
	return "-" + flag.Shorthand + ", --" + flag.Name
}

// cobraError makes a phrase of one of cobra's errors, which it has only as text. Any other error comes back as it is.
func cobraError(err error) error {
	text, suggestions, _ := strings.Cut(err.Error(), "\n\nDid you mean this?")
	reads := func(format string, values ...any) bool {
		_, mismatch := fmt.Sscanf(text, format, values...)
		return mismatch == nil
	}
	var name, parent string
	var wanted, given int
	switch {
	case reads("unknown command %q for %q", &name, &parent):
		unknown := phrase.Errorf("unknown command %q for %q", name, parent)
		if suggestions == "" {
			return unknown
		}
		return phrase.Errorf("%s\n\nDid you mean this?%s", unknown, suggestions)
	case reads("accepts %d arg(s), received %d", &wanted, &given):
		return phrase.Errorf("accepts %d arg(s), received %d", wanted, given)
	case reads("accepts at most %d arg(s), received %d", &wanted, &given):
		return phrase.Errorf("accepts at most %d arg(s), received %d", wanted, given)
	case reads("requires at least %d arg(s), only received %d", &wanted, &given):
		return phrase.Errorf("requires at least %d arg(s), only received %d", wanted, given)
	}
	return err
}
