package verify

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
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
	return j, errors.Join(j.checkAddresses(), j.checkNeeds())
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

func (j *job) checkAddresses() error {
	addresses := slices.Clone(j.Links)
	for _, entry := range j.Criteria.Documents {
		if entry.URL != "" && len(j.Links) == 0 {
			addresses = append(addresses, entry.URL)
		}
	}
	for i, address := range addresses {
		ref, _ := j.hints.ParseGiven(address)
		_, holdsRecords := j.hints.ParseGivenRecords(address)
		u, isLink := link.Web(address)
		switch {
		case address == "":
			return phrase.Errorf("a link is empty; check the variable that should hold it")
		case isLink && u.User != nil:
			return phrase.Errorf("the link holds a user name or password, which a receipt would spread; give a link without them")
		case ref.Kind == evidence.KindChat, ref.Kind == evidence.KindMessage:
			return phrase.Errorf("%s is the link of a chat or a message, not of a document; name the chat under notify in the criteria, "+
				"or give the log of the run that sent the message with -r", address)
		case holdsRecords && !ref.MayBeDocument() && i >= len(j.Links):
			return phrase.Errorf("%s holds records, and no document; name it under records in the criteria", address)
		case !holdsRecords && !ref.MayBeDocument():
			return phrase.Errorf("%s is not the link of a document or a table that can be read; copy the link of that itself", address)
		}
	}
	return nil
}

// checkNeeds refuses criteria that ask for something which the request cannot supply.
func (j *job) checkNeeds() error {
	isAboutRun := func(entry criteria.Records) bool {
		_, isMadeByRun := entry.MadeByRun()
		return isMadeByRun && entry.Made == nil
	}
	needsRun := map[string]bool{
		"trace": j.Criteria.Trace != nil, "result": j.Criteria.Result != nil, "records": slices.ContainsFunc(j.Criteria.Records, isAboutRun),
	}
	for _, id := range slices.Sorted(maps.Keys(needsRun)) {
		if needsRun[id] && j.Run == nil && j.Runs(id) {
			return phrase.Errorf("the criteria have rules under %[1]s, which need the agent's log: give it with -r, or pass --skip %[1]s", id)
		}
	}
	if j.Saved != nil || j.Run != nil && len(j.Links) == 0 && len(j.Criteria.Documents) == 0 {
		return nil
	}
	for _, t := range j.locate(j.newEvidence()).Targets {
		hasNothingToGoBy := j.Run == nil && len(j.Links) == 0 && !t.Want.CanBeSearched()
		if t.Origin == reconcile.Missing && hasNothingToGoBy {
			return phrase.Errorf("no document is named: give its link, a run with -r, or document.url in the criteria (or both title and under)")
		}
		if id := j.needsPlatform(t.Want); id != "" && t.Origin == reconcile.Given && !j.Providers.IsPlatform(t.Ref.Provider) {
			return phrase.Errorf("the criteria ask for %[1]s, which a file or a web page lacks; pass --skip %[1]s to check %[2]s without it",
				id, t.Address)
		}
	}
	return nil
}

// needsPlatform returns the id of a check that an entry asks for, and that only a document on a platform can pass.
// It is "" if there is none.
func (j *job) needsPlatform(want *criteria.Document) string {
	asked := map[string]bool{
		"location": want.Under != nil, "exposure": want.Exposure != nil, "owner": want.Owner != "", "access": len(want.Readers) > 0,
	}
	for _, id := range checks.IDs() {
		if asked[id] && j.Runs(id) {
			return id
		}
	}
	return ""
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

// findFaultInSetUp returns an error if credentials or settings kept a document from being read,
// or a table or a message that the user named.
// For anything else they are one more reason why it cannot be read back.
func (j *job) findFaultInSetUp(e *evidence.Evidence) error {
	deliverables := j.locate(e)
	var problems []*evidence.Problem
	for _, t := range deliverables.Targets {
		if t.Origin == reconcile.Missing && t.Want.CanBeSearched() {
			problems = append(problems, e.ChildrenOf(t.Want.Under.Ref).Problem)
		} else if deliverables.NeedsCredentials(t) {
			problems = append(problems, deliverables.Evidence(t).Content.Problem)
		}
	}
	for _, t := range deliverables.Tables {
		if t.Origin == reconcile.Given {
			problems = append(problems, e.Records[t.FirstPlace().Key()].Problem)
		}
	}
	for _, problem := range problems {
		if problem != nil && problem.IsInSetUp() {
			return cannotSignIn(problem)
		}
	}
	if !j.Runs("notify") {
		return nil
	}
	return j.findFaultInMessengers(e, reconcile.NewChats(j.Task, deliverables))
}

func (j *job) findFaultInMessengers(e *evidence.Evidence, chats *reconcile.Chats) error {
	for _, a := range chats.Announcements() {
		if a.Unread == nil || !a.Unread.IsInSetUp() || wasSignedIn(e, a.Provider) {
			continue
		}
		if a.Unread.Cause == evidence.NoCredentials && a.Wanted.Via == "" && a.Provider == j.Messenger {
			return phrase.Errorf("%s; if %s is on another platform, name that with via", cannotSignIn(a.Unread), a.Wanted.To())
		}
		return cannotSignIn(a.Unread)
	}
	return nil
}

// wasSignedIn reports whether a document that was read has proved a provider's credentials. What failed after that is left to the checks.
func wasSignedIn(e *evidence.Evidence, provider string) bool {
	return slices.ContainsFunc(e.Documents, func(d *evidence.Document) bool {
		return d.Ref.Provider == provider && d.ReadAs != "" && d.Content.Known()
	})
}

func cannotSignIn(problem *evidence.Problem) error {
	return phrase.Errorf("cannot sign in: %s; set or correct %s; acceptcheck doctor can help", problem, problem.Variables())
}
