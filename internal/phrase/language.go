package phrase

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Language is one of the languages that users are addressed in. The zero value is English.
type Language string

// The languages of the catalogue.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// The Chinese catalogue has a file for each subject. A key is a format as the code
// writes it. In a translation, %[2]s picks an argument by its place.
//
//go:embed zh/*.yaml
var chineseFiles embed.FS

// chineseTranslations reads all the files as one, so that a key in two of them is an error.
func chineseTranslations() (translations map[string]string, err error) {
	names, err := fs.Glob(chineseFiles, "zh/*.yaml")
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, name := range names {
		source, err := chineseFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		all = append(all, source...)
	}
	err = yaml.Unmarshal(all, &translations)
	return translations, err
}

// chinese is loaded when it is first needed. It panics on a fault in the catalogue, which is embedded and tested.
var chinese = sync.OnceValue(func() map[string]string {
	translations, err := chineseTranslations()
	if err != nil {
		panic(err)
	}
	return translations
})

// formatter fills in formats. Both languages write numbers as English does: 10,000.
var formatter = sync.OnceValue(func() *message.Printer { return message.NewPrinter(language.English) })

// ParseLanguage reads a language or locale name such as "zh" or "en_GB.UTF-8".
func ParseLanguage(name string) (Language, error) {
	for _, known := range []Language{English, Chinese} {
		if strings.HasPrefix(strings.ToLower(name), string(known)) {
			return known, nil
		}
	}
	return English, Errorf("unknown language %q: use en or zh", name)
}
