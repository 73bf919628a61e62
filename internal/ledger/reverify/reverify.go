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
	// DefaultMaxAge is how long metadata may vouch for a body.
	DefaultMaxAge = 7 * 24 * time.Hour
	// timePerDocument allows each three reads of the slowest endpoints, which serve 100 a minute.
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
	// Comparisons keeps drafts beside their documents, up to a limit, since that holds all their text.
	Comparisons bool
	// Progress, if set, is called for one document at a time.
	Progress func(done, all int)
}

// Drift is the receipt of a document that is no longer accepted.
type Drift struct {
	*receipt.Receipt
	// New says that the last look found something else. FirstSeen is when this was first found.
	New       bool      `json:"new"`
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
	timeout := cmp.Or(options.Timeout, verify.DefaultTimeout+time.Duration(len(watches))*timePerDocument)
	b := &batch{Options: options, verifier: v, ledger: l, deadline: time.Now().Add(timeout)}
	scope := providers.Scope{Batch: true}
	for _, w := range watches {
		scope.Links = append(scope.Links, w.Document.URL)
	}
	b.session = v.Providers.StartSession(scope)
	if b.Progress != nil {
		b.Progress(0, len(watches))
	}
	b.readMetas(ctx, watches)
	outcomes := b.lookAtAll(ctx, watches)

	var drifts []Drift
	var news []ledger.Watch
	var faults []error
	for i, o := range outcomes {
		if o.err != nil {
			faults = append(faults, fmt.Errorf("%q could not be judged: %w", watches[i].Name(), o.err))
		}
		if o.drift != nil {
			drifts = append(drifts, *o.drift)
		}
		watches[i].Last = o.look
		if o.isNews {
			news = append(news, watches[i])
		}
	}
	err = ctx.Err()
	if err == nil {
		err = show(drifts)
	}
	if err != nil { // what nobody was shown must still be new next time
		news = slices.DeleteFunc(news, func(w ledger.Watch) bool { return w.Last.Verdict != receipt.Accepted })
	}
	err = errors.Join(cmp.Or(err, firstOf(faults)), l.AddLooks(context.WithoutCancel(ctx), news))
	if err != nil {
		return receipt.Error, err
	}
	return worst(drifts), nil
}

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
			if b.Progress != nil {
				b.Progress(done, len(watches))
			}
			return nil
		})
	}
	_ = workers.Wait() // a failure is that document's outcome
	return outcomes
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

// firstOf keeps a wrong secret from being reported once for every document.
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
