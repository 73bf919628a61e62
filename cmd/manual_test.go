package cmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
)

// An output block follows a comment that says how it was made, from the examples folder:
//
//	<!-- output [of CHECK] [on TENANT]: ARGS -->
var outputBlock = regexp.MustCompile("(?s)<!-- output(?: of (\\w+))?(?: on (\\S+))?: (.*?) -->\n```text\n(.*?)```")

// TestManualShowsRealOutput runs what the manual shows. With -update it rewrites the blocks.
func TestManualShowsRealOutput(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	check(t, err)
	for _, page := range append(pages, "../README.md", "../README.zh.md") {
		written, err := os.ReadFile(page)
		check(t, err)
		current := outputBlock.ReplaceAllStringFunc(string(written), func(block string) string {
			parts := outputBlock.FindStringSubmatch(block)
			output := linesOfCheck(outputOf(t, parts[2], parts[3]), parts[1])
			if output == "" || output != parts[4] && !*update {
				t.Errorf("%s shows\n%sbut acceptcheck %s prints\n%s", page, parts[4], parts[3], output)
			}
			return strings.TrimSuffix(block, parts[4]+"```") + output + "```"
		})
		if *update {
			check(t, os.WriteFile(page, []byte(current), 0o644))
		}
	}
}

func outputOf(t *testing.T, tenant, args string) string {
	var tenants []string
	if tenant != "" {
		tenants = []string{filepath.Join("../examples", tenant)}
	}
	server, err := newSandbox(tenants)
	check(t, err)
	baseURL, err := server.Listen("127.0.0.1:0")
	check(t, err)
	defer server.Close()
	id, secret := server.Credentials()

	command := exec.Command("acceptcheck", strings.Fields(args)...) // TestMain has put it on the path
	command.Dir, command.Env = "../examples", []string{"FEISHU_BASE_URL=" + baseURL, "FEISHU_APP_ID=" + id, "FEISHU_APP_SECRET=" + secret, "GORACE=atexit_sleep_ms=0"}
	output, _ := command.CombinedOutput() // most of these are rejections
	return string(output)
}

// linesOfCheck cuts one check's lines out of a report. With no id it keeps all.
func linesOfCheck(report, id string) string {
	if id == "" {
		return report
	}
	return regexp.MustCompile(`(?m)^  \S+ +` + id + ` .*\n(?:    .*\n)*`).FindString(report)
}

func TestManualNamesEveryCheckAndCode(t *testing.T) {
	page, err := os.ReadFile("../docs/checks.md")
	check(t, err)
	for _, c := range checks.Table {
		_, section, _ := strings.Cut(string(page), "\n## "+c.ID+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		for _, code := range c.Codes {
			if code != "unreadable" && !strings.Contains(section, "`"+code+"`") {
				t.Errorf("docs/checks.md does not explain %s.%s", c.ID, code)
			}
		}
	}
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	check(t, err)
	top, err := filepath.Glob("../*.md")
	check(t, err)
	for _, page := range append(pages, top...) {
		text, err := os.ReadFile(page)
		check(t, err)
		for _, found := range regexp.MustCompile(`\]\(([\w./-]+)[)#]`).FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), found[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
