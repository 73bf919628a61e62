package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// neutralFolders must serve a new platform without a change.
var neutralFolders = []string{
	"checks", "internal/verify", "internal/evidence", "internal/ledger", "internal/link", "internal/run/draft", "internal/run/reconcile",
}

func TestOnlyProvidersNameAPlatform(t *testing.T) {
	platform := regexp.MustCompile(`(?i)feishu|\blark|notion|\bslack|飞书`)
	for _, folder := range neutralFolders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			if name := platform.Find(source); name != nil {
				t.Errorf("%s names %s", path, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// The validator of result schemas links net/http in, for references that criteria refuse.
// So the project's own packages below checks are held to their direct imports.
func TestChecksReachNothingOutside(t *testing.T) {
	const ownImports = `{{if and .Module .Module.Main}}{{.ImportPath}} {{join .Imports " "}}{{end}}`
	listing, err := exec.Command("go", "list", "-deps", "-f", ownImports, "./checks").Output()
	if err != nil {
		t.Fatal(err)
	}
	outside := regexp.MustCompile(`/providers|larksuite|sqlite|^net$|^net/http|^os/exec$|/internal/(verify|ledger)`)
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		isCheck := strings.Contains(imports[0], "/checks")
		for _, imported := range imports[1:] {
			if outside.MatchString(imported) || isCheck && imported == "os" {
				t.Errorf("%s imports %s", imports[0], imported)
			}
		}
	}
}
