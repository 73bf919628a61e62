// Package schemas embeds the JSON Schemas that define acceptcheck's file formats.
package schemas

import (
	"embed"
	"io/fs"
	"strings"
)

const suffix = ".schema.json"

//go:embed *.schema.json
var files embed.FS

// Source returns the schema called name, such as "criteria".
func Source(name string) ([]byte, error) {
	return files.ReadFile(name + suffix)
}

// Names lists the schemas in alphabetical order.
func Names() []string {
	names, _ := fs.Glob(files, "*"+suffix) // the pattern is well formed
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, suffix)
	}
	return names
}
