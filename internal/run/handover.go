package run

import (
	"regexp"
	"slices"
	"strings"
)

// handover matches the letters of a tool's whole name. A part is not enough, since transfer_to_savings moves money.
var handover = regexp.MustCompile(`^(transfer|escalate|handoff|handover)to(humans?|humanagents?|humansupport|liveagent|operator)$`)

// CallsInAPerson reports whether the call only passes the conversation on to a person, as transfer_to_human_agents does.
func (c Call) CallsInAPerson() bool {
	withoutSeparators := strings.NewReplacer("_", "", "-", "", ".", "", " ", "")
	saysSo := func(name string) bool { return handover.MatchString(withoutSeparators.Replace(strings.ToLower(name))) }
	return saysSo(c.Tool) || slices.ContainsFunc(c.Aliases, saysSo)
}
