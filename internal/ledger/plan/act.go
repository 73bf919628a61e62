package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Locked is the refusal of a submission whose item's gate is shut.
type Locked struct {
	Verdict receipt.Verdict
	reason  string
}

func (l *Locked) Error() string { return l.reason }

// Attempt is what a submitter says of their work.
type Attempt struct {
	By, Scope string
	Limits    []string
}

// Submit verifies an attempt against the item's criteria, and records it with its receipt.
func (b Board) Submit(ctx context.Context, item *Item, attempt Attempt, options verify.Options) (*receipt.Receipt, error) {
	options.Criteria = item.CriteriaFile
	request, err := b.Verifier.Load(options)
	if err != nil {
		return nil, err
	}
	if isSamePerson(attempt.By, item.Reviewer) {
		return nil, fmt.Errorf("%s is the reviewer of %q, and cannot review their own work; have somebody else submit it", item.Reviewer, item.ID)
	}
	s, err := b.Status(ctx, item)
	if err != nil {
		return nil, err
	}
	if verdict := s.Gate(item); verdict != receipt.Accepted {
		return nil, &Locked{verdict, b.Verifier.Printer.Say(s.explainGate(item))}
	}

	submission := &ledger.Submission{
		Scope: attempt.Scope, Limits: attempt.Limits, CriteriaDigest: request.Criteria.Digest, Reviewer: item.Reviewer,
		AllowHosts: request.AllowHosts, Waived: b.waivers(options, request),
		VarsDigest: item.varsDigest, DraftDigest: item.draftDigest,
		Covers: map[string]string{}, Needs: map[string]string{},
	}
	for _, criterion := range b.Goal.Criteria {
		if slices.Contains(item.Covers, criterion.ID) {
			submission.Covers[criterion.ID] = criterion.Text
		}
	}
	for _, need := range item.Needs {
		submission.Needs[need] = s.records[need].delivered()
	}
	result, err := b.Ledger.Verify(ctx, b.Verifier, request, func(result verify.Result) []ledger.Event {
		r := result.Receipt
		submission.Verdict, submission.Summary = r.Verdict, r.Summary
		submission.SetDocuments(result)
		if r.Run != nil {
			submission.RunDigest = r.Run.Digest
		}
		return b.events(s, ledger.Event{Item: item.ID, By: attempt.By, Submission: submission})
	})
	return result.Receipt, err
}

// waivers lists the ways in which a submitter chose what was judged, in place of the plan. Any of them calls for a review.
func (b Board) waivers(options verify.Options, request verify.Request) []string {
	entries := request.Criteria.Documents
	hasOwnDraft := slices.ContainsFunc(entries, func(entry criteria.Document) bool { return entry.DraftFile != "" })
	isLeftOut := func(entry criteria.Document) bool {
		return entry.URL != "" && !slices.ContainsFunc(options.Links, func(given string) bool { return b.isSameDocument(given, entry.URL) })
	}
	overrides := map[string]bool{
		"--as-of": options.AsOf != "",
		"--draft": options.Draft != "" && hasOwnDraft,
		"--since": options.Since != "",
		// With links, an entry that is about none of them is not judged.
		"document.url": len(options.Links) > 0 && (slices.ContainsFunc(entries, isLeftOut) || len(options.Links) < len(entries)),
	}
	waived := slices.Concat(request.Skip, slices.Sorted(maps.Keys(request.Confirmed)))
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if overrides[name] {
			waived = append(waived, name)
		}
	}
	return waived
}

func (b Board) isSameDocument(x, y string) bool {
	first, _ := b.Verifier.Providers.ParseGiven(x)
	second, _ := b.Verifier.Providers.ParseGiven(y)
	return first.Same(second)
}

// Decision is a reviewer's word on one submission.
type Decision struct {
	By         string
	Submission int
	Accept     bool
	Note       string
}

// Review records a decision. Only the latest submission can be reviewed, and only one that still holds can be accepted.
func (b Board) Review(ctx context.Context, item *Item, d Decision) error {
	s, err := b.history(ctx)
	if err != nil {
		return err
	}
	r := s.records[item.ID]
	switch {
	case r.latest == nil:
		return fmt.Errorf("%q has no submission to review", item.ID)
	case d.Submission != r.number:
		return fmt.Errorf("the latest submission of %q is %d, not %d; look at it with acceptcheck plan status, and review that one", item.ID, r.number, d.Submission)
	case isSamePerson(d.By, r.latest.By):
		return fmt.Errorf("%s made submission %d, and cannot review their own work", r.latest.By, r.number)
	case item.Reviewer != "" && !isSamePerson(d.By, item.Reviewer):
		return fmt.Errorf("the plan names %s as the reviewer of %q, not %s", item.Reviewer, item.ID, d.By)
	}
	if d.Accept {
		if s.current, err = b.readDocuments(ctx, []*Item{item}, s.records); err != nil {
			return err
		}
		if state, why := s.standing(item); state != Accepted {
			return fmt.Errorf("%q cannot be accepted, as it is %s: %s", item.ID, state, why)
		}
	}
	reviewed := r.latest.Submission
	return b.Ledger.AddEvents(ctx, b.events(s, ledger.Event{Item: item.ID, By: d.By, Review: &ledger.Review{
		Submission: r.number, Accepted: d.Accept, Note: d.Note,
		CriteriaDigest: reviewed.CriteriaDigest, Revision: reviewed.Reading.Revision, ContentDigest: reviewed.Reading.Digest,
	}})...)
}

// Block records what input an item awaits, or that the wait is over.
func (b Board) Block(ctx context.Context, item *Item, by string, block ledger.Block) error {
	s, err := b.history(ctx)
	if err != nil {
		return err
	}
	if block.Awaiting == "" && len(s.records[item.ID].awaited) == 0 {
		return fmt.Errorf("%q awaits no input, so there is nothing to resolve", item.ID)
	}
	return b.Ledger.AddEvents(ctx, b.events(s, ledger.Event{Item: item.ID, By: by, Block: &block})...)
}

// events dates an event, and puts the plan itself before it if the ledger has not seen this revision.
func (b Board) events(s *Status, event ledger.Event) []ledger.Event {
	event.Plan, event.At = b.Name, time.Now().UTC().Truncate(time.Second)
	if seen := s.revisions(); len(seen) > 0 && seen[len(seen)-1] == b.Digest {
		return []ledger.Event{event}
	}
	return []ledger.Event{{Plan: event.Plan, At: event.At, Revision: &ledger.Revision{Digest: b.Digest, Source: b.source}}, event}
}
