package hook

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// maxSetUpSteps keeps the message short enough for a line or two of an agent's screen.
const maxSetUpSteps = 2

// wordsForUser says how the delivery stands, why the agent was left to stop, and what only the user can do.
func wordsForUser(printer phrase.Printer, r *receipt.Receipt, why phrase.Phrase, verifyCommand []string) string {
	message := []string{printer.Sayf("acceptcheck: %s", r.Summary)}
	if !why.IsZero() {
		message = append(message, printer.Say(why))
	}
	message = append(message, setUpSteps(r)...)
	if verifyCommand != nil {
		message = append(message, printer.Sayf("The whole report: %s", shellLine(verifyCommand)))
	}
	return lines(message...)
}

// whyNotSentBack explains a response. There is nothing to explain where the agent could not have helped, or has said so itself.
func whyNotSentBack(r response, countFault error) phrase.Phrase {
	switch r {
	case tellWhileTasksRun:
		return phrase.Of("The agent is not sent back while it has tasks in the background.")
	case tellOfSameFindings:
		return phrase.Of("The agent was sent back for this, and the delivery is still not accepted.")
	case tellAfterLastTry:
		return phrase.Of("The agent was sent back %d times, and the delivery is still not accepted.", maxTries)
	case tellWithoutCount:
		return phrase.Of("The agent is not sent back, since its tries cannot be counted: %s.", countFault)
	}
	return phrase.Phrase{}
}

// setUpSteps returns the first steps that ask for a credential, a scope or a setting.
func setUpSteps(r *receipt.Receipt) []string {
	var steps []string
	for _, next := range r.Next {
		if next.Action == receipt.FixSetup || next.Action == receipt.GrantScope {
			steps = append(steps, next.Message)
		}
	}
	return steps[:min(len(steps), maxSetUpSteps)]
}

func shellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i], _ = syntax.Quote(word, syntax.LangBash) // it fails only on a NUL, which no argument or path can hold
	}
	return strings.Join(quoted, " ")
}
