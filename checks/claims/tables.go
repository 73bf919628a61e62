package claims

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

//go:embed words/*.yaml
var wordFiles embed.FS

// wordFile is one of the word tables, as it is written.
type wordFile struct {
	// Variants holds pairs of characters. The first of each is read as the second.
	Variants string               `yaml:"variants"`
	Deeds    map[string]verbForms `yaml:"deeds"`
	Topics   map[string][]string  `yaml:"topics"`
	Roles    map[string][]string  `yaml:"roles"`
	// SourceFiles lists the endings of source files.
	SourceFiles []string `yaml:"source_files"`
}

type verbForms struct {
	Plain   []string `yaml:"plain"`
	Past    []string `yaml:"past"`
	Own     []string `yaml:"own"`
	Results []string `yaml:"results"`
	States  []string `yaml:"states"`
}

// meaning is all that the tables say of a word or a phrase.
type meaning struct {
	roles  role
	deeds  deed
	topics topic
}

// phraseTree holds phrases by their tokens, so that the longest one at a place can be found in one walk.
type phraseTree struct {
	meaning
	next map[string]*phraseTree
}

// vocabulary is the word tables of all languages in one, since a reply may mix them.
type vocabulary struct {
	phrases  phraseTree
	variants map[rune]rune
	// sourceEndings holds the endings of source files, with their dots.
	sourceEndings map[string]bool
}

// known reads the tables when they are first needed.
var known = sync.OnceValue(func() *vocabulary {
	v, err := loadVocabulary(wordFiles)
	if err != nil {
		panic(err) // the tables are part of the program, and a test reads them
	}
	return v
})

func loadVocabulary(files fs.FS) (*vocabulary, error) {
	v := &vocabulary{variants: map[rune]rune{}, sourceEndings: map[string]bool{}}
	paths, err := fs.Glob(files, "words/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := v.load(files, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return v, nil
}

func (v *vocabulary) load(files fs.FS, path string) error {
	content, err := fs.ReadFile(files, path)
	if err != nil {
		return err
	}
	var file wordFile
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return err
	}
	for pair := range strings.FieldsSeq(file.Variants) {
		from, size := utf8.DecodeRuneInString(pair)
		v.variants[from], _ = utf8.DecodeRuneInString(pair[size:])
	}
	for _, ending := range file.SourceFiles {
		v.sourceEndings[ending] = true
	}
	return v.addLists(file)
}

func (v *vocabulary) addLists(file wordFile) error {
	for key, forms := range file.Deeds {
		d, ok := deedNames[key]
		if !ok {
			return fmt.Errorf("there is no deed %q", key)
		}
		v.add(withPlurals(forms.Plain), meaning{roles: plainVerb, deeds: d})
		v.add(forms.Past, meaning{roles: pastVerb, deeds: d})
		v.add(forms.Own, meaning{roles: endsInEd, deeds: d})
		v.add(forms.Results, meaning{roles: resultVerb, deeds: d})
		v.add(forms.States, meaning{roles: stateVerb, deeds: d})
	}
	for key, nouns := range file.Topics {
		t, ok := topicNames[key]
		if !ok {
			return fmt.Errorf("there is no topic %q", key)
		}
		v.add(withPlurals(nouns), meaning{topics: t})
	}
	for key, words := range file.Roles {
		r, ok := roleNames[key]
		if !ok {
			return fmt.Errorf("there is no role %q", key)
		}
		v.add(words, meaning{roles: r})
	}
	return nil
}

// withPlurals adds a form in -s to each word that ends in a Latin letter.
func withPlurals(words []string) []string {
	for _, word := range words {
		if last := word[len(word)-1]; last >= 'a' && last <= 'z' && last != 's' {
			words = append(words, word+"s")
		}
	}
	return words
}

func (v *vocabulary) add(phrases []string, m meaning) {
	var tokens []token
	for _, phrase := range phrases {
		node := &v.phrases
		tokens = v.appendTokens(tokens[:0], phrase)
		for _, t := range tokens {
			node = node.child(t.text)
		}
		node.roles |= m.roles
		node.deeds |= m.deeds
		node.topics |= m.topics
	}
}

// child returns the branch for a token, and makes it if there is none.
func (p *phraseTree) child(text string) *phraseTree {
	if p.next == nil {
		p.next = map[string]*phraseTree{}
	}
	if p.next[text] == nil {
		p.next[text] = &phraseTree{}
	}
	return p.next[text]
}

// longestPhrase returns the meaning of the longest known phrase with which the tokens begin, and how many it takes. That is 0 if none.
func (v *vocabulary) longestPhrase(tokens []token) (m meaning, length int) {
	node := &v.phrases
	for i, t := range tokens {
		if node = node.next[t.text]; node == nil {
			break
		}
		if node.meaning != (meaning{}) {
			m, length = node.meaning, i+1
		}
	}
	return m, length
}

// Prepare reads the tables, which [Read] would otherwise do when it is first called.
func Prepare() { known() }
