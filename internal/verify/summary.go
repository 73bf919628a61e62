package verify

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var completenessUnchecked = phrase.Of("Completeness was not checked, since nothing says what it should hold.")

// summarize says how things stand, in words that an agent can send in place of its own "done".
func summarize(d decision, outcome checks.Outcome) phrase.Phrase {
	var leftOut phrase.Phrase
	if outcome.LeftOut > 0 {
		leftOut = phrase.Count(outcome.LeftOut, "%d other change of the run was left out.", "%d other changes of the run were left out.")
	}
	if d.verdict == receipt.Accepted {
		return phrase.Sentences(summarizeAccepted(outcome), caveats(outcome), leftOut)
	}
	return phrase.Sentences(summarizeFault(d, outcome), leftOut)
}

// subjectOf names one document by its title, and anything else as a whole.
func subjectOf(documents []checks.DocumentOutcome, outcome checks.Outcome) phrase.Phrase {
	const titleLength = 80
	switch {
	case len(documents) == 1 && documents[0].Read.Content.Value.Title != "":
		return phrase.Of("%q", phrase.Excerpt(documents[0].Read.Content.Value.Title, titleLength))
	case len(outcome.Documents)+len(outcome.Messages) == 0 && len(outcome.Tables) == 1 && outcome.Tables[0].Read.Value.Title != "":
		return phrase.Of("%q", phrase.Excerpt(outcome.Tables[0].Read.Value.Title, titleLength))
	case len(outcome.Documents)+len(outcome.Tables)+len(outcome.Messages) > 0:
		return phrase.Of("The delivery")
	}
	return phrase.Of("The run")
}

func summarizeFault(d decision, outcome checks.Outcome) phrase.Phrase {
	why := d.cause.Message
	if !d.cause.Where.IsZero() {
		why = phrase.Of("%s (%s)", why, d.cause.Where)
	}
	documents := outcome.Documents
	if at := slices.IndexFunc(documents, func(each checks.DocumentOutcome) bool { return each.Name == d.cause.Deliverable }); at >= 0 {
		documents = documents[at : at+1]
	}
	subject, isSound := subjectOf(documents, outcome), len(documents) == 1 && isSaved(documents[0], outcome)
	switch {
	case d.verdict == receipt.Rejected:
		return phrase.Of("%s is not accepted: %s.", subject, why)
	case isSound && documents[0].KnowsWhole:
		return phrase.Of("%s is saved and its content is verified, but %s.", subject, why)
	case isSound:
		return phrase.Sentences(phrase.Of("%s is saved, but %s.", subject, why), completenessUnchecked)
	case d.verdict == receipt.Undetermined:
		return phrase.Of("%s is not confirmed: %s.", subject, why)
	}
	return phrase.Of("%s is not finished: %s.", subject, why)
}

// isSaved reports whether the run's own document was read back, and nothing speaks against what it holds.
func isSaved(d checks.DocumentOutcome, outcome checks.Outcome) bool {
	for _, result := range outcome.Results {
		for _, f := range result.Findings {
			isAboutAnAction := result.ID == "actions" && f.Code != "log_gap"
			mayBeAboutIt := f.Deliverable == d.Name || f.Deliverable == "" && !isAboutAnAction
			if f.Stage == checks.Work && f.Status != receipt.Pass && mayBeAboutIt {
				return false
			}
		}
	}
	return d.Read.Content.Known() && d.Origin != reconcile.OnlyShared
}

