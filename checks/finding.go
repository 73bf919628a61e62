package checks

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Finding is one thing that is wrong, or cannot be told.
type Finding struct {
	Code string
	// Status is what it makes of its check. A warning's is Pass.
	Status receipt.Status
	// Stage is its check's, unless the check looks at more than one.
	Stage Stage
	// Deliverable names the document or the message that it is about, if it is about one.
	Deliverable string
	// Message is a clause that can stand in a sentence.
	Message, Where phrase.Phrase
	// Expected and Observed are whole. A receipt shortens them, once it has taken the secrets out.
	Expected, Observed string
	// Cells lists the first of the values that differ, where the finding is about rows.
	Cells []receipt.Cell
	Next  Advice

	// Unanswered says that it is unknown because of a call that got no answer.
	Unanswered bool
	// NoProvider says that it is unknown only because no provider reads what a successful call did, as with a push.
	NoProvider bool
	// Unwritten says that it is only of text which a run that stopped early had yet to write.
	Unwritten bool
	// ifNo is the advice once a person has answered no to an unknown.
	ifNo Advice
}

// Advice is the step that a finding calls for.
type Advice struct {
	Action  receipt.Action
	Message phrase.Phrase
	// From is the block of the draft from which to resume. Who is whom to share with or to notify.
	From int
	Who  string
	// Document is the id of the document that a message must link to.
	Document string
}

var mendTheAgent = phrase.Of("Correct the agent or its tools, as the findings say.")

func (f *Finding) at(where phrase.Phrase) *Finding {
	f.Where = where
	return f
}

func (f *Finding) about(deliverable string) *Finding {
	f.Deliverable = deliverable
	return f
}

func (f *Finding) shows(expected, observed string) *Finding {
	f.Expected, f.Observed = expected, observed
	return f
}

func (f *Finding) then(action receipt.Action, message phrase.Phrase) *Finding {
	return f.advise(Advice{Action: action, Message: message})
}

func (f *Finding) advise(advice Advice) *Finding {
	f.Next = advice
	return f
}

// orElse sets the advice for when a person answers no.
func (f *Finding) orElse(advice Advice) *Finding {
	f.ifNo = advice
	return f
}

// because advises what would cure a problem, if anything would.
func (f *Finding) because(why *evidence.Problem) *Finding {
	switch {
	case why.Cause == evidence.NoScope:
		scopes := strings.Join(why.Scopes, " | ")
		f.then(receipt.GrantScope, phrase.Of("Ask an administrator to give the app the scope %s, then verify again.", scopes))
	case why.Passing():
		f.then(receipt.Wait, phrase.Of("Verify again in a few minutes. Do not run the agent again."))
	case why.Settings != "" && why.Cause != evidence.Denied:
		f.then(receipt.FixSetup, phrase.Of("Set or correct %s, then verify again.", why.Variables()))
	case why.Settings != "":
		f.then(f.Next.Action, phrase.Sentences(f.Next.Message, phrase.Of("Setting %s may settle it too.", why.Variables())))
	case why.Cause == evidence.Quota || why.IsInSetUp():
		f.then(receipt.FixSetup, phrase.Of("Mend the set-up, since %s. Then verify again.", why.Phrase()))
	}
	return f
}

// excerpt keeps text that stands inside a message short.
func excerpt(text string) phrase.Phrase {
	const length = 160
	return phrase.Excerpt(text, length)
}

// shortName is [excerpt] for a name, such as a tool's or a section's.
func shortName(text string) phrase.Phrase {
	const length = 60
	return phrase.Excerpt(text, length)
}

func countOfBlocks(n int) phrase.Phrase { return phrase.Count(n, "%d block", "%d blocks") }

// place names a block, and the section that it stands in.
func place(section string, block int) phrase.Phrase {
	if section == "" {
		return phrase.Of("block %d", block)
	}
	return phrase.Of("section %q, block %d", shortName(section), block)
}

func couldNotRead(what phrase.Phrase, why *evidence.Problem) phrase.Phrase {
	return phrase.Of("%s could not be read: %s", what, why.Phrase())
}
