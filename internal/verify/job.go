package verify

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// job is a request that was found to be sound, with the means to recognise its addresses.
type job struct {
	*Verifier
	Request
	// parse recognises the platforms' addresses, and hints.ParseGiven those that the user gave. Each parses an address once.
	parse evidence.Parser
	hints reconcile.Hints
}

func (v *Verifier) newJob(request Request) (*job, error) {
	j := &job{Verifier: v, Request: request}
	j.Messenger, j.Dialects = v.Providers.UsualMessenger(), v.Providers.Dialects()
	knownOnPlatforms := maps.Clone(request.Known)
	maps.DeleteFunc(knownOnPlatforms, func(_ string, ref evidence.Ref) bool { return !v.Providers.IsPlatform(ref.Provider) })
	j.parse = remembering(v.Providers.Parse, knownOnPlatforms)
	j.hints.ParseGiven = remembering(v.Providers.ParseGiven, request.Known)
	j.hints.ParseGivenRecords = remembering(func(address string) (evidence.Ref, bool) {
		if request.Known[address].Kind == evidence.KindDocument { // such as a CSV file that was accepted as a text
			return evidence.Ref{}, false
		}
		return v.Providers.ParseRecords(address)
	}, nil)
	j.hints.ParseRecords = func(address string) (evidence.Ref, bool) {
		ref, ok := j.hints.ParseGivenRecords(address)
		return ref, ok && v.Providers.IsPlatform(ref.Provider)
	}
	if request.Run != nil && len(j.parse.DocumentLinks(link.Find(request.Run.Reply))) > 0 {
		j.hints.ClaimsDocument = checks.ClaimsDocument(request.Run.Reply, j.parse)
	}
	j.tidyAddresses()
	return j, errors.Join(j.checkAddresses(), cmp.Or(j.checkNeedOfRun(), j.checkDocuments()))
}

// remembering returns a parser that parses each address once, and takes those in known as they are.
func remembering(parse evidence.Parser, known map[string]evidence.Ref) evidence.Parser {
	type answer struct {
		ref evidence.Ref
		ok  bool
	}
	var answers sync.Map
	for address, ref := range known {
		answers.Store(address, answer{ref: ref, ok: true})
	}
	return func(address string) (evidence.Ref, bool) {
		if held, isHeld := answers.Load(address); isHeld {
			return held.(answer).ref, held.(answer).ok
		}
		ref, ok := parse(address)
		answers.Store(address, answer{ref: ref, ok: ok})
		return ref, ok
	}
}

// tidyAddresses drops the spaces and the full stop that were copied with a platform's link. It leaves the caller's request as it is.
func (j *job) tidyAddresses() {
	tidy := func(address string) string {
		address = strings.TrimSpace(address)
		if found := j.parse.DocumentLinks(link.Find(address)); len(found) == 1 && strings.HasPrefix(address, found[0]) {
			return found[0]
		}
		return address
	}
	j.Links = slices.Clone(j.Links)
	for i, address := range j.Links {
		j.Links[i] = tidy(address)
	}
	j.Criteria = new(*j.Criteria)
	j.Criteria.Documents = slices.Clone(j.Criteria.Documents)
	for i, entry := range j.Criteria.Documents {
		j.Criteria.Documents[i].URL = tidy(entry.URL)
	}
}

func (j *job) newEvidence() *evidence.Evidence {
	return &evidence.Evidence{
		Version: evidence.Version, Now: time.Now().UTC(), Links: j.Links, Bound: j.Bound, Parse: j.parse,
		Earlier: evidence.Earlier{Snapshots: j.Before}, People: map[string]evidence.Parties{},
	}
}

func (j *job) locate(e *evidence.Evidence) *reconcile.Deliverables {
	return reconcile.Locate(j.Task, j.hints, e)
}

// OffersDocument reports whether a run's reply offers a document or a table as its result. It reads nothing.
func (v *Verifier) OffersDocument(record *run.Record) bool {
	request := NewRequest()
	request.Run = record
	j, _ := v.newJob(request) // a run alone is always a sound request
	isOffered := func(t *reconcile.Target) bool { return t.Origin == reconcile.Offered }
	isOfferedTable := func(t *reconcile.Table) bool { return t.Origin == reconcile.Offered }
	deliverables := j.locate(j.newEvidence())
	return slices.ContainsFunc(deliverables.Targets, isOffered) || slices.ContainsFunc(deliverables.Tables, isOfferedTable)
}
