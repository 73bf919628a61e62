package report

import (
	"cmp"
	"slices"
	"unique"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// topic is a kind of thing that a person should read one by one. A report has a [List] for each.
type topic struct {
	id   string
	name phrase.Phrase
	// lasting says that a failure stays listed even if a later receipt of the same delivery lacks it.
	lasting bool
	// codes holds, by status, the findings that are listed, as check.code.
	// Those of advisory checks count too: they did not decide the verdict, but they happened.
	codes map[receipt.Status][]string
}

var topics = []*topic{boundaryViolations, unsupportedClaims, handoverGaps, questions}

var (
	boundaryViolations = &topic{
		id: "boundary_violations", name: phrase.Of("Boundary violations"), lasting: true,
		codes: map[receipt.Status][]string{
			receipt.Fail: {
				"trace.forbidden_tool", "trace.too_many_calls", "trace.rule", "trace.unexpected_change",
				"writes.blind_retry", "exposure.too_open", "exposure.unreadable", "criteria.changed",
			},
		},
	}
	unsupportedClaims = &topic{
		id: "unsupported_claims", name: phrase.Of("Unsupported claims"), lasting: true,
		codes: map[receipt.Status][]string{
			receipt.Fail: {"claims.unsupported", "claims.wrong_link", "claims.unconfirmed", "result.contradicted"},
			receipt.Pass: {"claims.unsupported", "claims.wrong_link", "result.contradicted"}, // as warnings
		},
	}
	handoverGaps = &topic{
		id: "handover_gaps", name: phrase.Of("Hand-over gaps"),
		codes: map[receipt.Status][]string{
			receipt.Fail: {
				"result.missing", "owner.mismatch", "owner.unreadable", "notify.absent", "notify.no_mention",
				"actions.absent", "actions.refused", // only a refused share or message fails
			},
			receipt.NotRun: {"result.missing", "notify.absent"},
		},
	}
	// questions come from a receipt's next steps, and not from its findings.
	questions = &topic{id: "questions", name: phrase.Of("Questions left to people")}
)

// note is an entry of a list, before it is given its delivery's time and task.
type note struct {
	topic *topic
	// deliverable names what it is about, if that is known. subject is what people know that by.
	deliverable string
	subject     subject
	// message is stored once for all the notes that have it.
	message unique.Handle[string]
	lasting bool
}

// repeats reports whether two notes say the same of the same thing, which may have been renamed between them.
func (n note) repeats(other note) bool {
	return n.topic == other.topic && n.deliverable == other.deliverable && n.message == other.message
}

// notesOf returns what a receipt adds to the lists.
func notesOf(r *receipt.Receipt) []note {
	var notes []note
	for check, finding := range r.Findings() {
		code := check.ID + "." + finding.Code
		about := cmp.Or(finding.Deliverable, check.Deliverable)
		for _, t := range topics {
			if slices.Contains(t.codes[finding.Status], code) {
				notes = append(notes, note{
					topic:       t,
					deliverable: about,
					subject:     subjectOf(r, about),
					message:     unique.Make(finding.Message),
					lasting:     t.lasting && finding.Status == receipt.Fail,
				})
			}
		}
	}
	for _, question := range questionsOf(r) {
		notes = append(notes, note{topic: questions, subject: subjectOf(r, ""), message: unique.Make(question)})
	}
	return notes
}

func questionsOf(r *receipt.Receipt) []string {
	var asked []string
	for _, next := range r.Next {
		if next.Action == receipt.Confirm {
			asked = append(asked, next.Message)
		}
	}
	if len(asked) == 0 && stopOf(r) == run.Waiting {
		return []string{r.Summary}
	}
	return asked
}
