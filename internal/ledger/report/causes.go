package report

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// cause is a reason why a delivery was not accepted. Each such delivery has exactly one, which [causeOf] picks.
type cause struct {
	id   string
	name phrase.Phrase
	// alwaysListed says that a report's JSON has it even with a count of zero.
	alwaysListed bool
	// codes lists, as check.code, the findings whose failure points to it.
	//
	// Every code of every check must stand under some cause, and a test says so.
	// Even one that is only ever unknown fails when a person answers no to it.
	codes []string
}

// causes is in the order in which a report lists those with equal counts.
var causes = []*cause{
	outcomeUnknown, budgetExhausted, accessBlocked, notAnnounced, stoppedEarly,
	contentMissing, ruleBroken, contentWrong, falseClaim, stepNotTaken,
}

var (
	outcomeUnknown  = &cause{id: "outcome_unknown", name: phrase.Of("outcome unknown"), alwaysListed: true}
	budgetExhausted = &cause{id: "budget_exhausted", name: phrase.Of("budget exhausted"), alwaysListed: true}
	accessBlocked   = &cause{
		id: "access_blocked", name: phrase.Of("access blocked"), alwaysListed: true,
		codes: []string{
			"access.no_access", "access.nobody_else", "access.unreadable",
			"owner.mismatch", "owner.unreadable",
		},
	}
	notAnnounced = &cause{
		id: "not_announced", name: phrase.Of("not announced"),
		codes: []string{
			"notify.absent", "notify.duplicated", "notify.missing", "notify.forbidden",
			"notify.no_mention", "notify.unread", "notify.unreadable", "notify.unsettled",
			// These block a delivery only when they are about a message or a share.
			"actions.absent", "actions.changed", "actions.duplicated", "actions.refused",
			"actions.unanswered", "actions.unverified", "actions.unreadable", "actions.unsettled",
		},
	}
	stoppedEarly   = &cause{id: "stopped_early", name: phrase.Of("stopped early"), codes: []string{"writes.unfinished", "actions.log_gap"}}
	contentMissing = &cause{
		id: "content_missing", name: phrase.Of("content missing"), alwaysListed: true,
		codes: []string{
			"target.not_found",
			"health.empty", "health.unexpanded", "health.empty_image",
			"sections.missing", "sections.empty",
			"text.missing", "blocks.missing", "draft.missing", "citations.missing", "changes.missing",
			"records.missing", "records.unreadable",
			"preserved.lost", "preserved.overwritten", "preserved.unreadable",
		},
	}
	ruleBroken = &cause{
		id: "rule_broken", name: phrase.Of("a rule broken"),
		codes: []string{
			"trace.forbidden_tool", "trace.required_tool", "trace.too_many_calls", "trace.rule", "trace.log_gap",
			"trace.unexpected_change", "trace.missing_change", "trace.possible_change",
			"result.mismatch", "result.missing", "result.contradicted",
			"exposure.too_open", "exposure.unreadable",
			"criteria.changed", "writes.blind_retry",
		},
	}
	contentWrong = &cause{
		id: "content_wrong", name: phrase.Of("content wrong or duplicated"),
		codes: []string{
			"target.duplicate_document", "target.unreadable",
			"health.collapsed", "health.mojibake", "health.duplicated", "health.untitled", "health.literal_markup", "health.blank_table",
			"title.mismatch", "location.mismatch", "location.unreadable", "freshness.stale", "freshness.unreadable",
			"sections.moved", "sections.duplicated", "text.forbidden",
			"draft.extra", "draft.moved", "draft.duplicated", "draft.changed", "draft.restructured", "draft.unsettled",
			"changes.extra", "changes.moved", "changes.duplicated", "changes.changed", "changes.restructured",
			"records.extra", "records.changed", "records.duplicated", "records.rule",
			"citations.not_from_run", "citations.dead", "citations.unsupported",
			"citations.stale", "citations.unreadable", "citations.undecided",
			"writes.duplicate_document", "writes.overwritten", "writes.unsettled", "writes.unreadable",
			"actions.changed", "actions.duplicated",
		},
	}
	falseClaim = &cause{
		id: "false_claim", name: phrase.Of("a false claim"),
		codes: []string{"claims.unsupported", "claims.wrong_link", "claims.unconfirmed"},
	}
	// stepNotTaken is also the cause of a delivery that has no other.
	stepNotTaken = &cause{id: "step_not_taken", name: phrase.Of("a step not taken"), codes: []string{"actions.nothing_confirmed"}}
)

// causeOf returns the first cause that applies to a delivery that was not accepted.
func causeOf(r *receipt.Receipt) *cause {
	isBlocked := r.Verdict == receipt.Blocked
	switch {
	case r.Verdict == receipt.Undetermined:
		return outcomeUnknown
	case r.Verdict == receipt.Incomplete && stopOf(r) == run.Budget:
		return budgetExhausted
	case isBlocked && (accessBlocked.explains(r) || mustShareAgain(r)):
		return accessBlocked
	case isBlocked && notAnnounced.explains(r):
		return notAnnounced
	case r.Verdict != receipt.Rejected && didNotFinish(r):
		return stoppedEarly
	}
	for _, c := range []*cause{contentMissing, ruleBroken, contentWrong, falseClaim} {
		if c.explains(r) {
			return c
		}
	}
	return stepNotTaken
}

// explains reports whether one of the cause's findings failed, and went into the verdict.
func (c *cause) explains(r *receipt.Receipt) bool { return c.hasFinding(r, receipt.Fail) }

func (c *cause) hasFinding(r *receipt.Receipt, status receipt.Status) bool {
	for check, finding := range r.Findings() {
		if !check.Advisory && finding.Status == status && slices.Contains(c.codes, check.ID+"."+finding.Code) {
			return true
		}
	}
	return false
}

// mustShareAgain tells a refused share from a refused message, since their findings have the same code.
func mustShareAgain(r *receipt.Receipt) bool {
	return slices.ContainsFunc(r.Next, func(next receipt.Next) bool { return next.Action == receipt.Share })
}

// didNotFinish reports whether the run says that it stopped early, or its log breaks off.
func didNotFinish(r *receipt.Receipt) bool {
	return stopOf(r) != run.Completed || stoppedEarly.hasFinding(r, receipt.NotRun)
}

// stopOf returns why the run ended. A delivery with no run counts as completed.
func stopOf(r *receipt.Receipt) run.Stop {
	if r.Run == nil {
		return run.Completed
	}
	return r.Run.Stop
}
