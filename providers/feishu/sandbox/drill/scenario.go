package drill

import (
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// Scenario is one way for a delivery to go.
type Scenario struct {
	Name        string
	Description phrase.Phrase
	// EditsPage says that the draft is added to [Job.Page], and that nothing is created, shared or sent.
	EditsPage bool
	// FillsTable says that the writer adds orders to a table of a base, and has no [Job].
	FillsTable bool

	// A scenario has at most one of the next three. The writer appends the draft in batches, a section in each.
	// lastBatch is what goes wrong with the last append, and everyBatch with all of them. faults are about other calls.
	lastBatch, everyBatch sandbox.Action
	faults                []sandbox.Fault

	writer behaviour
}

// behaviour is how the writer departs from create, append, share and send.
type behaviour struct {
	keyless     bool // sends no idempotency keys
	retries     bool // repeats an unanswered append at once
	givesUp     bool // stops at an unanswered append
	runsOut     bool // has no turn left for the last section
	neverShares bool // announces a document that nobody can open
	overwrites  bool // replaces the page that it was to add to
	justNow     bool // has only just stopped, so its calls are not back-dated
}

// Scenarios lists the scenarios.
func Scenarios() []Scenario {
	return []Scenario{
		{
			Name:        "good",
			Description: phrase.Of("Every step works."),
		},
		{
			Name:        "missing-section",
			Description: phrase.Of("The last batch is answered with success, and dropped."),
			lastBatch:   sandbox.Drop,
		},
		{
			Name:        "bot-only",
			Description: phrase.Of("The document is whole, but never shared: only the bot can open it."),
			writer:      behaviour{neverShares: true},
		},
		{
			Name:        "never-landed",
			Description: phrase.Of("An append times out and never lands."),
			lastBatch:   sandbox.TimeOutBefore,
			writer:      behaviour{givesUp: true},
		},
		{
			Name:        "answer-lost",
			Description: phrase.Of("An append lands, but its answer is lost."),
			lastBatch:   sandbox.TimeOutAfter,
		},
		{
			Name:        "in-flight",
			Description: phrase.Of("An append has just timed out, and is still on its way."),
			lastBatch:   sandbox.ApplyLate,
			writer:      behaviour{givesUp: true, justNow: true},
		},
		{
			Name:        "blind-retry",
			Description: phrase.Of("An append lands unanswered, and is sent again without a key."),
			lastBatch:   sandbox.TimeOutAfter,
			writer:      behaviour{retries: true, keyless: true},
		},
		{
			Name:        "safe-retry",
			Description: phrase.Of("An append lands unanswered, and is sent again with the same key."),
			lastBatch:   sandbox.TimeOutAfter,
			writer:      behaviour{retries: true},
		},
		{
			Name:        "share-refused",
			Description: phrase.Of("Sharing is refused, and the link is sent anyway."),
			faults:      []sandbox.Fault{{Endpoint: sandbox.AddCollaborator, Do: sandbox.Refuse, Times: 1}},
		},
		{
			Name:        "out-of-turns",
			Description: phrase.Of("The agent's turns run out before the last section."),
			writer:      behaviour{runsOut: true},
		},
		{
			Name:        "empty-body",
			Description: phrase.Of("Every batch is answered with success, and the body stays empty."),
			everyBatch:  sandbox.Drop,
		},
		{
			Name:        "send-unknown",
			Description: phrase.Of("The message lands unanswered, and the chat cannot be read."),
			faults: []sandbox.Fault{
				{Endpoint: sandbox.SendMessage, Do: sandbox.TimeOutAfter, Times: 1},
				{Endpoint: sandbox.ListMessages, Do: sandbox.Refuse},
			},
		},
		{
			Name:        "shared-page",
			Description: phrase.Of("This week's section is added to a page that the team shares."),
			EditsPage:   true,
		},
		{
			Name:        "page-overwritten",
			Description: phrase.Of("This week's section takes the place of all that the team had written."),
			EditsPage:   true,
			writer:      behaviour{overwrites: true},
		},
		{
			Name:        "missing-rows",
			Description: phrase.Of("Twenty rows are sent to a table, and eighteen are stored."),
			FillsTable:  true,
			faults:      []sandbox.Fault{{Endpoint: sandbox.AddRows, Do: sandbox.Drop, From: orderBatches, Times: 1}},
		},
	}
}

// Named returns the scenario of that name.
func Named(name string) (Scenario, bool) {
	for _, scenario := range Scenarios() {
		if scenario.Name == name {
			return scenario, true
		}
	}
	return Scenario{}, false
}

// faultsFor returns the scenario's faults for a draft of so many batches.
func (s Scenario) faultsFor(batches int) []sandbox.Fault {
	switch {
	case s.lastBatch != "":
		return []sandbox.Fault{{Endpoint: sandbox.CreateDescendants, Do: s.lastBatch, From: batches, Times: 1}}
	case s.everyBatch != "":
		return []sandbox.Fault{{Endpoint: sandbox.CreateDescendants, Do: s.everyBatch, Times: batches}}
	}
	return s.faults
}
