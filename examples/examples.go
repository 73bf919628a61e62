// Package examples embeds the weekly report, on which the demo and the default sandbox run.
package examples

import (
	"embed"
	"os"
	"path/filepath"
)

//go:embed weekly-report
var files embed.FS

// WithWeeklyReport copies the example to a temporary folder, and calls use with that folder.
func WithWeeklyReport(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "acceptcheck-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	return use(filepath.Join(folder, "weekly-report"))
}
