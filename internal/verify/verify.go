// Package verify is the pipeline: it gathers evidence, has the checks judge it, and builds the receipt.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/model"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// DefaultTimeout bounds one round of reads.
const DefaultTimeout = 2 * time.Minute

// Verifier holds what stays the same from one verification to the next. It is
// safe for concurrent use, and keeps all its reads within one set of rate limits.
type Verifier struct {
	Feishu  feishu.Config
	Web     web.Options
	Model   model.Config
	Printer phrase.Printer
	Version string
	// Progress, if set, is told what is going on.
	Progress func(phrase.Phrase)

	mu      sync.Mutex
	clients map[string]*feishu.Client // by edition
}

// Request is one thing to verify.
type Request struct {
	checks.Input
	// Address is the link or path that the user gave, if any.
	Address string
	// Intent names the task, and Bound the document that it was delivered as before.
	Intent, Bound string
	// Timeout bounds one round of reads, and Wait how long to go on while time could cure an unknown.
	Timeout, Wait time.Duration
	// Saved is evidence to judge instead of reading any.
	Saved *evidence.Evidence
	// Meta and Unchanged spare reads: the metadata if it was just read, and the content if it is known not to have changed.
	Meta      evidence.Fact[evidence.Meta]
	Unchanged *evidence.Snapshot
	// Lookups, if set, is shared with the other requests of a batch.
	Lookups *Lookups
	// AllowHosts names private hosts that this request may reach, beside the verifier's own.
	AllowHosts []string
}

// Result is a receipt with what it was made from.
type Result struct {
	Receipt  *receipt.Receipt
	Evidence *evidence.Evidence
	Outcome  checks.Outcome
}

// ErrNothingToCheck is returned for a verdict that would rest on no check.
var ErrNothingToCheck = errors.New("nothing to check: give a link or a file, a run with -r, or criteria that name a document")

// Verify judges a delivery. An error is a fault in the set-up; what is wrong with the delivery is in the receipt.
func (v *Verifier) Verify(ctx context.Context, request Request) (Result, error) {
	if err := request.validate(); err != nil {
		return Result{}, err
	}
	deadline, calls := time.Now().Add(request.Wait), 0
	for pause := time.Second; ; pause = min(2*pause, 15*time.Second) {
		e, err := v.gather(ctx, request)
		if err != nil {
			return Result{}, err
		}
		calls += e.APICalls
		outcome := checks.Judge(request.Input, e)
		if !restsOnACheck(outcome, request) {
			return Result{}, ErrNothingToCheck
		}
		result := Result{v.newReceipt(request, e, outcome), e, outcome}
		result.Receipt.APICalls = calls
		if request.Saved != nil || time.Until(deadline) <= 0 || result.Receipt.Verdict == receipt.Rejected || !timeCouldCure(outcome) {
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

func (r Request) validate() error {
	for _, needsRun := range []struct {
		id    string
		asked bool
	}{{"trace", r.Criteria.Trace != nil}, {"result", r.Criteria.Result != nil}} {
		if needsRun.asked && r.Run == nil && r.Runs(needsRun.id) {
			return fmt.Errorf("the criteria have rules under %[1]s, which need the agent's log: give it with -r, or pass --skip %[1]s", needsRun.id)
		}
	}
	return nil
}

func restsOnACheck(outcome checks.Outcome, request Request) bool {
	return slices.ContainsFunc(outcome.Results, func(r checks.Result) bool {
		isVacuous := r.Status == receipt.Pass && (r.ID == "criteria" || (r.ID == "writes" || r.ID == "claims") && len(request.Run.Calls) == 0)
		return !r.Advisory && !isVacuous
	})
}

func timeCouldCure(outcome checks.Outcome) bool {
	return slices.ContainsFunc(outcome.Results, func(r checks.Result) bool {
		return !r.Advisory && slices.ContainsFunc(r.Findings, func(f *checks.Finding) bool { return f.Status == receipt.Unknown && f.Next.Action == receipt.Wait })
	})
}

func (v *Verifier) report(news phrase.Phrase) {
	if v.Progress != nil {
		v.Progress(news)
	}
}

// Client returns the Feishu client that serves a link.
func (v *Verifier) Client(address string) (*feishu.Client, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	edition := v.Feishu.BaseURL
	if edition == "" {
		edition = feishu.Edition(address)
	}
	if v.clients[edition] == nil {
		client, err := feishu.New(v.Feishu, address)
		if err != nil {
			return nil, err
		}
		if v.clients == nil {
			v.clients = map[string]*feishu.Client{}
		}
		v.clients[edition] = client
	}
	return v.clients[edition], nil
}
