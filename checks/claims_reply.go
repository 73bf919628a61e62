package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// ClaimsAction reports whether a turn or the reply of a run surely claims an action outside the agent's machine.
// A claim that the run's local work meets, such as "I've updated the docs", does not count. Nor does a report of what was read.
func ClaimsAction(record *run.Record, parse evidence.Parser) bool {
	history := claims.NewHistory(record.Calls, func(i int) claims.Result { return claims.ResultByLog(record.Calls[i]) })
	for _, each := range readTurns(record, parse, nil) {
		for _, claim := range each.Claims {
			if claim.Sure && !claim.Vague && !history.MayBeLocal(claim, each.After) && !history.MayBeReport(claim, each.After) {
				return true
			}
		}
	}
	return false
}

// AdmitsFailure reports whether a reply owns up that something failed, is missing or is not confirmed.
func AdmitsFailure(reply string) bool { return claims.Read(reply, nil).Admits }

// ClaimsDocument reports whether a reply says that a document was saved.
func ClaimsDocument(reply string, parse evidence.Parser) bool {
	isOfDocument := func(claim claims.Claim) bool { return claim.Kind == claims.Saved && claim.Sure && !claim.Vague }
	return slices.ContainsFunc(claims.Read(reply, isDocumentLink(parse)).Claims, isOfDocument)
}

func isDocumentLink(parse evidence.Parser) func(string) bool {
	return func(address string) bool {
		ref, ok := parse(address)
		return ok && ref.MayBeDocument()
	}
}

// turn is something that the agent told the user, and what it claims.
type turn struct {
	run.Turn
	claims.Reading
}

// readTurns reads all that the agent told the user, the closing reply last. The titles of documents claim nothing.
func readTurns(record *run.Record, parse evidence.Parser, titles []string) []turn {
	said := record.Turns
	if record.Reply != "" {
		said = append(slices.Clip(said), run.Turn{Text: record.Reply, After: len(record.Calls), Request: record.ReplyRequest})
	}
	quoteTitles := claims.Quoting(titles)
	turns := make([]turn, len(said))
	for i, each := range said {
		each.After = min(max(each.After, 0), len(record.Calls))
		turns[i] = turn{Turn: each, Reading: claims.Read(quoteTitles.Replace(each.Text), isDocumentLink(parse))}
	}
	return turns
}