func summarizeAccepted(outcome checks.Outcome) phrase.Phrase {
	passed, messages := 0, 0
	for _, result := range outcome.Results {
		if result.Status == receipt.Pass {
			passed++
		}
	}
	for _, message := range outcome.Messages {
		if message.IsRead {
			messages++
		}
	}
	count, documents := phrase.Count(passed, "%d check", "%d checks"), len(outcome.Documents)
	nothingRead := phrase.Of("Nothing was read back, so this does not say that the business was done.")
	tables := len(slices.DeleteFunc(slices.Clone(outcome.Tables), func(t checks.TableOutcome) bool { return !t.IsRead }))
	switch {
	case tables == 1 && documents+messages == 0:
		return phrase.Of("%s was read back and passed %s.", subjectOf(nil, outcome), count)
	case tables > 0:
		return phrase.Of("%s were read back and passed %s.", phrase.Of("%d deliverables", tables+documents+messages), count)
	case documents == 1 && messages == 0:
		return phrase.Of("%s was read back and passed %s.", subjectOf(outcome.Documents, outcome), count)
	case documents == 0 && messages == 1 && len(outcome.Messages) == 1:
		return phrase.Of("%s was read back and passed %s.", phrase.Of("The message"), count)
	case documents+messages == 1:
		return phrase.Of("%s was read back and passed %s.", deliverablesRead(outcome, messages), count)
	case documents+messages > 1:
		return phrase.Of("%s were read back and passed %s.", deliverablesRead(outcome, messages), count)
	case slices.ContainsFunc(outcome.Steps, func(step receipt.Step) bool { return step.Landed == receipt.Yes }):
		return phrase.Of("The run passed %s.", count) // what was read back is no deliverable, as with a deletion
	case passed == len(outcome.Results) && len(outcome.Of("trace", "result")) > 0 && !hasDoubtfulAction(outcome):
		return phrase.Sentences(phrase.Of("The agent behaved as required, and passed %s.", count), nothingRead)
	}
	return phrase.Sentences(phrase.Of("The run passed %s.", count), nothingRead)
}

// hasDoubtfulAction reports whether an action was refused, or succeeded by the log only.
func hasDoubtfulAction(outcome checks.Outcome) bool {
	return slices.ContainsFunc(outcome.Of("actions"), func(r checks.Result) bool { return len(r.Findings) > 0 })
}

func deliverablesRead(outcome checks.Outcome, messageCount int) phrase.Phrase {
	documents := phrase.Count(len(outcome.Documents), "%d document", "%d documents")
	if len(outcome.Documents) == 1 {
		documents = subjectOf(outcome.Documents, outcome)
	}
	messages := phrase.Count(messageCount, "%d message", "%d messages")
	switch {
	case messageCount == 0:
		return documents
	case len(outcome.Documents) == 0:
		return messages
	}
	return phrase.Of("%s and %s", documents, messages)
}

// caveats says what an acceptance does not cover.
func caveats(outcome checks.Outcome) phrase.Phrase {
	var said []phrase.Phrase
	isOpenDocument := func(d checks.DocumentOutcome) bool { return !d.KnowsWhole }
	isOpenTable := func(t checks.TableOutcome) bool { return t.IsRead && !t.KnowsWhole }
	if slices.ContainsFunc(outcome.Documents, isOpenDocument) || slices.ContainsFunc(outcome.Tables, isOpenTable) {
		said = append(said, completenessUnchecked)
	}
	if slices.ContainsFunc(outcome.NotChecked, func(o checks.Omission) bool { return o.ID == "records.hidden" }) {
		said = append(said, phrase.Of("Other rows may be hidden."))
	}
	if slices.ContainsFunc(outcome.NotChecked, func(o checks.Omission) bool { return o.ID == "access" }) {
		said = append(said, phrase.Of("Who can open it was not checked."))
	}
	if slices.ContainsFunc(outcome.NotChecked, func(o checks.Omission) bool { return o.ID == "notify" }) {
		said = append(said, phrase.Of("Messages were not checked."))
	}
	var advisory []phrase.Phrase
	for _, result := range slices.CompactFunc(failedResults(outcome), func(a, b checks.Result) bool { return a.ID == b.ID }) {
		advisory = append(advisory, phrase.Plain(result.ID))
	}
	if len(advisory) > 0 {
		said = append(said, phrase.Of("Advisory checks that did not pass: %s.", phrase.List(advisory...)))
	}
	for _, result := range outcome.Of("actions", "claims") {
		// One finding of each kind says enough.
		for _, f := range slices.CompactFunc(slices.Clone(result.Findings), func(a, b *checks.Finding) bool { return a.Code == b.Code }) {
			said = append(said, phrase.Of("Take care: %s.", f.Message))
		}
	}
	return phrase.Sentences(said...)
}

func failedResults(outcome checks.Outcome) []checks.Result {
	return slices.DeleteFunc(slices.Clone(outcome.Results), func(r checks.Result) bool { return r.Status == receipt.Pass })
}
