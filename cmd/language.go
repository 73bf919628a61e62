package cmd

import (
	"cmp"
	"os"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// chooseLanguage takes the language from --lang, else from ACCEPTCHECK_LANG or the settings file, else from the locale.
// After an unknown name the locale's language stands, so that the user can read the error.
func (a *app) chooseLanguage(flag string) error {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	a.verifier.Printer.Language, _ = phrase.ParseLanguage(locale) // any other locale gets English
	chosen := cmp.Or(flag, a.settings.GetString("lang"))
	if chosen == "" {
		return nil
	}
	language, err := phrase.ParseLanguage(chosen)
	if err != nil {
		return err
	}
	a.verifier.Printer.Language = language
	return nil
}

// learnLanguage chooses the language of help, or of an error that came before the settings were read.
// It reads the command line afresh, since --lang may stand behind a bad flag. Faults are passed over: there is something else to say.
func (a *app) learnLanguage() {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	language, config := flags.String("lang", "", ""), flags.String("config", "", "")
	flags.BoolP("help", "h", false, "") // or pflag would stop there
	_ = flags.Parse(os.Args[1:])
	if a.settingsFile == "" {
		_ = a.readSettingsFile(*config)
	}
	_ = a.chooseLanguage(*language)
}

// languageIn returns the language that a faulty settings file asks for, or "" if the fault hides that too.
func languageIn(settings string) string {
	var chosen struct{ Lang string }
	_ = yaml.Unmarshal([]byte(settings), &chosen)
	return chosen.Lang
}
