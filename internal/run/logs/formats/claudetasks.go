package formats

import (
	"regexp"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// taskNotification opens Claude Code's notice that a background task has ended. The notice lacks the task's output.
const taskNotification = "<task-notification>"

// readNotifications reads the notices in a text.
func (c *claude) readNotifications(text string) {
	for _, notice := range strings.Split(text, taskNotification)[1:] {
		c.endTask(textOfTag(notice, "task-id"), textOfTag(notice, "status"), textOfTag(notice, "summary"))
	}
}

func textOfTag(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, _ := strings.Cut(rest, "</"+tag+">")
	return strings.TrimSpace(inner)
}

// exitInSummary matches the end of a notice's summary, which begins by quoting the command.
var exitInSummary = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`exit code (0|-?[1-9]\d*)\)?$`) })

// endTask passes on how a task ended, as a poll of its process would show it.
func (c *claude) endTask(task, status, summary string) {
	if status == "stopped" {
		status = "killed"
	}
	details := `{"status":` + quote(status)
	if exit := exitInSummary().FindStringSubmatch(summary); exit != nil {
		details += `,"exit_code":` + exit[1]
	}
	c.rec.Notify(task, tools.Use{Details: details + "}"})
}
