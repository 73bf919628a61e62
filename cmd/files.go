package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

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
			a.namedByCriteria = criteria.NamedFiles(o.Criteria, o.Vars)
		}
	}
	log := o.Run
	if log == "-" {
		log = os.Stdin.Name() // which is a file, if the shell redirected one
	}
	return slices.Concat(o.Links, []string{o.Criteria, log, o.Draft, o.Evidence, o.Before, a.settingsFile}, a.namedByCriteria)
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
	return slices.ContainsFunc(others, func(other string) bool {
		otherInfo, _ := os.Stat(other)
		return other != "" && (os.SameFile(info, otherInfo) || resolve(path) == resolve(other))
	})
}

// resolve returns where a file is or would be, whatever links lead to its folder.
func resolve(path string) string {
	absolute, _ := filepath.Abs(path) // without a working folder, no relative path can be written either
	if folder, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		return filepath.Join(folder, filepath.Base(absolute))
	}
	return absolute
}

// The permissions of a file that anybody may read, and of one that holds a document's text.
const (
	public  os.FileMode = 0o644
	private os.FileMode = 0o600
)

// save writes a file so that a reader sees all of it or none.
func save(path string, mode os.FileMode, write func(io.Writer) error) error {
	if err := replaceFile(path, mode, write); err != nil {
		return &input.Error{File: path, Cause: "cannot be written: " + input.FileError(path, err).Cause}
	}
	return nil
}

func replaceFile(path string, mode os.FileMode, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeComposed(path, mode, write) // such as /dev/stderr, which must not be replaced
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return writeWhole(path, mode, write)
}

// writeComposed writes into the file itself, and so holds the content in memory until it is complete.
func writeComposed(path string, mode os.FileMode, write func(io.Writer) error) error {
	content, err := compose(write)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, mode)
}
