package cmd

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
)

// An output block follows a comment that says how it was made, from the examples folder:
//
//	<!-- output [of CHECK] [on TENANT]: ARGS -->
var outputBlock = regexp.MustCompile("(?s)<!-- output(?: of (\\w+))?(?: on (\\S+))?: (.*?) -->\n```text\n(.*?)```")

func manualPages(t *testing.T) []string {
	pages := []string{"../checks/claims/README.md", "../internal/run/tools/catalogue/README.md", "../providers/feishu/sandbox/README.md"}
	for _, pattern := range []string{"../*.md", "../docs/*.md", "../docs/*/*.md", "../docs/*/*/*.md"} {
		found, err := filepath.Glob(pattern)
		check(t, err)
		pages = append(pages, found...)
	}
	return pages
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	check(t, err)
	return string(text)
}

// A block that shows a file of the examples folder follows a comment that names it:
//
//	<!-- file: PATH --> or <!-- part of: PATH -->
var fileBlock = regexp.MustCompile("(?s)<!-- (file|part of): (\\S+) -->\n```\\w+\n(.*?)```")

// TestManualShowsRealFiles compares those blocks with their files. With -update it rewrites those that show a whole one.
func TestManualShowsRealFiles(t *testing.T) {
	for _, page := range manualPages(t) {
		current := fileBlock.ReplaceAllStringFunc(readPage(t, page), func(block string) string {
			parts := fileBlock.FindStringSubmatch(block)
			isWhole, path, shown := parts[1] == "file", parts[2], parts[3]
			file := readPage(t, filepath.Join("../examples", path))
			if isWhole && *update {
				return strings.TrimSuffix(block, shown+"```") + file + "```"
			}
			isOnlyAPart := isWhole && shown != file
			if !strings.Contains(file, shown) || isOnlyAPart {
				t.Errorf("%s does not show what examples/%s holds", page, path)
			}
			return block
		})
		if *update {
			check(t, os.WriteFile(page, []byte(current), 0o644))
		}
	}
}

// TestManualShowsRealOutput runs what the manual shows. With -update it rewrites the blocks.
func TestManualShowsRealOutput(t *testing.T) {
	for _, page := range manualPages(t) {
		current := outputBlock.ReplaceAllStringFunc(readPage(t, page), func(block string) string {
			parts := outputBlock.FindStringSubmatch(block)
			checkID, tenant, args, shown := parts[1], parts[2], parts[3], parts[4]
			output := linesOfCheck(outputOf(t, tenant, args), checkID)
			isOutdated := output != shown && !*update
			if output == "" || isOutdated {
				t.Errorf("%s shows\n%sbut acceptcheck %s prints\n%s", page, shown, args, output)
			}
			return strings.TrimSuffix(block, shown+"```") + output + "```"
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
	command.Dir = "../examples"
	command.Env = []string{
		"FEISHU_BASE_URL=" + baseURL, "FEISHU_APP_ID=" + id, "FEISHU_APP_SECRET=" + secret,
		"TZ=UTC", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
	}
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
	page := readPage(t, "../docs/checks.md")
	for _, c := range checks.Table {
		// A check has a section, or a row of the table.
		_, section, _ := strings.Cut(page, "\n## "+c.ID+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		row := regexp.MustCompile("(?m)^\\| `" + c.ID + "` .*").FindString(page)
		explanation := cmp.Or(section, row)
		for _, code := range c.Codes {
			if code != "unreadable" && !strings.Contains(explanation, "`"+code+"`") {
				t.Errorf("docs/checks.md does not explain %s.%s", c.ID, code)
			}
		}
	}
}

// TestManualShowsARealReceipt compares values, since the page has a tighter layout than the program's.
func TestManualShowsARealReceipt(t *testing.T) {
	receiptBlock := regexp.MustCompile("(?s)<!-- receipt: (.*?) -->\n```json\n(.*?)```")
	parts := receiptBlock.FindStringSubmatch(readPage(t, "../docs/receipts.md"))
	if parts == nil {
		t.Fatal("docs/receipts.md shows no receipt")
	}
	args, shown := parts[1], parts[2]
	printed := outputOf(t, "", args)

	variesByRun := regexp.MustCompile(`"(verified_at|read_at|tool_version)": "[^"]+"`)
	decode := func(receipt string) (values any) {
		check(t, json.Unmarshal([]byte(variesByRun.ReplaceAllString(receipt, `"$1": ""`)), &values))
		return values
	}
	if !reflect.DeepEqual(decode(shown), decode(printed)) {
		t.Errorf("docs/receipts.md should show these values:\n%s", printed)
	}
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	relativeLink := regexp.MustCompile(`\]\(([\w./-]*)(?:#([^)]+))?\)`)
	for _, page := range manualPages(t) {
		for _, found := range relativeLink.FindAllStringSubmatch(readPage(t, page), -1) {
			path, anchor := found[1], found[2]
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
				continue
			}
			if anchor != "" && !slices.Contains(anchorsOf(readPage(t, target)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

// anchorsOf returns the names by which GitHub lets a link point to the headings of a page.
func anchorsOf(text string) []string {
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	var anchors []string
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(found[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestContentsListEveryPage(t *testing.T) {
	contents := readPage(t, "../docs/README.md")
	for _, page := range manualPages(t) {
		path, isInDocs := strings.CutPrefix(filepath.ToSlash(page), "../docs/")
		isTranslation := strings.HasPrefix(path, "zh/")
		if !isInDocs || isTranslation || path == "README.md" {
			continue
		}
		if !strings.Contains(contents, "]("+path+")") {
			t.Errorf("docs/README.md does not list %s", path)
		}
	}
}
