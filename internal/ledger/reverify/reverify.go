// Package reverify judges accepted documents and records again, from the ledger alone, and reads no more than it must.
package reverify

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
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
	// OnlyNew shows only the drift that has not been printed yet. The verdict still covers everything.
	OnlyNew bool
	// Comparisons keeps each accepted text beside its document, for the HTML report. That takes memory, so only so many are kept.
	Comparisons bool
	// Progress, if set, is called for one document at a time.
	Progress func(done, all int)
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

// Show prints drift. What it is given counts as printed, unless it returns an error.
type Show func([]Drift) error

// Run looks at everything that is watched, shows what is no longer accepted, and returns the worst verdict.
// With a nil show nothing is printed, and so no alert is used up.
// A watch that cannot be judged is an error, but keeps none of the others from being shown.
func Run(ctx context.Context, v *verify.Verifier, l *ledger.Ledger, options Options, show Show) (receipt.Verdict, error) {
	watches, err := l.Watches(ctx, options.Tasks...)
	if err != nil {
		return receipt.Error, err
	}
	b := newBatch(v, l, options, watches)
	b.reportProgress(0, len(watches))
	b.readMetas(ctx, watches)
	outcomes := b.lookAtAll(ctx, watches)
	if err := ctx.Err(); err != nil {
		return receipt.Error, err // the reads were broken off, which says nothing of the documents
	}

	drifts, fault := collect(watches, outcomes)
	verdict := worst(drifts)
	if options.OnlyNew {
		drifts = slices.DeleteFunc(drifts, func(d Drift) bool { return !d.New })
	}
	var showErr error
	if show != nil {
		showErr = show(drifts)
	}
	// The looks are stored last. If the process dies before that, an alert is repeated rather than lost.
	wasPrinted := show != nil && showErr == nil
	storeErr := l.AddLooks(context.WithoutCancel(ctx), worthStoring(watches, outcomes, wasPrinted))
	if err := errors.Join(cmp.Or(showErr, fault), storeErr); err != nil {
		return receipt.Error, err
	}
	return verdict, nil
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

// collect returns the drift of all the watches, and an error if some could not be judged.
func collect(watches []ledger.Watch, outcomes []outcome) (drifts []Drift, fault error) {
	var faults []error
	for i, o := range outcomes {
		if o.err != nil {
			faults = append(faults, phrase.Errorf("%q could not be judged: %s", watches[i].Name(), o.err))
		}
		if o.drift != nil {
			drifts = append(drifts, *o.drift)
		}
	}
	return drifts, firstOf(faults)
}

// worthStoring returns the watches whose new look the next run needs, each with that look as its last.
func worthStoring(watches []ledger.Watch, outcomes []outcome, wasPrinted bool) (changed []ledger.Watch) {
	for i, o := range outcomes {
		w := watches[i]
		o.look.Alerts = o.alerts.toStore(wasPrinted)
		if o.err == nil && (o.isNews || !slices.Equal(o.look.Alerts, w.Last.Alerts)) {
			w.Last = o.look
			changed = append(changed, w)
		}
	}
	return changed
}

// readMetas asks each provider that can for the metadata of all its documents at once.
func (b *batch) readMetas(ctx context.Context, watches []ledger.Watch) {
	ctx, cancel := context.WithDeadline(ctx, b.deadline)
	defer cancel()
	byProvider := map[string][]evidence.Ref{}
	for _, w := range watches {
		if !w.Document.IsRecords() {
			byProvider[w.Document.Provider] = append(byProvider[w.Document.Provider], w.Document.Ref())
		}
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
	return phrase.Errorf("%s\nin all, %d documents could not be judged", faults[0], len(faults))
}

func worst(drifts []Drift) receipt.Verdict {
	for _, verdict := range []receipt.Verdict{receipt.Rejected, receipt.Blocked, receipt.Undetermined, receipt.Incomplete} {
		if slices.ContainsFunc(drifts, func(d Drift) bool { return d.Verdict == verdict }) {
			return verdict
		}
	}
	return receipt.Accepted
}
