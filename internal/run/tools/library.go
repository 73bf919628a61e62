package tools

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

//go:embed catalogue/*.yaml
var builtInFiles embed.FS

var builtIn = sync.OnceValue(func() *library {
	l, err := readLibrary(builtInFiles)
	if err != nil {
		panic("the built-in catalogue of tools: " + err.Error())
	}
	return l
})

// library is the content of the catalogue's files. It does not change once it is read.
type library struct {
	entries   []*entry
	platforms []*section
	// programs has each program under its own name and those of its packages.
	programs map[string]program
	formats  map[string]*format
}

// section is one file of the catalogue.
type section struct {
	// Platform names the platform whose tools the file describes, if it is about one.
	Platform string `yaml:"platform"`
	// Ordinary marks the file of everyday commands. Only those among them that are actions get a call of their own.
	Ordinary bool               `yaml:"ordinary"`
	Formats  map[string]*format `yaml:"formats"`
	IDs      idShapes           `yaml:"ids"`
	Programs []program          `yaml:"programs"`
	Tools    []Tool             `yaml:"tools"`
	// Hosts, if any, are the only ones on which the file's endpoints count.
	Hosts     []string      `yaml:"hosts"`
	Arguments argumentForms `yaml:"arguments"`
}

// serves reports whether the file's endpoints count on a host.
func (s *section) serves(host string) bool {
	return len(s.Hosts) == 0 || slices.Contains(s.Hosts, fold(host))
}

// idShapes say what a platform's ids look like.
type idShapes struct {
	Document     shape `yaml:"document"`
	DocumentLink shape `yaml:"document_link"`
	Chat         shape `yaml:"chat"`
	// ChatName is what else the platform's own tools take for a chat, where they also take a person. It tells no platform from another.
	ChatName shape `yaml:"chat_name"`
	Person   shape `yaml:"person"`
	Message  shape `yaml:"message"`
	// UUIDs says that the ids of its rows are UUIDs, which a call may spell in several ways.
	UUIDs bool `yaml:"uuids"`
	// Upload is the key of a file that was uploaded before, which a tool takes in place of a path.
	Upload shape `yaml:"upload"`
}

func (ids idShapes) fitDocument(text string) bool {
	return ids.Document.fits(text) || ids.DocumentLink.fits(text)
}

// shape is a regular expression. One that a file leaves out fits nothing.
type shape struct{ pattern *regexp.Regexp }

// UnmarshalText compiles the expression.
func (s *shape) UnmarshalText(text []byte) (err error) {
	s.pattern, err = regexp.Compile(string(text))
	return err
}

func (s shape) fits(text string) bool { return s.pattern != nil && s.pattern.MatchString(text) }

// readLibrary reads every file. Those of platforms come first, because the others have entries that match many tools.
func readLibrary(folder fs.FS) (*library, error) {
	names, err := fs.Glob(folder, "catalogue/*.yaml")
	if err != nil {
		return nil, err
	}
	// Reading them is most of what a short log costs.
	sections, faults := make([]*section, len(names)), make([]error, len(names))
	var reading sync.WaitGroup
	for i, name := range names {
		reading.Go(func() { sections[i], faults[i] = readSection(folder, name) })
	}
	reading.Wait()

	l := &library{programs: map[string]program{}, formats: map[string]*format{}}
	var general []*section
	for i, s := range sections {
		if faults[i] != nil {
			return nil, fmt.Errorf("%s: %w", names[i], faults[i])
		}
		if s.Platform == "" {
			general = append(general, s)
		} else {
			l.platforms = append(l.platforms, s)
		}
	}
	for _, s := range slices.Concat(l.platforms, general) {
		l.add(s)
	}
	return l, nil
}

func readSection(folder fs.FS, name string) (*section, error) {
	text, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	var s section
	return &s, decoder.Decode(&s)
}

func (l *library) add(s *section) {
	maps.Copy(l.formats, s.Formats)
	for _, tool := range s.Tools {
		l.entries = append(l.entries, newEntry(tool, s))
	}
	for _, p := range s.Programs {
		l.programs[p.Name] = p
		for _, name := range p.Packages {
			l.programs[name] = p
		}
	}
}

// isChat reports whether text looks like the id of a chat on some platform.
func (l *library) isChat(text string) bool {
	return slices.ContainsFunc(l.platforms, func(s *section) bool { return s.IDs.Chat.fits(text) })
}

// isDocument reports whether text looks like the id or the link of a document on some platform.
func (l *library) isDocument(text string) bool {
	return slices.ContainsFunc(l.platforms, func(s *section) bool { return s.IDs.fitDocument(text) })
}

// platformByIDs names the platform to which one of a call's ids belongs.
func (l *library) platformByIDs(call run.Call) string {
	for _, s := range l.platforms {
		ids := s.IDs
		if ids.fitDocument(call.Document) || ids.Chat.fits(call.Chat) || ids.Person.fits(call.Who) || ids.Message.fits(call.Message) {
			return s.Platform
		}
	}
	return run.UnknownPlatform
}

// documentIn finds a document's link or id in output that a filter such as jq has cut down to it.
func (l *library) documentIn(output string) string {
	output = strings.TrimSpace(output)
	lastLine := output[strings.LastIndex(output, "\n")+1:]
	for _, candidate := range append(link.Find(output), strings.Trim(lastLine, `" `)) {
		if l.isDocument(candidate) {
			return strings.Clone(candidate)
		}
	}
	return ""
}
