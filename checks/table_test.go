package checks

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestEveryCheckIsDescribed(t *testing.T) {
	for _, check := range Table {
		if check.Doc.IsZero() || len(check.Codes) == 0 {
			t.Errorf("%s lacks a description or codes", check.ID)
		}
	}
}

// The validator of result schemas links net/http in, for references that criteria refuse.
// So the project's own packages below checks are held to their direct imports.
func TestChecksReachNothingOutside(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{if and .Module .Module.Main}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	outside := regexp.MustCompile(`/providers/|larksuite|sqlite|^net$|^net/http|^os/exec$|/internal/(verify|sandbox|ledger)`)
	for line := range strings.Lines(string(listing)) {
		imports := strings.Fields(line)
		for _, imported := range imports[1:] {
			if outside.MatchString(imported) || imported == "os" && strings.HasSuffix(imports[0], "/checks") {
				t.Errorf("%s imports %s", imports[0], imported)
			}
		}
	}
}
