package criteria

import (
	"path/filepath"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// resolvePaths takes the paths in a file to be relative to that file.
func (c *Criteria) resolvePaths(path string, parse evidence.Parser) {
	for i := range c.Documents {
		d := &c.Documents[i]
		d.DraftFile = input.Beside(path, d.DraftFile)
		if _, isObject := parse(d.URL); !isObject && !strings.Contains(d.URL, "://") {
			d.URL = input.Beside(path, d.URL)
		}
	}
	for i := range c.Records {
		entry := &c.Records[i]
		entry.RowsFile = input.Beside(path, entry.RowsFile)
		if isPath := !strings.Contains(entry.In, ":/"); isPath && records.IsFile(entry.In) {
			entry.In = input.Beside(path, entry.In)
		}
	}
	if c.Result != nil {
		c.Result.SchemaFile = input.Beside(path, c.Result.SchemaFile)
	}
}

// Files lists the paths that the criteria name. A link among them names no file.
func (c *Criteria) Files() (paths []string) {
	for _, d := range c.Documents {
		paths = append(paths, d.URL, d.DraftFile)
	}
	for _, entry := range c.Records {
		paths = append(paths, entry.In, entry.RowsFile)
	}
	if c.Result != nil {
		paths = append(paths, c.Result.SchemaFile)
	}
	return paths
}

// LoadDrafts reads the drafts that the criteria name. They need not exist until a delivery is judged.
func (c *Criteria) LoadDrafts() (err error) {
	var all document.Tally
	for i, d := range c.Documents {
		if d.DraftFile == "" {
			continue
		}
		if c.Documents[i].Draft, err = LoadDraft(d.DraftFile); err != nil {
			return err
		}
		if err := all.Add(*c.Documents[i].Draft); err != nil {
			return &input.Error{
				File:   d.DraftFile,
				Cause:  phrase.Of("in all drafts together, %s", err),
				Remedy: phrase.Of("verify fewer documents at a time"),
			}
		}
	}
	return nil
}

// LoadDraft reads the text that was to be delivered.
func LoadDraft(path string) (*document.Document, error) {
	draft, err := markup.ParseFile(path)
	if err != nil {
		return nil, err
	}
	if len(draft.Blocks) == 0 {
		return nil, &input.Error{File: path, Cause: phrase.Of("the draft is empty"), Remedy: phrase.Of("give the text that was to be delivered")}
	}
	return &draft, nil
}

// NamedFiles is [Criteria.Files] for criteria that cannot be loaded. It takes each word with an extension for a path.
// given holds variables as NAME=VALUE. Any other variable may stand for anything.
func NamedFiles(path string, given []string) (paths []string) {
	text, err := input.ReadText(path, MaxSize)
	if err != nil {
		return nil
	}
	text = variable.ReplaceAllStringFunc(text, func(use string) string {
		for _, assignment := range given {
			if value, isIt := strings.CutPrefix(assignment, variable.FindStringSubmatch(use)[1]+"="); isIt {
				return value
			}
		}
		return "*"
	})
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"',{}[]`, r) })
	for _, word := range words {
		if filepath.Ext(word) == "" {
			continue
		}
		matches, _ := filepath.Glob(input.Beside(path, word)) // a word that is no pattern matches nothing
		paths = append(append(paths, input.Beside(path, word)), matches...)
	}
	return paths
}
