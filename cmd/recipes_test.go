//go:build unix

package cmd

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// The address that a recipe gives the sandbox. The test has one on a free port instead.
const recipeSandboxURL = "http://127.0.0.1:8787"

var (
	// A step of a recipe is an sh block. A text block right below it shows what it prints.
	recipeStep      = regexp.MustCompile("(?s)```sh\n(.*?)```(\n\n```text\n(.*?)```)?")
	startsSandbox   = regexp.MustCompile(`^acceptcheck sandbox(.*) &$`)
	exitComment     = regexp.MustCompile(`# (?:exits|退出码) (\d+)$`)
	trailingComment = regexp.MustCompile(`(?m) +# .*$`)
	timeOfDay       = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d UTC`)
)

// TestRecipes runs each recipe's own commands, in a copy of the examples. With -update it rewrites the output that they show.
// A command must exit 0, unless it ends in a comment such as "# exits 1".
func TestRecipes(t *testing.T) {
	pages, err := filepath.Glob("../docs/recipes/*.md")
	check(t, err)
	if len(pages) == 0 {
		t.Fatal("there are no recipes")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			followRecipe(t, page, readPage(t, page))
		})
		t.Run("zh/"+filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			translation := filepath.Join("../docs/zh", filepath.Base(page))
			followRecipe(t, translation, readPage(t, translation))
		})
	}
}

func TestChineseRecipesHaveTheSameCommands(t *testing.T) {
	pages, err := filepath.Glob("../docs/recipes/*.md")
	check(t, err)
	for _, page := range pages {
		translation := filepath.Join("../docs/zh", filepath.Base(page))
		want := "export ACCEPTCHECK_LANG=zh\n" + commandsIn(t, page)
		if got := commandsIn(t, translation); got != want {
			t.Errorf("%s has the commands\n%sand should have\n%s", translation, got, want)
		}
	}
	if got, want := commandsIn(t, "../README.zh.md"), commandsIn(t, "../README.md"); strings.ReplaceAll(got, " --lang zh", "") != want {
		t.Errorf("README.zh.md has the commands\n%sand should have\n%s", got, want)
	}
}

// commandsIn returns the commands of a page without their comments.
func commandsIn(t *testing.T, page string) string {
	var commands strings.Builder
	for _, step := range recipeStep.FindAllStringSubmatch(readPage(t, page), -1) {
		commands.WriteString(trailingComment.ReplaceAllString(step[1], ""))
	}
	return commands.String()
}

// TestSharedPageRecipeAcceptsACarefulAgent tries the other ending, which the recipe only tells of.
func TestSharedPageRecipeAcceptsACarefulAgent(t *testing.T) {
	careful := strings.NewReplacer(" --careless", "", "# exits 1", "")
	reader := newTerminal(t)
	for _, step := range recipeStep.FindAllStringSubmatch(readPage(t, "../docs/recipes/shared-page.md"), -1) {
		reader.enter(careful.Replace(step[1]))
	}
}

func followRecipe(t *testing.T, page, text string) {
	reader := newTerminal(t)
	current := recipeStep.ReplaceAllStringFunc(text, func(step string) string {
		parts := recipeStep.FindStringSubmatch(step)
		commands, showsOutput, shown := parts[1], parts[2] != "", parts[3]
		output := reader.enter(commands)
		if !showsOutput {
			return step
		}
		isOutdated := output != shown && !*update
		if output == "" || isOutdated {
			t.Errorf("%s shows\n%sbut these commands\n%sprint\n%s", page, shown, commands, output)
		}
		return strings.TrimSuffix(step, shown+"```") + output + "```"
	})
	if *update {
		check(t, os.WriteFile(page, []byte(current), 0o644))
	}
}

// terminal is a reader's shell, at the root of a clone. Its folder and its variables last from one command to the next.
type terminal struct {
	t          *testing.T
	root       string
	shell      *interp.Runner
	printed    bytes.Buffer
	sandboxURL string
}

func newTerminal(t *testing.T) *terminal {
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	check(t, os.CopyFS(filepath.Join(root, "examples"), os.DirFS("../examples")))

	const nowhere = "http://127.0.0.1:1" // whatever a recipe does, it stays on this machine
	variables := expand.ListEnviron(
		"PATH="+os.Getenv("PATH"), // TestMain has put acceptcheck on it
		"HOME="+t.TempDir(), "TZ=UTC",
		"FEISHU_BASE_URL="+nowhere, "NOTION_BASE_URL="+nowhere, "SLACK_BASE_URL="+nowhere,
		"GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+os.Getenv("GOCOVERDIR"),
	)
	term := &terminal{t: t, root: root, sandboxURL: nowhere}
	term.shell, err = interp.New(
		interp.Dir(root), interp.Env(variables), interp.Params("-o", "pipefail"), interp.StdIO(nil, &term.printed, t.Output()),
	)
	check(t, err)
	return term
}

// enter runs a command from each line, and returns what they print. The folder and the time in it are made the same on every run.
func (term *terminal) enter(commands string) string {
	term.printed.Reset()
	for line := range strings.Lines(commands) {
		line = strings.TrimSpace(line)
		if found := startsSandbox.FindStringSubmatch(line); found != nil {
			term.startSandbox(strings.Fields(found[1]))
			continue
		}
		term.run(strings.ReplaceAll(line, recipeSandboxURL, term.sandboxURL))
	}
	output := strings.ReplaceAll(term.printed.String(), term.root, "/srv")
	return timeOfDay.ReplaceAllString(output, "2027-01-04 09:00 UTC")
}

func (term *terminal) run(line string) {
	command, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	check(term.t, err)
	err = term.shell.Run(term.t.Context(), command)
	status, exited := errors.AsType[interp.ExitStatus](err)
	if !exited {
		check(term.t, err)
	}

	want := "0"
	if found := exitComment.FindStringSubmatch(line); found != nil {
		want = found[1]
	}
	if strconv.Itoa(int(status)) != want {
		term.t.Fatalf("%s\nexits %d, not %s, after\n%s", line, status, want, &term.printed)
	}
}

func (term *terminal) startSandbox(tenants []string) {
	for i, tenant := range tenants {
		tenants[i] = filepath.Join(term.shell.Dir, tenant)
	}
	server, err := newSandbox(tenants)
	check(term.t, err)
	term.sandboxURL, err = server.Listen("127.0.0.1:0")
	check(term.t, err)
	term.t.Cleanup(func() { _ = server.Close() })
}
