package verify

import (
	"context"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// Snapshot reads documents as they stand, for [Options.Before]. It fails unless it can read them all.
// Written with [Verifier.WriteEvidence], a snapshot is saved evidence that holds only content.
func (v *Verifier) Snapshot(ctx context.Context, request Request) (Result, error) {
	if len(request.Links) > reconcile.MaxDeliverables {
		return Result{}, phrase.Errorf("a snapshot holds at most %d documents; take several", reconcile.MaxDeliverables)
	}
	// A CSV or a JSON file is a text too, and criteria may call it a document.
	request.Known = map[string]evidence.Ref{}
	for _, address := range request.Links {
		if ref, _ := v.Providers.ParseGiven(address); !v.Providers.IsPlatform(ref.Provider) && ref.MayBeDocument() {
			request.Known[address] = ref
		}
	}
	result, err := v.Read(ctx, request)
	if err != nil {
		return result, err
	}
	for _, d := range result.Outcome.Documents {
		content := d.Read.Content
		if !content.Known() {
			return result, phrase.Errorf("%s could not be read: %s", d.Address, content.Why())
		}
		// What a snapshot lacks could be lost unseen.
		for _, why := range content.Value.Unread {
			if !why.Lasting() {
				return result, phrase.Errorf("a part of %s could not be read: %s; try again", d.Address, why)
			}
		}
	}
	return result, nil
}

func (v *Verifier) loadSnapshot(path string) (map[string]evidence.Fact[evidence.Snapshot], error) {
	notOne := &input.Error{
		File:   path,
		Cause:  phrase.Of("this is not a snapshot"),
		Remedy: phrase.Of("make one with acceptcheck snapshot LINK -o FILE"),
	}
	saved, err := v.readEvidence(path, notOne)
	if err != nil {
		return nil, err
	}
	documents := map[string]evidence.Fact[evidence.Snapshot]{}
	for _, d := range saved.Documents {
		if d.Content.Known() {
			documents[d.OwnRef().Key()] = d.Content
		}
	}
	if len(documents) == 0 {
		return nil, notOne
	}
	return documents, nil
}
