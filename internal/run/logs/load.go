// Package logs reads agents' logs into a [run.Record].
package logs

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// Options say which part of a log counts and which tools the user has described.
type Options struct {
	Since       time.Time
	LastRequest bool
	Tools       []tools.Tool
}

// Load reads the log at path, or stdin if path is "-".
func Load(path string, stdin io.Reader, _ Options) (*run.Record, error) {
	record := &run.Record{Version: 1, Stop: run.Completed, Complete: true, Calls: []run.Call{}, Format: "native", Modified: time.Now()}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, input.FileError(path, err)
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil {
			record.Modified = info.ModTime()
		}
		stdin = file
	}
	text, err := io.ReadAll(stdin)
	if err != nil {
		return nil, input.FileError(path, err)
	}
	if _, err := input.Parse(path, string(text), "run"); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, record); err != nil {
		return nil, input.FileError(path, err)
	}
	record.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(text))
	return record, nil
}
