// Package reverify judges accepted documents again, from the ledger alone, and reads no more than it must.
package reverify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	// DefaultMaxAge is how long a body may go unread while its metadata shows no edit.
	DefaultMaxAge = 7 * 24 * time.Hour
	// timePerDocument is enough for three reads of the slowest endpoints, which serve 100 a minute.
	timePerDocument = 2 * time.Second
	// documentsAtOnce is enough to reach the fastest rate limit, and bounds the bodies in memory.
	documentsAtOnce = 16
)

// Options says what to look at, and how hard.
type Options struct {
	// Tasks, if any, are those whose documents count.
	Tasks []string
	// MaxAge is how long ago a body may have been read last.
	MaxAge time.Duration
	// Timeout bounds all reads, after which the rest is unknown. Zero fits the number of documents.
	Timeout time.Duration
	// Comparisons keeps each draft beside its document, for the HTML report. That takes memory, so only so many are kept.
	Comparisons bool
	// Progress, if set, is called for one document at a time.
	Progress func(done, all int)
}

// Drift is the receipt of a document that is no longer accepted.
type Drift struct {
	*receipt.Receipt
	// New says that the last look found something else.
	New bool `json:"new"`
	// FirstSeen is when the verdict and the findings were first as they are now.
	FirstSeen time.Time `json:"first_seen"`
}

// batch is one pass over the watched documents.
type batch struct {
	Options
	verifier *verify.Verifier
	ledger   *ledger.Ledger
	deadline time.Time
	// session is shared by all the documents, so that what they have in common is read once.
	session providers.Set
	// metas holds the metadata of each, by its ref's key, where its provider can read that in batches.
	metas map[string]evidence.Fact[evidence.Meta]
	// compared counts the comparisons that were kept.
	compared atomic.Int64
}

// Run looks at every watched document, calls show with those that are not accepted, and returns the worst verdict.
// A document that cannot be judged is an error, but keeps none of the others from being shown.
func Run(ctx context.Context, v *verify.Verifier, l *ledger.Ledger, options Options, show func([]Drift) error) (receipt.Verdict, error) {
	watches, err := l.Watches(ctx, options.Tasks...)
	if err != nil {
		return receipt.Error, err
	}
	b := newBatch(v, l, options, watches)
	b.reportProgress(0, len(watches))
	b.readMetas(ctx, watches)
	found := collect(watches, b.lookAtAll(ctx, watches))

	showErr := ctx.Err()
	if showErr == nil {
		showErr = show(found.drifts)
	}
	if showErr != nil {
		// Drift that nobody was shown must still be new next time, so it is not stored.
		found.toStore = slices.DeleteFunc(found.toStore, func(w ledger.Watch) bool { return w.Last.Verdict != receipt.Accepted })
	}
	storeErr := l.AddLooks(context.WithoutCancel(ctx), found.toStore)
	if err := errors.Join(cmp.Or(showErr, firstOf(found.faults)), storeErr); err != nil {
		return receipt.Error, err
	}
	return worst(found.drifts), nil
}

func newBatch(v *verify.Verifier, l *ledger.Ledger, options Options, watches []ledger.Watch) *batch {
	timeout := cmp.Or(options.Timeout, verify.DefaultTimeout+time.Duration(len(watches))*timePerDocument)
	scope := providers.Scope{Batch: true}
	for _, w := range watches {
		scope.Links = append(scope.Links, w.Document.URL)
	}
	return &batch{Options: options, verifier: v, ledger: l, deadline: time.Now().Add(timeout), session: v.Providers.StartSession(scope)}
}

func (b *batch) reportProgress(done, all int) {
	if b.Progress != nil {
		b.Progress(done, all)
	}
}

// lookAtAll returns an outcome for each watch, in their order.
func (b *batch) lookAtAll(ctx context.Context, watches []ledger.Watch) []outcome {
	outcomes := make([]outcome, len(watches))
	var workers errgroup.Group
	var mu sync.Mutex
	done := 0
	workers.SetLimit(documentsAtOnce)
	for i, w := range watches {
		workers.Go(func() error {
			outcomes[i] = b.lookAt(ctx, w)
			mu.Lock()
			defer mu.Unlock()
			done++
			b.reportProgress(done, len(watches))
			return nil
		})
	}
	_ = workers.Wait() // a failure is that document's outcome
	return outcomes
}

// results sorts the outcomes of a batch by what is to be done with them.
type results struct {
	drifts []Drift
	// toStore holds the watches whose new look is worth recording, with that look as their last.
	toStore []ledger.Watch
	faults  []error
}

func collect(watches []ledger.Watch, outcomes []outcome) results {
	var found results
	for i, o := range outcomes {
		w := watches[i]
		if o.err != nil {
			found.faults = append(found.faults, fmt.Errorf("%q could not be judged: %w", w.Name(), o.err))
		}
		if o.drift != nil {
			found.drifts = append(found.drifts, *o.drift)
		}
		if o.isNews {
			w.Last = o.look
			found.toStore = append(found.toStore, w)
		}
	}
	return found
}

// readMetas asks each provider that can for the metadata of all its documents at once.
func (b *batch) readMetas(ctx context.Context, watches []ledger.Watch) {
	ctx, cancel := context.WithDeadline(ctx, b.deadline)
	defer cancel()
	byProvider := map[string][]evidence.Ref{}
	for _, w := range watches {
		byProvider[w.Document.Provider] = append(byProvider[w.Document.Provider], w.Document.Ref())
	}
	b.metas = map[string]evidence.Fact[evidence.Meta]{}
	for provider, refs := range byProvider {
		reader, err := providers.Find[providers.MetaReader](b.session, provider)
		if err != nil {
			continue // its documents are read every time
		}
		metas := reader.Metas(ctx, refs)
		for _, ref := range refs {
			b.metas[ref.Key()] = metas[ref.ID]
		}
	}
}

// firstOf reports the first fault and counts the rest, since one wrong secret fails every document alike.
func firstOf(faults []error) error {
	switch len(faults) {
	case 0:
		return nil
	case 1:
		return faults[0]
	}
	return fmt.Errorf("%w\nin all, %d documents could not be judged", faults[0], len(faults))
}

func worst(drifts []Drift) receipt.Verdict {
	for _, verdict := range []receipt.Verdict{receipt.Rejected, receipt.Blocked, receipt.Undetermined, receipt.Incomplete} {
		if slices.ContainsFunc(drifts, func(d Drift) bool { return d.Verdict == verdict }) {
			return verdict
		}
	}
	return receipt.Accepted
}
