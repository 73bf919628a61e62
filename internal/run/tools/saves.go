package tools

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Saves says what a tool does to local files. It gives one file a Text, replaces Old by New in it, or applies a Patch or Changes.
type Saves struct {
	Path Paths `yaml:"path"`
	Text Paths `yaml:"text"`
	Old  Paths `yaml:"old"`
	New  Paths `yaml:"new"`
	// Everywhere holds if every occurrence of Old is replaced. Otherwise there must be just one.
	Everywhere Conditions `yaml:"everywhere"`
	// Patch is in the form that apply_patch takes.
	Patch Paths `yaml:"patch"`
	// Changes is Codex's report of a patch: each path with its new content or a unified diff.
	Changes Paths `yaml:"changes"`
}

// followFiles notes what a call that is no shell call did to local files.
func (c *Catalogue) followFiles(m match, call run.Call) {
	saves := m.entry.Saves
	if saves == nil {
		if name := m.name(m.entry.File); call.Effect == run.Read && name != "" {
			c.files.Note(files.Resolve(m.dir, name))
		}
		c.files.ForgetWithin(m.reach(), m.argumentTexts())
		return
	}
	applied := call.Outcome == run.OK && !m.holds(m.entry.Lossy)
	name, patch, changes := m.name(saves.Path), m.first(saves.Patch), m.first(saves.Changes)
	switch {
	case name != "":
		c.save(m, files.Resolve(m.dir, name), applied)
	case patch.Type == gjson.String:
		c.files.ApplyPatch(m.dir, wholeText(patch), applied)
	case changes.Type == gjson.JSON:
		for name, change := range changes.ForEach {
			c.change(m.dir, cmp.Or(name.Str, change.Get("path").Str), change, applied)
		}
	default:
		c.files.ForgetAll()
	}
}

// argumentTexts lists the arguments that may name files, if the entry says that only named files change.
func (m match) argumentTexts() []string {
	if fold(m.entry.Touches) != files.NamedFiles {
		return nil
	}
	var texts []string
	for _, value := range m.args.ForEach {
		texts = append(texts, value.String())
	}
	return texts
}

func (c *Catalogue) save(m match, name string, applied bool) {
	saves := m.entry.Saves
	if !applied {
		c.files.Write(name, files.Unknown)
		return
	}
	if text := m.first(saves.Text); text.Exists() {
		c.files.Write(name, wholeText(text))
		return
	}
	text := c.files.Read(name)
	for _, item := range m.items() {
		m.item = item
		text = files.Replace(text, wholeText(m.first(saves.Old)), wholeText(m.first(saves.New)), m.holds(saves.Everywhere))
	}
	if !isWhole(text) {
		text = files.Unknown
	}
	c.files.Write(name, text)
}

// change follows one file of Codex's report of a patch.
func (c *Catalogue) change(dir, name string, change gjson.Result, applied bool) {
	name = files.Resolve(dir, cmp.Or(name, files.Unknown))
	text := files.Unknown
	switch kind := change.Get("type").Str; {
	case applied && kind == "add":
		text = wholeText(change.Get("content"))
	case applied && kind == "update":
		text = files.ApplyDiff(c.files.Read(name), wholeText(change.Get("unified_diff")))
	}
	if target := change.Get("move_path").Str; target != "" {
		c.files.Forget(name)
		name = files.Resolve(dir, target)
	}
	c.files.Write(name, text)
}

// wholeText returns a string that the log holds whole, and otherwise [files.Unknown].
func wholeText(value gjson.Result) string {
	if value.Type != gjson.String || !isWhole(value.Str) {
		return files.Unknown
	}
	return value.Str
}

// reach says which files the call may change in ways that are not followed.
func (m match) reach() files.Reach {
	if m.entry.Touches != "" {
		return fold(m.entry.Touches)
	}
	switch m.effect().effect {
	case "", run.Local:
		return files.AnyFiles
	case run.Change:
		// A change by a tool that is not known to work on a platform may well be to a file.
		if m.entry.section.Platform == "" {
			return files.AnyFiles
		}
	}
	return files.NoFiles
}

// items lists the parts of a call: those of the list that the entry's key "each" finds, or else the one value there.
// A call with too many parts has one that is empty, which no rule describes.
func (m match) items() []gjson.Result {
	items := m.first(m.entry.Each).Array()
	if len(items) == 0 || len(items) > maxParts {
		return []gjson.Result{{}}
	}
	return items
}
