package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Agent says where and how an agent program keeps its hooks.
type Agent struct {
	// Name is what the command line calls it, and Title what its makers do.
	Name, Title string
	// FirstUse is what the user must do before the agent runs a new hook, if anything.
	FirstUse phrase.Phrase

	// The settings are in file, in folder, which stands in a project or in the user's home.
	folder, file string
	// folderVariable moves the user's folder elsewhere. homeVariable moves the home that it stands in. An agent has one of the two.
	folderVariable, homeVariable string
	// takesComments says that the agent reads a settings file with comments.
	takesComments bool

	event       string
	timeoutUnit time.Duration
}

var agents = []Agent{
	{
		Name: "claude", Title: "Claude Code",
		folder: ".claude", file: "settings.json", folderVariable: "CLAUDE_CONFIG_DIR",
		event: "Stop", timeoutUnit: time.Second,
	},
	{
		Name: "codex", Title: "Codex",
		FirstUse: phrase.Of("Codex skips a new hook until you trust it: start Codex, trust the project if it asks, and run /hooks."),
		folder:   ".codex", file: "hooks.json", folderVariable: "CODEX_HOME",
		event: "Stop", timeoutUnit: time.Second,
	},
	{
		Name: "gemini", Title: "Gemini CLI",
		folder: ".gemini", file: "settings.json", homeVariable: "GEMINI_CLI_HOME", takesComments: true,
		event: "AfterAgent", timeoutUnit: time.Millisecond,
	},
	{
		Name: "qwen", Title: "Qwen Code",
		folder: ".qwen", file: "settings.json", folderVariable: "QWEN_HOME", takesComments: true,
		event: "Stop", timeoutUnit: time.Second,
	},
}

// Names lists the agents. The first is the default.
func Names() []string {
	names := make([]string, len(agents))
	for i, agent := range agents {
		names[i] = agent.Name
	}
	return names
}

// Named returns the agent of a name, in any letter case.
func Named(name string) (Agent, error) {
	at := slices.Index(Names(), strings.ToLower(name))
	if at < 0 {
		return Agent{}, phrase.Errorf("there is no hook for %q; name one of %s", name, strings.Join(Names(), ", "))
	}
	return agents[at], nil
}

// ProjectSettings returns the path of the agent's settings for the working folder.
func (a Agent) ProjectSettings() string { return filepath.Join(a.folder, a.file) }

// UserSettings returns the path of the agent's settings for all of the user's projects.
func (a Agent) UserSettings() (string, error) {
	if folder := os.Getenv(a.folderVariable); folder != "" {
		return filepath.Join(folder, a.file), nil
	}
	if home := os.Getenv(a.homeVariable); home != "" {
		return filepath.Join(home, a.folder, a.file), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, a.folder, a.file), err
}
