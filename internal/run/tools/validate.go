package tools

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/glob"
)

var (
	effects    = []run.Effect{run.Create, run.Write, run.Share, run.Notify, run.Read, run.Change, run.Local, unknownEffect}
	modes      = []run.Mode{run.Append, run.Replace, run.InPlace, run.Delete}
	operations = []run.Operation{
		run.ReplaceText, run.InsertBefore, run.InsertAfter, run.DeleteText, run.Tick, run.Untick, run.Alter, run.Restyle,
	}
	reaches = []files.Reach{files.NoFiles, files.NamedFiles, files.AnyFiles}
)

// Validate says what is wrong with the first bad entry.
func Validate(entries []Tool) error {
	for i, tool := range entries {
		if err := tool.validate(); err != nil {
			return fmt.Errorf("entry %d of tools %w", i+1, err)
		}
	}
	return nil
}

func (t Tool) validate() error {
	if len(t.Unknown) > 0 {
		key := slices.Min(slices.Collect(maps.Keys(t.Unknown)))
		return fmt.Errorf("has the unknown key %q; the nearest known key is %q", key, input.Nearest(key, keysOf[Tool]()))
	}
	patterns := slices.Concat(t.Name, t.ExactName, t.Command, t.Endpoint)
	if len(patterns) == 0 {
		return errors.New("matches nothing; give it a name or a command")
	}
	for _, pattern := range patterns {
		if !glob.Valid(pattern) {
			return fmt.Errorf("has the bad pattern %q; write a name, with * for any text", pattern)
		}
	}
	if fold(t.Mode) == run.Delete && fold(t.Effect) != run.Change {
		return errors.New("has the mode delete, which needs the effect change")
	}
	return cmp.Or(
		oneOf("effect", t.Effect, effects),
		oneOf("mode", t.Mode, modes),
		oneOf("touches", t.Touches, reaches),
		oneOf("dialect", t.Dialect, []string{markup.NotionDialect}),
		oneOf("title_format", t.TitleFormat, slices.Sorted(maps.Keys(builtIn().formats))),
		t.validateEdits(),
		t.validateRecords(),
		t.validateFormat(),
		validatePaths("", reflect.ValueOf(t)),
	)
}

func (t Tool) validateEdits() error {
	for _, rule := range t.Edits {
		if !slices.Contains(operations, fold(rule.Operation)) {
			return fmt.Errorf("has an edit with the operation %q; use one of %v", rule.Operation, operations)
		}
	}
	return nil
}

func (t Tool) validateFormat() error {
	needsFormat := len(t.JSON)+len(t.NewBlocks)+len(t.OldBlock) > 0 || len(t.Records) > 0 && t.Format != ""
	if !needsFormat || builtIn().formats[t.Format] != nil {
		return nil
	}
	return fmt.Errorf("has json in the format %q; use one of %v", t.Format, slices.Sorted(maps.Keys(builtIn().formats)))
}

// oneOf refuses a value that is given and not among those allowed.
func oneOf[Word ~string](key string, value Word, allowed []Word) error {
	if value == "" || slices.Contains(allowed, fold(value)) {
		return nil
	}
	return fmt.Errorf("has the %s %q; use one of %v", key, value, allowed)
}

// validatePaths checks every [Paths] and [Conditions] in the value of a key, at any depth.
func validatePaths(key string, value reflect.Value) error {
	value = reflect.Indirect(value)
	switch value.Kind() {
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if err := validatePaths(field.Tag.Get("yaml"), inner); err != nil {
				return err
			}
		}
	case reflect.Slice:
		return validateList(key, value)
	}
	return nil
}

func validateList(key string, list reflect.Value) error {
	if paths, ok := reflect.TypeAssert[interface{ validate() error }](list); ok {
		if err := paths.validate(); err != nil {
			return fmt.Errorf("has a bad %s: %w", key, err)
		}
	}
	for i := range list.Len() {
		if err := validatePaths(key, list.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// keysOf lists the keys that a struct has in YAML.
func keysOf[Struct any]() []string {
	var keys []string
	for field := range reflect.TypeFor[Struct]().Fields() {
		keys = append(keys, field.Tag.Get("yaml"))
	}
	return keys
}
