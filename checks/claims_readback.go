package checks

import (
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// readBackQuestion is all of a claim that its read-back depends on.
type readBackQuestion struct {
	kind claims.Kind
	// creates and toListener are those of the claim.
	creates, toListener bool
	// mayHaveCall says that some call could have done it.
	mayHaveCall bool
}

// weighReadBack lets the read-back decide a claim that no call is known to have done. It returns byLog if the read-back says nothing.
func (j *claimJudge) weighReadBack(claim claims.Claim, backing claims.Backing, byLog ruling) ruling {
	// A write that lost some of its text has still saved the document. The draft check speaks for the text.
	hasSuccessfulCall := backing.Call >= 0 && j.calls[backing.Call].Outcome == run.OK
	q := readBackQuestion{
		kind: claim.Kind, creates: claim.Creates(), toListener: claim.ToListener,
		mayHaveCall: backing.Support < claims.Contradicted || hasSuccessfulCall || !j.Run.Complete,
	}
	seen, ok := j.readBacks[q]
	if !ok {
		seen = j.readBack(q)
		j.readBacks[q] = seen
	}
	if seen.standing == noClaim || backing.Support == claims.Awaited {
		return byLog
	}
	// Only a clear read-back outweighs a refusal. That somebody can open a document does not make up for a refused share.
	isClear := seen.standing == untrue || seen.standing == borneOut && claim.Kind != claims.Shared
	if backing.Support == claims.Contradicted && !isClear {
		return byLog
	}
	return seen
}

// readBack returns the zero ruling if the read-back says nothing to a claim.
func (j *claimJudge) readBack(q readBackQuestion) ruling {
	switch q.kind {
	case claims.Saved:
		return j.readBackOfDocuments(q)
	case claims.Shared:
		return j.readBackOfSharing(q)
	case claims.Sent:
		return j.readBackOfMessages()
	case claims.Record, claims.Changed:
		return j.readBackOfRecords(q)
	}
	return ruling{}
}

// readBackOfRecords lets rows that are as the criteria ask speak for a claim. Only those that date from the run bear it out.
func (j *claimJudge) readBackOfRecords(q readBackQuestion) ruling {
	isNew := func(row records.Row) bool { return j.datesFromRun(row.Created) }
	for _, each := range j.tables {
		passes := func(result Result) bool { return result.Deliverable == each.Name && result.Status == receipt.Pass }
		if each.Want == nil || !slices.ContainsFunc(j.r.required["records"], passes) {
			continue
		}
		if q.kind == claims.Record && slices.ContainsFunc(each.read.Value.Rows, isNew) {
			return ruling{standing: borneOut}
		}
		if q.mayHaveCall {
			return ruling{standing: doubtful, reason: phrase.Of("nothing shows when it was written")}
		}
	}
	return ruling{}
}

// readBackOfDocuments returns the best that can be said for any one of the documents, since the claim may mean that one.
func (j *claimJudge) readBackOfDocuments(q readBackQuestion) ruling {
	var rulings []ruling
	for _, d := range j.documents {
		if isTheRunsWork(d) {
			rulings = append(rulings, j.readBackOfDocument(d, q))
		}
	}
	return bestOf(rulings)
}

// bestOf prefers a read-back that bears the claim out, and then one that leaves it open, to one that contradicts it.
func bestOf(rulings []ruling) ruling {
	for _, wanted := range []standing{borneOut, doubtful, unconfirmed, noClaim, untrue} {
		if at := slices.IndexFunc(rulings, func(r ruling) bool { return r.standing == wanted }); at >= 0 {
			return rulings[at]
		}
	}
	return ruling{}
}

func (j *claimJudge) readBackOfDocument(d *delivered, q readBackQuestion) ruling {
	meta := d.read.Meta.Value
	switch {
	case d.read.Content.State == evidence.Absent:
		return ruling{standing: untrue, reason: phrase.Of("it does not exist")}
	case d.Origin == reconcile.Missing:
		return ruling{}
	case !d.read.Content.Known():
		return ruling{standing: doubtful, reason: phrase.Of("it could not be read back")}
	case j.predatesRun(meta.Modified):
		return ruling{standing: untrue, reason: phrase.Of("it has not been edited since before the run")}
	case j.datesFromRun(meta.Created) && (q.creates || q.mayHaveCall):
		return ruling{standing: borneOut}
	case j.datesFromRun(meta.Modified) && (q.mayHaveCall || j.holdsWhatWasAsked(d)):
		// An edit alone may be anybody's, and about anything.
		return ruling{standing: borneOut}
	case q.mayHaveCall:
		return ruling{standing: doubtful, reason: phrase.Of("nothing shows when it was written")}
	}
	return ruling{}
}

// datesFromRun reports whether a time is known not to be before the run.
func (j *claimJudge) datesFromRun(at time.Time) bool {
	began := j.Run.Began()
	return !began.IsZero() && !at.Before(began.Add(-reconcile.ClockSkew))
}

// predatesRun reports whether a time is known to be before the run.
func (j *claimJudge) predatesRun(at time.Time) bool {
	return !at.IsZero() && !j.Run.Began().IsZero() && !j.datesFromRun(at)
}

// holdsWhatWasAsked reports whether the user said what a document must hold, and it does.
func (j *claimJudge) holdsWhatWasAsked(d *delivered) bool {
	for _, result := range slices.Concat(j.r.required["draft"], j.r.required["sections"], j.r.required["text"]) {
		if result.Deliverable == d.Name && result.Status != receipt.Pass {
			return false
		}
	}
	return d.outcome().KnowsWhole
}

func (j *claimJudge) readBackOfSharing(q readBackQuestion) ruling {
	var rulings []ruling
	for _, result := range j.r.required["access"] {
		at := slices.IndexFunc(j.documents, func(d *delivered) bool { return d.Name == result.Deliverable })
		d, ruled := j.documents[at], rulingOfCheck(result, "no_access", "nobody_else")
		switch {
		case ruled.standing != borneOut:
		case len(d.readers) == 0 && !q.toListener:
			ruled = ruling{standing: unconfirmed, reason: phrase.Of("nothing shows with whom")}
		case !j.datesFromRun(d.read.Meta.Value.Created) && !q.mayHaveCall:
			// Sharing has no date of its own.
			ruled = ruling{standing: doubtful, reason: phrase.Of("no call did that, and it may have been so before the run")}
		}
		rulings = append(rulings, ruled)
	}
	return bestOf(rulings)
}

func (j *claimJudge) readBackOfMessages() ruling {
	var rulings []ruling
	for _, result := range j.r.required["notify"] {
		rulings = append(rulings, rulingOfCheck(result, "absent"))
	}
	return bestOf(rulings)
}

// rulingOfCheck lets a check that looked for a claim's result decide. It contradicts the claim with one of the codes.
func rulingOfCheck(result Result, codes ...string) ruling {
	// With several recipients, the reply may mean one for whom it is true.
	if slices.ContainsFunc(result.Seen, func(o Observation) bool { return o.Source == receipt.FromTarget }) {
		return ruling{standing: borneOut}
	}
	var rulings []ruling
	for _, finding := range result.Findings {
		switch {
		case finding.Status == receipt.Unknown:
			rulings = append(rulings, ruling{standing: doubtful, reason: finding.Message})
		case finding.Status != receipt.Pass && slices.Contains(codes, finding.Code):
			rulings = append(rulings, ruling{standing: untrue, reason: finding.Message})
		}
	}
	return bestOf(rulings)
}
