package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// runFolder is the folder of trial --out. It holds CASE/N.record.json and CASE/N.receipt.json for each run.
type runFolder string

// prepare makes a folder for each case, and removes the runs of an earlier trial from it, which could pass for this one's.
// It refuses to if one of them is an input.
func (f runFolder) prepare(suite *trial.Suite, otherInputs ...string) error {
	isOfARun := regexp.MustCompile(`^\d+\.(record|receipt)\.json$`).MatchString
	inputs := map[string]bool{}
	for _, path := range slices.Concat(suite.Files, otherInputs) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			inputs[resolve(path)], inputs[resolve(target)] = true, true
		}
	}
	var earlier []string
	for _, c := range suite.Cases {
		folder := filepath.Join(string(f), c.Folder)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return &input.Error{File: folder, Cause: "cannot be made: " + input.FileError(folder, err).Cause}
		}
		entries, _ := os.ReadDir(folder) // if it cannot be read, writing to it will say why
		for _, entry := range entries {
			if isOfARun(entry.Name()) {
				earlier = append(earlier, filepath.Join(folder, entry.Name()))
			}
		}
	}
	if i := slices.IndexFunc(earlier, func(path string) bool { return inputs[resolve(path)] }); i >= 0 {
		return fmt.Errorf("--out would replace %s, which is an input; choose another folder", earlier[i])
	}
	for _, path := range earlier {
		if err := os.Remove(path); err != nil {
			return input.FileError(path, err)
		}
	}
	return nil
}

// keep is a [trial.Runner.Keep].
func (f runFolder) keep(judged *trial.Run, record []byte) error {
	path := func(kind string) string {
		return filepath.Join(string(f), judged.Case.Folder, fmt.Sprintf("%d.%s.json", judged.Number, kind))
	}
	if record != nil {
		judged.RecordFile = path("record")
		if err := save(judged.RecordFile, private, writing(string(record))); err != nil {
			return err
		}
	}
	judged.ReceiptFile = path("receipt")
	return save(judged.ReceiptFile, public, func(w io.Writer) error { return receipt.WriteJSON(w, judged.Receipt) })
}
