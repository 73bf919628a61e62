package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2/maybe"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// output is a file that a flag names for writing.
type output struct{ flag, path string }

// inputs lists the files that a verification reads, those that its criteria name among them.
func (a *app) inputs(o verify.Options) []string {
	if a.namedByCriteria == nil && o.Criteria != "" {
		if loaded, err := a.verifier.LoadCriteria(o); err == nil {
			a.namedByCriteria = loaded.Files()
		} else { // the receipt of that fault must not replace them either
			a.namedByCriteria = criteria.NamedFiles(o.Criteria)
		}
	}
	return slices.Concat(o.Links, []string{o.Criteria, o.Run, o.Draft, o.Evidence, o.Before, a.settingsFile}, a.namedByCriteria)
}

// protectInputs refuses an output that would replace an input, or another output.
func (a *app) protectInputs(o verify.Options, outputs ...output) error {
	outputs = slices.DeleteFunc(slices.Clone(outputs), func(out output) bool { return out.path == "" })
	if len(outputs) == 0 {
		return nil
	}
	taken := a.inputs(o)
	for _, out := range outputs {
		if wouldReplace(out.path, taken) {
			return fmt.Errorf("%s names a file that is also an input, or another output; choose another", out.flag)
		}
		taken = append(taken, out.path)
	}
	return nil
}

// wouldReplace reports whether writing to a path would take the place of one of the others, be it there yet or not.
func wouldReplace(path string, others []string) bool {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return false // such as /dev/stdout
	}
	absolute, _ := filepath.Abs(path) // without a working folder, no relative path can be written either
	return slices.ContainsFunc(others, func(other string) bool {
		otherInfo, _ := os.Stat(other)
		otherAbsolute, _ := filepath.Abs(other)
		return other != "" && (os.SameFile(info, otherInfo) || absolute == otherAbsolute)
	})
}

// The permissions of a file that anybody may read, and of one that holds a document's text.
const (
	public  os.FileMode = 0o644
	private os.FileMode = 0o600
)

// save writes a file so that a reader sees all of it or none.
func save(path string, mode os.FileMode, write func(io.Writer) error) error {
	content, err := compose(write)
	if err != nil {
		return err
	}
	if err := replaceFile(path, content, mode); err != nil {
		return &input.Error{File: path, Cause: "cannot be written: " + input.FileError(path, err).Cause}
	}
	return nil
}

func replaceFile(path string, content []byte, mode os.FileMode) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, mode) // such as /dev/stderr, which must not be replaced
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return maybe.WriteFile(path, content, mode)
}
