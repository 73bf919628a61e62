// Package examples embeds the examples on which the demo and the default sandbox run.
package examples

import (
	"embed"
	"os"
	"path/filepath"
)

// The folders that are embedded.
const (
	WeeklyReport  = "weekly-report"
	SharedPage    = "shared-page"
	AddressChange = "address-change"
)

//go:embed weekly-report shared-page
//go:embed address-change/*.yaml address-change/result.schema.json
var files embed.FS

// With copies the examples to a temporary folder, and calls use with the folder of the one that is named.
func With(name string, use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "acceptcheck-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	return use(filepath.Join(folder, name))
}
