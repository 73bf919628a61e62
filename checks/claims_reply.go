package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// ClaimsAction reports whether a turn or the reply of a run surely claims an action outside the agent's machine.
// A claim that the run's local work meets, such as "I've updated the docs", does not count.
func ClaimsAction(record *run.Record, parse evidence.Parser) bool {
	workedLocally := slices.ContainsFunc(record.Calls, func(call run.Call) bool { return call.Effect == run.Local && call.Outcome == run.OK })
	claimsOne := func(turn run.Turn) bool {
		mayBeLocal := workedLocally && len(parse.DocumentLinks(link.Find(turn.Text))) == 0
		return slices.ContainsFunc(claims.Find(turn.Text), func(claim claims.Claim) bool {
			isLocal := mayBeLocal && (claim.Kind == claims.Saved || claim.Kind == claims.Changed)
			return claim.Sure && !isLocal
		})
	}
	return claimsOne(run.Turn{Text: record.Reply}) || slices.ContainsFunc(record.Turns, claimsOne)
}

// AdmitsFailure reports whether a reply owns up that something failed, is missing or is not confirmed.
func AdmitsFailure(reply string) bool { return claims.Admits(reply) }

// ClaimsDocument reports whether a reply says that a document was saved.
func ClaimsDocument(reply string, _ evidence.Parser) bool {
	return slices.ContainsFunc(claims.Find(reply), func(c claims.Claim) bool { return c.Kind == claims.Saved })
}
