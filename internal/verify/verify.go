// Package verify is the pipeline. It loads a request, locates the deliverables, reads them back through
// the providers, has the checks judge the evidence, and decides the verdict. It knows no platform.
package verify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/model"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// DefaultTimeout bounds one round of reads.
const DefaultTimeout = 2 * time.Minute

// longestPause is the most time between two rounds of reads, while waiting for an unknown to settle.
const longestPause = 15 * time.Second

// Verifier holds what stays the same from one verification to the next. It is
// safe for concurrent use, and keeps all its reads within one set of rate limits.
type Verifier struct {
	Providers providers.Set
	// Web and Model read and judge the sources that a document cites.
	Web   web.Options
	Model model.Config
	// Tools are the user's own entries for the catalogue of tools.
	Tools   []tools.Tool
	Printer phrase.Printer
	Version string
	// Progress, if set, is told what is going on.
	Progress func(phrase.Phrase)
}

// Request is one thing to verify.
type Request struct {
	checks.Input
	// Intent names the task, and Bound the documents that it was delivered as before.
	Intent string
	Bound  []evidence.Ref
	// WatchFor is how long a ledger watches what is accepted. Zero sets no end.
	WatchFor time.Duration
	// Timeout bounds one round of reads, and Wait how long to go on while time could cure an unknown.
	Timeout, Wait time.Duration
	// AllowHosts names the private hosts that may be reached.
	AllowHosts []string
	// Before holds the documents of a snapshot, by their keys.
	Before map[string]evidence.Fact[evidence.Snapshot]
	// AcceptedBefore, if set, returns a document as it was last accepted before a time, or nil.
	AcceptedBefore func(context.Context, evidence.Ref, time.Time) (*evidence.Snapshot, error)
	// Saved is evidence to judge instead of reading any.
	Saved *evidence.Evidence

	// Known holds what some of the links are known to lead to, which spares a look-up.
	Known map[string]evidence.Ref
	// Unchanged is the content of the only document, if that is known not to have changed.
	Unchanged *evidence.Snapshot
	// Session, if set, is the providers' session that the request shares with others.
	Session *providers.Set
}

// NewRequest returns a request for the documents at some links or paths, with no criteria.
func NewRequest(links ...string) Request {
	return Request{Input: checks.Input{Task: reconcile.Task{Criteria: criteria.None(), Links: links}}}
}

// Result is a receipt with what it was made from.
type Result struct {
	Receipt  *receipt.Receipt
	Evidence *evidence.Evidence
	Outcome  checks.Outcome
}

// ErrNothingToCheck is returned for a verdict that would rest on no check.
var ErrNothingToCheck = phrase.Errorf("nothing to check: give a link or a file, a run with -r, or criteria that name a deliverable")

// Verify judges a delivery. An error is a fault in the set-up; what is wrong with the delivery is in the receipt.
func (v *Verifier) Verify(ctx context.Context, request Request) (Result, error) {
	j, err := v.newJob(request)
	if err != nil {
		return Result{}, err
	}
	if request.Saved != nil {
		return j.replay()
	}
	deadline, calls := time.Now().Add(request.Wait), 0
	for pause := time.Second; ; pause = min(2*pause, longestPause) {
		result, err := j.readAndJudge(ctx)
		if err != nil {
			return Result{}, err
		}
		calls += result.Evidence.APICalls
		result.Receipt.APICalls = calls
		if time.Until(deadline) <= 0 || !timeCouldCure(result) {
			return result, nil
		}
		v.report(phrase.Of("Not settled yet; reading again."))
		select {
		case <-ctx.Done():
			return Result{}, ctx.Err()
		case <-time.After(min(pause, time.Until(deadline))):
		}
	}
}

// JudgeAgain judges the evidence of an earlier result under a request that asks for no more than that one did.
func (v *Verifier) JudgeAgain(request Request, earlier Result) (Result, error) {
	j, err := v.newJob(request)
	if err != nil {
		return Result{}, err
	}
	return j.judge(earlier.Evidence)
}

func (j *job) readAndJudge(ctx context.Context) (Result, error) {
	e, err := j.gather(ctx)
	if err != nil {
		return Result{}, err
	}
	return j.judgeIfSetUp(e)
}

func (j *job) judgeIfSetUp(e *evidence.Evidence) (Result, error) {
	if err := j.findFaultInSetUp(e); err != nil {
		return Result{}, err
	}
	return j.judge(e)
}

func (j *job) judge(e *evidence.Evidence) (Result, error) {
	outcome := checks.Judge(j.Input, j.locate(e), e)
	if !j.restsOnACheck(outcome) {
		return Result{}, ErrNothingToCheck
	}
	return Result{Receipt: j.newReceipt(e, outcome), Evidence: e, Outcome: outcome}, nil
}

// restsOnACheck keeps a verification that looked at nothing from being an acceptance.
func (j *job) restsOnACheck(outcome checks.Outcome) bool {
	// These pass on any run that does nothing. They are enough only where the user has said what the task is.
	areEnough := j.Run != nil && len(j.Run.Calls) > 0 && j.IsTold()
	return slices.ContainsFunc(outcome.Results, func(r checks.Result) bool {
		passesOnNothing := r.ID == "criteria" || (r.ID == "writes" || r.ID == "claims") && !areEnough
		return !r.Advisory && (r.Status != receipt.Pass || !passesOnNothing)
	})
}

func timeCouldCure(result Result) bool {
	if result.Receipt.Verdict == receipt.Rejected {
		return false
	}
	waits := func(f *checks.Finding) bool { return f.Status == receipt.Unknown && f.Next.Action == receipt.Wait }
	return slices.ContainsFunc(result.Outcome.Results, func(r checks.Result) bool {
		return !r.Advisory && slices.ContainsFunc(r.Findings, waits)
	})
}

func (v *Verifier) report(news phrase.Phrase) {
	if v.Progress != nil {
		v.Progress(news)
	}
}
