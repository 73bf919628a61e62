package plan

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Locked is the error for a submission whose item's gate is shut. Nothing was verified or recorded.
type Locked struct {
	// Verdict is the answer of [Status.Gate].
	Verdict receipt.Verdict
	reason  string
}

func (l *Locked) Error() string { return l.reason }

// Attempt is what a submitter says of their work.
type Attempt struct {
	By string
	// Scope says what it delivers, and Limits what it is known not to cover.
	Scope  string
	Limits []string
}

// limitFlag stands among a submission's waivers if it has limits.
// Limits alone do not call for a review, so a submission that an earlier release accepted with them stays accepted.
const limitFlag = "--limit"

// Submit verifies an attempt against the item's criteria, and records it with its receipt.
// A sign-off that is given nothing to verify is only recorded, and its receipt is nil.
func (b Board) Submit(ctx context.Context, item *Item, attempt Attempt, options verify.Options) (*receipt.Receipt, error) {
	options.Criteria = item.CriteriaFile
	request, err := b.Verifier.Load(options)
	if err != nil {
		return nil, err
	}
	if reviewer := item.Reviewer.Name; isSamePerson(attempt.By, reviewer) {
		return nil, phrase.Errorf("%s is the reviewer of %q, and cannot review their own work; have somebody else submit it", reviewer, item.ID)
	}
	s, err := b.Status(ctx, item)
	if err != nil {
		return nil, err
	}
	if verdict := s.Gate(item); verdict != receipt.Accepted {
		return nil, &Locked{Verdict: verdict, reason: b.Verifier.Printer.Say(s.explainGate(item))}
	}

	submission := &ledger.Submission{
		ID:             uuid.NewString(),
		Scope:          attempt.Scope,
		Limits:         slices.DeleteFunc(slices.Clone(attempt.Limits), isBlank),
		CriteriaDigest: request.Criteria.Digest,
		VarsDigest:     item.varsDigest,
		DraftDigest:    strings.Join(item.draftDigests, ","),
		AllowHosts:     request.AllowHosts,
		Reviewer:       item.Reviewer.Name,
		Covers:         b.wordingCoveredBy(item),
		Needs:          s.deliveriesNeededBy(item),
	}
	events := func() []ledger.Event {
		event := b.newEvent(item, attempt.By)
		event.Submission = submission
		return b.eventsToRecord(s, event)
	}
	if item.isSignOff() && !asksToVerify(options) {
		return nil, b.Ledger.AddEvents(ctx, events()...)
	}
	result, err := b.Ledger.Verify(ctx, b.Verifier, request, func(result verify.Result) []ledger.Event {
		setOutcome(submission, result, b.waivers(options, request, result.Receipt))
		return events()
	})
	return result.Receipt, err
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// asksToVerify reports whether a submitter gave anything that only a verification would use.
func asksToVerify(options verify.Options) bool {
	return len(options.Links) > 0 || cmp.Or(options.Run, options.Draft, options.Before, options.Digest) != ""
}

// setOutcome fills in how a submission was judged.
func setOutcome(submission *ledger.Submission, result verify.Result, waived []string) {
	r := result.Receipt
	submission.Verdict, submission.Summary = r.Verdict, r.Summary
	submission.Waived = waived
	if len(submission.Limits) > 0 {
		submission.Waived = append(submission.Waived, limitFlag)
	}
	submission.SetDeliverables(result)
	if r.Run != nil {
		submission.RunDigest = r.Run.Digest
	}
}

// wordingCoveredBy returns, by id, the present text of the goal's criteria that an item covers.
func (p *Plan) wordingCoveredBy(item *Item) map[string]string {
	wording := map[string]string{}
	for _, criterion := range p.Goal.Criteria {
		if slices.Contains(item.Covers, criterion.ID) {
			wording[criterion.ID] = criterion.Text
		}
	}
	return wording
}

// deliveriesNeededBy identifies, by item, the work that an item builds on.
func (s situation) deliveriesNeededBy(item *Item) map[string]string {
	deliveries := map[string]string{}
	for _, need := range item.Needs {
		deliveries[need] = s.histories[need].delivered()
	}
	return deliveries
}

// waivers lists the ways in which a submitter chose what was judged, in place of the plan. Any of them calls for a review.
func (b Board) waivers(options verify.Options, request verify.Request, r *receipt.Receipt) []string {
	entries := request.Criteria.Documents
	namesDraft := slices.ContainsFunc(entries, func(entry criteria.Document) bool { return entry.DraftFile != "" })

	waived := slices.Concat(request.Skip, slices.Sorted(maps.Keys(request.Confirmed)))
	if options.AsOf != "" {
		waived = append(waived, "--as-of")
	}
	if options.Draft != "" && namesDraft {
		waived = append(waived, "--draft")
	}
	if options.Before != "" { // the submitter then says what was there before
		waived = append(waived, "--before")
	}
	if options.Since != "" {
		waived = append(waived, "--since")
	}
	leftOutAnEntry := slices.ContainsFunc(r.NotChecked, func(n receipt.NotChecked) bool { return n.ID == "target.other" })
	if leftOutAnEntry || b.replacesALink(options.Links, entries) {
		waived = append(waived, "document.url")
	}
	return waived
}

// replacesALink reports whether links were given, and one that the criteria name is not among them.
func (b Board) replacesALink(links []string, entries []criteria.Document) bool {
	if len(links) == 0 {
		return false
	}
	for _, entry := range entries {
		isGiven := slices.ContainsFunc(links, func(link string) bool { return b.isSameDocument(link, entry.URL) })
		if entry.URL != "" && !isGiven {
			return true
		}
	}
	return false
}

func (b Board) isSameDocument(x, y string) bool {
	first, _ := b.Verifier.Providers.ParseGiven(x)
	second, _ := b.Verifier.Providers.ParseGiven(y)
	return first.Same(second)
}
