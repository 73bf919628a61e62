package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/secret"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/model"
)

// app is what all commands share.
type app struct {
	settings *viper.Viper
	verifier *verify.Verifier
	tools    []tools.Tool
	stdin    io.Reader
	// secrets holds the values that must reach no output.
	secrets *secret.Set
}

func newApp() *app {
	settings := viper.New()
	settings.SetEnvPrefix("acceptcheck")
	settings.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	settings.AutomaticEnv()
	secrets := new(secret.Set)
	verifier := &verify.Verifier{Version: toolVersion(), Printer: phrase.Printer{Secrets: secrets}}
	return &app{settings: settings, verifier: verifier, secrets: secrets}
}

// configured wraps a command's work so that it runs with the settings applied.
func (a *app) configured(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := a.configure(command); err != nil {
			return err
		}
		return work(command, args)
	}
}

// configure takes each setting from its flag, else an ACCEPTCHECK_ variable, else the settings file.
func (a *app) configure(command *cobra.Command) error {
	flags := command.Flags()
	if err := a.readSettingsFile(flags.Lookup("config").Value.String()); err != nil {
		return err
	}
	var faults []error
	flags.VisitAll(func(flag *pflag.Flag) {
		key := strings.ReplaceAll(flag.Name, "-", "_")
		// A person's word is given for one verification, never as a standing default.
		if flag.Changed || !a.settings.IsSet(key) || flag.Name == "confirm" || flag.Name == "help" {
			return
		}
		values := []string{a.settings.GetString(key)}
		if _, isList := a.settings.Get(key).([]any); isList {
			values = a.settings.GetStringSlice(key)
		}
		for _, value := range values {
			if err := flags.Set(flag.Name, value); err != nil && (key != "format" || !slices.Contains(render.Names(), value)) { // not every command has every format
				faults = append(faults, fmt.Errorf("the setting %s: %w", key, err))
			}
		}
	})

	setting := func(key string) string {
		_ = a.settings.BindEnv(key, strings.ToUpper(strings.ReplaceAll(key, ".", "_"))) // fails only without a key
		return strings.TrimSpace(a.settings.GetString(key))
	}
	v := a.verifier
	v.Feishu = feishu.Config{
		BaseURL: setting("feishu.base_url"), AppID: setting("feishu.app_id"), AppSecret: setting("feishu.app_secret"), UserToken: setting("feishu.user_token"),
		ReaderTokens: strings.FieldsFunc(cmp.Or(setting("feishu.reader_tokens"), strings.Join(a.settings.GetStringSlice("feishu.reader_tokens"), ",")),
			func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }),
	}
	v.Model = model.Config{BaseURL: a.settings.GetString("model.base_url"), Name: a.settings.GetString("model.name"), APIKey: a.settings.GetString("model.api_key")}

	v.Feishu.Secrets = a.secrets
	a.secrets.Add(v.Feishu.AppSecret, v.Feishu.UserToken, v.Model.APIKey)
	a.secrets.Add(v.Feishu.ReaderTokens...)
	var err error
	if chosen := flags.Lookup("lang").Value.String(); chosen != "" {
		v.Printer.Language, err = phrase.ParseLanguage(chosen)
	} else {
		v.Printer.Language, _ = phrase.ParseLanguage(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))) // any other locale gets English
	}
	return errors.Join(append(faults, err)...)
}

// readSettingsFile never looks in the working folder, which the agent can write.
func (a *app) readSettingsFile(path string) error {
	if path = cmp.Or(path, a.settings.GetString("config")); path == "" {
		folder, err := os.UserConfigDir()
		path = filepath.Join(folder, "acceptcheck", "config.yaml")
		if _, missing := os.Stat(path); err != nil || missing != nil || !filepath.IsAbs(path) {
			return nil
		}
	}
	text, err := input.ReadText(path, input.MiB)
	if err != nil || strings.TrimSpace(text) == "" {
		return err
	}
	root, err := input.Parse(path, text, "settings")
	if err != nil {
		return err
	}
	var values map[string]any
	var own struct{ Tools []tools.Tool }
	if err := cmp.Or(input.Decode(path, root, &values), input.Decode(path, root, &own)); err != nil {
		return err
	}
	if err := tools.Validate(own.Tools); err != nil {
		return &input.Error{File: path, Line: input.Line(root, "tools"), Cause: err.Error()}
	}
	a.tools = own.Tools
	return a.settings.MergeConfigMap(values)
}
