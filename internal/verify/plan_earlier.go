package verify

import (
	"cmp"
	"context"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/providers"
)

// needsEarlier reports whether a target will be compared with its earlier state.
func (r *round) needsEarlier(deliverables *reconcile.Deliverables, t *reconcile.Target) bool {
	return r.Runs("preserved") && deliverables.NeedsEarlier(t)
}

// planRevisions plans the read of each document at the revision that the run saw. That goes beside the read of its present text.
func (r *round) planRevisions(deliverables *reconcile.Deliverables) {
	for _, t := range deliverables.Targets {
		read := deliverables.Evidence(t)
		awaitsPage := t.Ref.Kind == evidence.KindPage && read.ID == ""
		if awaitsPage || deliverables.HasSnapshot(t) || !r.needsEarlier(deliverables, t) {
			continue
		}
		ref, revision := read.OwnRef(), deliverables.RevisionSeen(t)
		if revision == "" {
			continue
		}
		planFact(r, &r.e.Earlier.Revisions, ref.Key(), func(ctx context.Context) evidence.Fact[evidence.Snapshot] {
			historian, err := providers.Find[providers.Historian](r.session, ref.Provider)
			if err != nil {
				return evidence.Failed[evidence.Snapshot](err)
			}
			return r.content.admit(evidence.Of(historian.ReadRevision(ctx, ref, revision)))
		})
	}
}

// readAccepted asks the ledger for the documents whose earlier state no better source has.
func (r *round) readAccepted(ctx context.Context, deliverables *reconcile.Deliverables) error {
	if r.AcceptedBefore == nil {
		return nil
	}
	before := r.e.Now.Add(time.Second) // without a run, every acceptance is earlier
	if r.Run != nil {
		before = cmp.Or(r.Run.Began(), r.Run.Modified, before)
	}
	r.e.Earlier.Accepted = map[string]evidence.Fact[evidence.Snapshot]{}
	for _, t := range deliverables.Targets {
		if !r.needsEarlier(deliverables, t) || deliverables.EarlierState(t).Source != reconcile.NoSource {
			continue
		}
		ref := deliverables.Evidence(t).OwnRef()
		accepted, err := r.AcceptedBefore(ctx, ref, before)
		if err != nil {
			return err
		}
		if accepted != nil {
			r.e.Earlier.Accepted[ref.Key()] = evidence.Of(*accepted, nil)
		}
	}
	return nil
}
