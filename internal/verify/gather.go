package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/providers"
)

// maxPasses bounds the passes of one round. The longest chain is a search, the document found, its messages, their page and their readers.
const maxPasses = 6

// round is one round of reads.
//
// It goes in passes. Each pass works out the deliverables from the evidence so far, and makes at once
// all the reads that they call for and that no earlier pass has made. Most deliveries take one pass.
type round struct {
	*job
	session providers.Set
	e       *evidence.Evidence

	// reads are those of the pass that is being planned. While they run, they change e only under mu.
	reads []func(context.Context)
	mu    sync.Mutex
	// planned holds a key for each read so far. documentWants and messageWants hold what the latest ones asked for.
	planned       map[string]bool
	documentWants map[string]providers.Want
	messageWants  map[string]providers.MessageWant
	wantedAllRows map[string]bool

	// content bounds the documents and their earlier states.
	content contentLimit
	// readingFile lets one local file be parsed at a time, since parsing takes more memory than its result.
	readingFile sync.Mutex
}

func (j *job) gather(ctx context.Context) (*evidence.Evidence, error) {
	r := &round{
		job: j, session: j.startSession(), e: j.newEvidence(),
		planned: map[string]bool{}, documentWants: map[string]providers.Want{}, messageWants: map[string]providers.MessageWant{},
		wantedAllRows: map[string]bool{},
	}
	for _, snapshot := range j.Before {
		r.content.admit(snapshot) // it was held to the limits when it was loaded, and is only counted here
	}
	bounded, cancel := context.WithTimeout(ctx, cmp.Or(j.Timeout, DefaultTimeout))
	defer cancel()
	bounded, calls := providers.CountCalls(bounded)

	deliverables := r.planPass()
	for pass := 0; len(r.reads) > 0 && pass < maxPasses; pass++ {
		j.report(phrase.Of("Reading the delivery back."))
		var running sync.WaitGroup
		for _, read := range r.reads {
			running.Go(func() { read(bounded) })
		}
		running.Wait()
		deliverables = r.planPass()
	}
	if err := errors.Join(r.readAccepted(ctx, deliverables), r.readSources(bounded, deliverables)); err != nil {
		return nil, err
	}
	r.e.APICalls = int(calls.Load())
	return r.e, ctx.Err()
}

func (j *job) startSession() providers.Set {
	scope := providers.Scope{Links: slices.Clone(j.Links), AllowHosts: j.AllowHosts}
	if j.Session != nil {
		return j.Session.StartSession(scope) // a session that has begun is not begun again
	}
	for _, entry := range j.Criteria.Documents {
		scope.Links = append(scope.Links, entry.URL, cmp.Or(entry.Under, &criteria.Parent{}).URL)
	}
	for _, entry := range j.Criteria.Records {
		scope.Links = append(scope.Links, entry.In)
	}
	for _, call := range j.Calls() {
		if call.Changes() {
			scope.Links = append(append(scope.Links, call.Document), call.ResultLinks...)
		}
	}
	if j.Run != nil {
		scope.Links = append(scope.Links, link.Find(j.Run.Reply)...)
	}
	return j.Providers.StartSession(scope)
}

// planPass plans the reads that the evidence so far calls for, and returns the deliverables as they now stand.
func (r *round) planPass() *reconcile.Deliverables {
	r.reads = nil
	deliverables := r.locate(r.e)
	chats := reconcile.NewChats(r.Task, deliverables)
	r.planDocuments(deliverables, chats)
	r.planRevisions(deliverables)
	r.planLookups(deliverables)
	if r.Runs("records") {
		r.planRecords(deliverables)
	}
	if r.Runs("notify") {
		r.planMessages(deliverables, chats)
	}
	return deliverables
}

// planKey tells the reads for one key of one of the evidence's maps from all others.
func planKey[T any](facts *map[string]T, key string) string { return fmt.Sprintf("%p %s", facts, key) }

// planFact plans a read whose outcome goes in one of the evidence's maps, unless it was planned before.
func planFact[T any](r *round, facts *map[string]evidence.Fact[T], key string, read func(context.Context) evidence.Fact[T]) {
	if r.planned[planKey(facts, key)] {
		return
	}
	r.planned[planKey(facts, key)] = true
	r.reads = append(r.reads, func(ctx context.Context) {
		fact := read(ctx)
		r.mu.Lock()
		defer r.mu.Unlock()
		if *facts == nil {
			*facts = map[string]evidence.Fact[T]{}
		}
		(*facts)[key] = fact
	})
}
