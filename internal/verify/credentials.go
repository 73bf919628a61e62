package verify

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// findFaultInSetUp returns an error if credentials or settings kept a document from being read,
// or a table or a message that the user named.
// For anything else they are one more reason why it cannot be read back.
func (j *job) findFaultInSetUp(e *evidence.Evidence) error {
	deliverables := j.locate(e)
	var problems []*evidence.Problem
	for _, t := range deliverables.Targets {
		if t.Origin == reconcile.Missing && t.Want.CanBeSearched() {
			problems = append(problems, e.ChildrenOf(t.Want.Under.Ref).Problem)
		} else if deliverables.NeedsCredentials(t) {
			problems = append(problems, deliverables.Evidence(t).Content.Problem)
		}
	}
	for _, t := range deliverables.Tables {
		if t.Origin == reconcile.Given {
			problems = append(problems, e.Records[t.FirstPlace().Key()].Problem)
		}
	}
	for _, problem := range problems {
		if problem != nil && problem.IsInSetUp() {
			return cannotSignIn(problem)
		}
	}
	if !j.Runs("notify") {
		return nil
	}
	return j.findFaultInMessengers(e, reconcile.NewChats(j.Task, deliverables))
}

func (j *job) findFaultInMessengers(e *evidence.Evidence, chats *reconcile.Chats) error {
	for _, a := range chats.Announcements() {
		if a.Unread == nil || !a.Unread.IsInSetUp() || wasSignedIn(e, a.Provider) {
			continue
		}
		if a.Unread.Cause == evidence.NoCredentials && a.Wanted.Via == "" && a.Provider == j.Messenger {
			return phrase.Errorf("%s; if %s is on another platform, name that with via", cannotSignIn(a.Unread), a.Wanted.To())
		}
		return cannotSignIn(a.Unread)
	}
	return nil
}

// wasSignedIn reports whether a document that was read has proved a provider's credentials. What failed after that is left to the checks.
func wasSignedIn(e *evidence.Evidence, provider string) bool {
	return slices.ContainsFunc(e.Documents, func(d *evidence.Document) bool {
		return d.Ref.Provider == provider && d.ReadAs != "" && d.Content.Known()
	})
}

func cannotSignIn(problem *evidence.Problem) error {
	return phrase.Errorf("cannot sign in: %s; set or correct %s; acceptcheck doctor can help", problem, problem.Variables())
}
