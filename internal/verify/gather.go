package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/file"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// round is one round of reads. Reads that run at once each write their own part of the evidence.
type round struct {
	*Verifier
	Request
	e *evidence.Evidence
	// feishu is set for a Feishu target.
	feishu *feishu.Client
	// Web is the verifier's options, with the request's hosts.
	Web web.Options
}

// providers reads a target into the round's evidence. To add a provider, add a line here and a case to classify.
var providers = map[string]func(*round, context.Context) error{
	evidence.Feishu: (*round).readFeishu,
	evidence.File: func(r *round, _ context.Context) error {
		r.e.Document, r.e.Meta = file.Read(r.e.Target.Address)
		return nil
	},
	evidence.Web: func(r *round, ctx context.Context) error {
		r.e.Document = evidence.Of(web.New(r.Web).Document(ctx, r.e.Target.Address))
		r.e.Meta = evidence.Of(evidence.Meta{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "a web page"})
		return nil
	},
}

func (v *Verifier) gather(ctx context.Context, request Request) (*evidence.Evidence, error) {
	if request.Saved != nil {
		return request.checkSaved()
	}
	target, err := request.locate()
	if err != nil {
		return nil, err
	}
	request.Bound = request.rival(target)
	r := &round{Verifier: v, Request: request, Web: v.Web, e: &evidence.Evidence{Version: evidence.Version, Now: time.Now().UTC(), Target: target, Bound: request.Bound}}
	r.Web.AllowHosts = slices.Concat(v.Web.AllowHosts, request.AllowHosts)
	if target.Provider == "" {
		return r.e, nil
	}
	bounded, cancel := context.WithTimeout(ctx, cmp.Or(request.Timeout, DefaultTimeout))
	defer cancel()
	bounded, calls := feishu.CountCalls(bounded)

	v.report(phrase.Of("Reading the document back."))
	if err := providers[target.Provider](r, bounded); err != nil {
		return nil, err
	}
	if r.e.Document.Known() && r.Criteria.Document.Citations != nil && r.Runs("citations") {
		if err := r.readSources(bounded); err != nil {
			return nil, err
		}
	}
	r.e.APICalls = int(calls.Load())
	return r.e, ctx.Err()
}

// Read reads only the body of the document at a link or path, and says which provider did.
func (v *Verifier) Read(ctx context.Context, address string) (snapshot evidence.Snapshot, provider string, err error) {
	e, err := v.gather(ctx, Request{Address: address, Input: checks.Input{Criteria: criteria.None(), Skip: checks.IDs()}})
	switch {
	case err != nil:
		return snapshot, "", err
	case !e.Document.Known():
		return snapshot, "", fmt.Errorf("%s could not be read: %w", address, e.Document.Why())
	}
	return e.Document.Value, e.Target.Provider, nil
}

// checkSaved keeps one document's evidence from being passed off as another's.
func (r Request) checkSaved() (*evidence.Evidence, error) {
	e := *r.Saved
	e.APICalls, e.Bound = 0, cmp.Or(r.rival(e.Target), e.Bound)
	target, err := r.locate()
	isNamed := target.Address != ""
	if isNamed && !e.IsTarget(target.Address) || e.Target.Provider == "" && target.Provider != "" {
		return nil, fmt.Errorf("the saved evidence is not about %s; save it again, or leave out the link", cmp.Or(target.Address, "a document"))
	}
	if isNamed && err != nil {
		return nil, err
	}
	return &e, nil
}

// atOnce runs reads concurrently, and returns when all are done.
func atOnce(reads ...func()) {
	var all sync.WaitGroup
	for _, read := range reads {
		all.Go(read)
	}
	all.Wait()
}

// readEach reads at once the keys that facts does not hold yet, and adds them to it.
func readEach[T any](facts *map[string]evidence.Fact[T], keys []string, read func(key string) (T, error)) {
	if *facts == nil {
		*facts = map[string]evidence.Fact[T]{}
	}
	var mu sync.Mutex
	var reads []func()
	for _, key := range keys {
		if _, held := (*facts)[key]; held || key == "" {
			continue
		}
		(*facts)[key] = evidence.Fact[T]{}
		reads = append(reads, func() {
			fact := evidence.Of(read(key))
			mu.Lock()
			defer mu.Unlock()
			(*facts)[key] = fact
		})
	}
	atOnce(reads...)
}
