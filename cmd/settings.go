package cmd

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/model"
	"github.com/acceptcheck/acceptcheck/providers/source"
)

// app is what all commands share.
type app struct {
	settings *viper.Viper
	// settingsFile is the path of the file that was read, if any.
	settingsFile string
	verifier     *verify.Verifier
	stdin        io.Reader
	// sources holds the systems that the settings file names, by their names.
	sources map[string]source.Config
	// secrets holds the values that must reach no output.
	secrets *secret.Set
	// namedByCriteria holds the files that the criteria name, once they have been looked up.
	namedByCriteria []string
}

func newApp() *app {
	settings := viper.New()
	settings.SetEnvPrefix("acceptcheck")
	settings.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	settings.AutomaticEnv()
	secrets := new(secret.Set)
	verifier := &verify.Verifier{Version: toolVersion(), Printer: phrase.Printer{Secrets: secrets}}
	a := &app{settings: settings, verifier: verifier, secrets: secrets}
	verifier.Providers = a.newProviders() // a command that reads no settings still parses links
	return a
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
	fileFault := a.readSettingsFile(flags.Lookup("config").Value.String())
	// These learn the secrets. They come before the file's fault is returned, since that may quote one.
	a.verifier.Providers = a.newProviders()
	a.verifier.Model = a.modelConfig()
	languageFault := a.chooseLanguage(flags.Lookup("lang").Value.String())
	if fileFault != nil {
		return fileFault
	}
	var faults []error
	flags.VisitAll(func(flag *pflag.Flag) { faults = append(faults, a.fillIn(flags, flag)) })
	return errors.Join(append(faults, languageFault)...)
}

// learnSecrets notes the secrets in the settings, as far as those have been read.
func (a *app) learnSecrets() {
	a.newProviders()
	a.modelConfig()
}

func (a *app) modelConfig() model.Config {
	config := model.Config{
		BaseURL: a.settings.GetString("model.base_url"),
		Name:    a.settings.GetString("model.name"),
		APIKey:  a.settings.GetString("model.api_key"),
	}
	a.secrets.Add(config.APIKey)
	return config
}

// neverSettings lists the flags that take no value from the settings. A person's answer holds for one verification only.
var neverSettings = []string{"confirm", "help"}

// fillIn gives a flag that was left out its value from the settings.
func (a *app) fillIn(flags *pflag.FlagSet, flag *pflag.Flag) error {
	key := strings.ReplaceAll(flag.Name, "-", "_")
	if flag.Changed || slices.Contains(neverSettings, flag.Name) || !a.settings.IsSet(key) {
		return nil
	}
	values := []string{a.settings.GetString(key)}
	if _, isList := a.settings.Get(key).([]any); isList {
		values = a.settings.GetStringSlice(key)
	}
	for _, value := range values {
		err := flags.Set(flag.Name, value)
		// One setting serves every command, and a command that lacks that format keeps its default.
		isKnownFormat := key == "format" && slices.Contains(render.Names(), value)
		if err != nil && !isKnownFormat {
			return phrase.Errorf("the setting %s: %s", key, flagError(err))
		}
	}
	return nil
}

// setting returns a value that may also come from a variable without the prefix, as feishu.app_id does from FEISHU_APP_ID.
func (a *app) setting(key string) string {
	variable := strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
	_ = a.settings.BindEnv(key, variable) // fails only without a key
	return strings.TrimSpace(a.settings.GetString(key))
}

// listSetting is [app.setting] for a list, which a variable writes with commas.
func (a *app) listSetting(key string) []string {
	joined := cmp.Or(a.setting(key), strings.Join(a.settings.GetStringSlice(key), ","))
	return strings.FieldsFunc(joined, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

// usualSettingsFile returns the user's own settings file, or "" if there is none.
// It is never in the working folder, which the agent can write.
func usualSettingsFile() string {
	folder, err := os.UserConfigDir()
	if err != nil || !filepath.IsAbs(folder) {
		return ""
	}
	path := filepath.Join(folder, "acceptcheck", "config.yaml")
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// readSettingsFile reads the file that --config names, else the one that ACCEPTCHECK_CONFIG does, else the usual one.
func (a *app) readSettingsFile(given string) error {
	path := cmp.Or(given, a.settings.GetString("config"), usualSettingsFile())
	if path == "" {
		return nil
	}
	a.settingsFile = path
	text, err := input.ReadText(path, input.MiB)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if err := a.applySettings(path, text); err != nil {
		a.settings.SetDefault("lang", languageIn(text))
		return err
	}
	return nil
}

func (a *app) applySettings(path, text string) error {
	root, err := input.Parse(path, text, "settings")
	if err != nil {
		return err
	}
	// The user's tools and sources are typed values. Everything else goes to viper.
	var values map[string]any
	var own struct {
		Tools   []tools.Tool
		Sources map[string]source.Config
	}
	if err := cmp.Or(input.Decode(path, root, &values), input.Decode(path, root, &own)); err != nil {
		return err
	}
	a.sources = own.Sources
	if err := tools.Validate(own.Tools); err != nil {
		return &input.Error{File: path, Line: input.Line(root, "tools"), Cause: phrase.OfError(err)}
	}
	a.verifier.Tools = own.Tools
	return a.settings.MergeConfigMap(values)
}
