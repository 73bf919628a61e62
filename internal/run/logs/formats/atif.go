package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isATIF(e scan.Entry) bool { return strings.HasPrefix(e.Get("schema_version").Str, "ATIF") }

// atif reads a trajectory in the Agent Trajectory Interchange Format. The whole trajectory is one entry,
// since a step may refer to a sub-agent's trajectory that stands after it.
type atif struct {
	base
	isRead bool
}

func openATIF(b base) reader { return &atif{base: b} }

func (a *atif) read(e scan.Entry) {
	switch {
	case !isATIF(e):
	case a.isRead:
		a.refuseSecondRun()
	case !strings.HasPrefix(e.Get("schema_version").Str, "ATIF-v1.") || !e.Get("steps").IsArray():
		a.rec.Refuse(phrase.Of("this is %.20q, or lacks its steps", e.Get("schema_version").Str), phrase.Of("give a trajectory of ATIF-v1"))
	default:
		a.isRead = true
		a.readTrajectory(e.Result, false)
		a.rec.NotAtWork() // it is written once the run is over, and says nothing of how that ended
	}
}

// atifTrajectory is what the steps of one trajectory share.
type atifTrajectory struct {
	isSubagents bool
	// embedded holds the sub-agents' trajectories that have not been read, by id.
	embedded map[string]gjson.Result
}

func (a *atif) readTrajectory(trajectory gjson.Result, isSubagents bool) {
	t := atifTrajectory{isSubagents: isSubagents, embedded: map[string]gjson.Result{}}
	embedded := elements(trajectory.Get("subagent_trajectories"))
	for _, one := range embedded {
		t.embedded[one.Get("trajectory_id").Str] = one
	}
	for _, step := range elements(trajectory.Get("steps")) {
		a.readStep(t, step)
	}
	for _, one := range embedded {
		a.readEmbedded(t, one.Get("trajectory_id").Str) // in case no step refers to it
	}
	if trajectory.Get("continued_trajectory_ref").Str != "" {
		a.rec.MayLackCalls()
	}
}

// readEmbedded reads a sub-agent's trajectory, unless it has been read, and reports whether the file holds it.
func (a *atif) readEmbedded(t atifTrajectory, id string) bool {
	trajectory, found := t.embedded[id]
	if trajectory.Exists() {
		t.embedded[id] = gjson.Result{}
		a.readTrajectory(trajectory, true)
	}
	return found
}

func (a *atif) readStep(t atifTrajectory, step gjson.Result) {
	isCopy := step.Get("is_copied_context").Bool()
	if isCopy && t.isSubagents {
		return
	}
	a.rec.Tick(timeOf(step.Get("timestamp")))
	source, text := step.Get("source").Str, textOf(step.Get("message"))
	switch {
	case t.isSubagents:
	case source == "user":
		a.rec.Ask(text)
	case source == "agent":
		a.say(text)
	default:
		a.rec.Hear(text)
	}
	if isCopy {
		a.rec.MayLackCalls() // the run began in another file
	}

	var ids []string
	for _, call := range elements(step.Get("tool_calls")) {
		id := call.Get("tool_call_id").Str
		ids = append(ids, id)
		a.rec.Begin(id, call.Get("function_name").Str, asJSON(call.Get("arguments")))
	}
	unnamed := a.readResults(t, elements(step.Get("observation.results")))
	if source == "agent" {
		a.pairByOrder(ids, unnamed)
	}
}

// readResults reads the results of a step, and returns those that name no call.
func (a *atif) readResults(t atifTrajectory, results []gjson.Result) (unnamed []gjson.Result) {
	for _, result := range results {
		subagents := elements(result.Get("subagent_trajectory_ref"))
		for _, subagent := range subagents {
			if !a.readEmbedded(t, subagent.Get("trajectory_id").Str) {
				a.rec.MayLackCalls()
			}
		}
		if id := result.Get("source_call_id").Str; id != "" {
			a.rec.End(id, answerOf(result.Get("content"), ""))
		} else if len(subagents) == 0 {
			unnamed = append(unnamed, result)
		}
	}
	return unnamed
}

// pairByOrder gives results that name no call to the step's calls that have none, if there is one for each.
func (a *atif) pairByOrder(ids []string, results []gjson.Result) {
	unanswered := slices.DeleteFunc(ids, func(id string) bool { return !a.rec.IsOpen(id) })
	switch {
	case len(results) == len(unanswered):
		for i, id := range unanswered {
			a.rec.End(id, answerOf(results[i].Get("content"), ""))
		}
	case len(results) > len(unanswered): // the agent acted in some other way than by calling a tool
		a.rec.Gap(run.HiddenCalls)
	}
}
