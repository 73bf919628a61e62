package tools

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

var (
	handoverVerbs = []string{"transfer", "escalate", "handoff", "handover", "hand off", "hand over"}
	people        = []string{"human", "humans", "human agent", "human agents", "human support", "live agent", "operator"}
)

// CallsInAPerson reports whether a call only passes the conversation on to a person, as transfer_to_human_agents does.
// The whole name must say so, since transfer_to_savings moves money.
func CallsInAPerson(call run.Call) bool {
	saysSo := func(name string) bool {
		verb, whom, _ := strings.Cut(strings.Join(wordsOf(name), " "), " to ")
		return slices.Contains(handoverVerbs, verb) && slices.Contains(people, whom)
	}
	return saysSo(call.Tool) || slices.ContainsFunc(call.Aliases, saysSo)
}
