package phrase

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
)

// Language is one of the languages that reports are written in. The zero value is English.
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

var (
	english = sync.OnceValue(func() *message.Printer { return message.NewPrinter(language.English) })
	chinese = sync.OnceValue(newChinesePrinter)
)

// newChinesePrinter panics on a fault in the catalogue, which is embedded and tested.
func newChinesePrinter() *message.Printer {
	translations, err := chineseTranslations()
	if err != nil {
		panic(err)
	}
	messages := catalog.NewBuilder()
	for key, translation := range translations {
		if err := messages.SetString(language.Chinese, key, translation); err != nil {
			panic(err)
		}
	}
	return message.NewPrinter(language.Chinese, message.Catalog(messages))
}

// ParseLanguage reads a language or locale name such as "zh" or "en_GB.UTF-8".
func ParseLanguage(name string) (Language, error) {
	for _, known := range []Language{English, Chinese} {
		if strings.HasPrefix(strings.ToLower(name), string(known)) {
			return known, nil
		}
	}
	return English, fmt.Errorf("unknown language %q: use en or zh", name)
}
