package formats

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// Gemini CLI and Qwen Code hold messages as the Gemini API does, in parts of text, functionCall and functionResponse.

// delegatingTools hand work to a sub-agent, whose calls these logs leave out.
var delegatingTools = []string{"agent", "task", "invoke_agent", "delegate_to_agent", "generalist", "codebase_investigator"}

// beginCall notes a call in a log that does not show what sub-agents do.
func (b *base) beginCall(id, tool string, args gjson.Result) {
	if slices.Contains(delegatingTools, tool) {
		b.rec.MayLackCalls()
	}
	b.rec.Begin(id, tool, asJSON(args))
	b.rec.AtWork()
}

// idOfFunction returns what pairs a functionCall with its functionResponse.
func idOfFunction(function gjson.Result) string { return first(function, "id", "name").String() }

// answerOfFunction reads a functionResponse. Its "output" does not mean success, since a command that failed has one too.
func answerOfFunction(function gjson.Result) tools.Use {
	response := function.Get("response")
	if failure := first(response, "error"); failure.Exists() {
		return answerOf(failure, run.Refused)
	}
	output := first(response, "output", "@this")
	if output.Type != gjson.String {
		return answerOf(output, "")
	}
	return answerOfOutput(function.Get("name").Str, output.Str)
}

// answerOfOutput reads the text that one of these agents' tools returned.
func answerOfOutput(tool, output string) tools.Use {
	if inner, isFenced := strings.CutPrefix(output, "<untrusted_context>\n"); isFenced {
		output = strings.TrimSuffix(inner, "\n</untrusted_context>")
	}
	answer := tools.Use{Result: textAsJSON(output)}
	if tool != "run_shell_command" {
		return answer
	}
	switch {
	case hasAnyPrefix(output, "Command moved to background", "Command is running in background", "Background command started"):
		answer.Details = `{"status":"running"}`
	case hasAnyPrefix(output, "Command was automatically cancelled", "Command timed out"):
		answer.Outcome = run.TimedOut
	case strings.HasPrefix(output, "Command was cancelled"):
		answer.Outcome = run.Pending
	}
	return answer
}

// withStatus adds what the agent's own status of a call says to an answer.
func withStatus(answer tools.Use, status string) tools.Use {
	switch {
	case status == "cancelled": // before it began, or while it ran
		answer.Outcome = run.Pending
	case status == "error" && answer.Outcome == "":
		answer.Outcome = run.Refused
	}
	return answer
}

func hasFunctionResponse(parts gjson.Result) bool {
	return slices.ContainsFunc(elements(parts), func(part gjson.Result) bool { return part.Get("functionResponse").Exists() })
}
