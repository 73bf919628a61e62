package doctor

import (
	"cmp"
	"context"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
)

// exam is the examination of one platform, and what it has found so far.
type exam struct {
	Diagnosis
	checkup  providers.Checkup
	verifier *verify.Verifier
	// address is the link to try, if one was given.
	address string
	// unsetCredentials names the variables to set, if the platform has no credentials. Nothing was tried then.
	unsetCredentials string
}

func (e *exam) run(ctx context.Context) {
	if !e.signIn(ctx) {
		return
	}
	e.tryScopes(ctx)
	if e.address != "" {
		e.tryLink(ctx)
	}
}

// signIn tries the credentials, and reports whether they work.
func (e *exam) signIn(ctx context.Context) bool {
	answer := evidence.Of(0, e.checkup.SignIn(ctx))
	what, why := phrase.Of("credentials"), answer.Why()
	switch {
	case answer.Known():
		e.pass(what, phrase.Of("signed in"))
	case why.Cause == evidence.NoCredentials:
		e.unsetCredentials = why.Settings
	case why.Cause == evidence.Credentials:
		e.fail(what, why.Phrase(), e.checkup.IfRefused)
	case why.Cause == evidence.Misconfigured:
		e.fail(what, why.Phrase(), phrase.Of("Correct %s.", why.Settings))
	default:
		e.fail(what, why.Phrase(), e.checkup.IfUnreachable)
	}
	return answer.Known()
}

func (e *exam) tryScopes(ctx context.Context) {
	answers := make([]*evidence.Problem, len(e.checkup.Scopes))
	var tries sync.WaitGroup
	for i, probe := range e.checkup.Scopes {
		tries.Go(func() { answers[i] = evidence.Of(0, probe.Try(ctx)).Why() })
	}
	tries.Wait()

	var missing []string
	for i, probe := range e.checkup.Scopes {
		why := answers[i]
		wasNotTried := why.Passing() || why.Cause == evidence.Quota || why.IsInSetUp()
		switch {
		case why.Cause == evidence.NoScope:
			e.lack(probe, phrase.Of("missing; needed for %s", probe.NeededBy))
			missing = append(missing, probe.Scope)
		case wasNotTried:
			e.lack(probe, phrase.Of("could not be tried: %s", why.Phrase()))
		default: // the probe asks for something that does not exist, and the service says so only once it has accepted the scope
			e.pass(phrase.Plain(probe.Scope), phrase.Of("for %s", probe.NeededBy))
		}
	}
	if missing != nil {
		e.Advice = append(e.Advice, e.checkup.AskForScopes(missing))
	}
}

func (e *exam) tryLink(ctx context.Context) {
	what, read := phrase.Of("the document"), e.readDocument
	if e.checkup.ReadLink != nil {
		what, read = phrase.Of("the link"), e.checkup.ReadLink
	}
	if e.namesRecords(ctx) {
		what, read = phrase.Of("the link"), e.readRecords
	}
	found := evidence.Of(read(ctx, e.address))
	why := found.Why()
	switch {
	case found.Known():
		e.pass(what, found.Value)
	case why.Cause == evidence.Denied:
		e.fail(what, phrase.Of("it is not shared with the app"), e.checkup.AskToShare)
	case why.Cause == evidence.Unseen:
		e.fail(what, why.Phrase(), e.checkup.AskToShare)
	case why.Cause == evidence.NotFound:
		e.fail(what, why.Phrase(), e.checkup.IfNotFound)
	case why.Cause == evidence.Unexpected: // the link itself was refused
		e.fail(what, phrase.Plain(why.Detail))
	default:
		e.fail(what, why.Phrase())
	}
}

func (e *exam) readDocument(ctx context.Context, address string) (phrase.Phrase, error) {
	read, err := e.verifier.ReadOne(ctx, address)
	if err != nil {
		return phrase.Phrase{}, err
	}
	return phrase.Of("read %q at revision %s", read.Content.Value.Title, read.Content.Value.Revision), nil
}

// namesRecords reports whether the link leads to records. A page is read to find out.
func (e *exam) namesRecords(ctx context.Context) bool {
	ref, ok := e.verifier.Providers.ParseRecords(e.address)
	if !ok || ref.Kind != evidence.KindPage {
		return ok
	}
	page, _ := e.verifier.Providers.Parse(e.address)
	return e.session().Read(ctx, page, providers.Want{}).HoldsRecords
}

func (e *exam) session() providers.Set {
	return e.verifier.Providers.StartSession(providers.Scope{Links: []string{e.address}})
}

func (e *exam) readRecords(ctx context.Context, address string) (phrase.Phrase, error) {
	ref, _ := e.verifier.Providers.ParseRecords(address)
	reader, err := providers.Find[providers.RecordReader](e.session(), ref.Provider)
	if err != nil {
		return phrase.Phrase{}, err
	}
	found, err := reader.ReadRecords(ctx, ref, providers.RecordsWant{})
	title := cmp.Or(found.Title, address)
	if found.Hidden != nil {
		return phrase.Of("read %q, but %s", title, found.Hidden.Phrase()), err
	}
	return phrase.Of("read %q", title), err
}

// pass notes something that works.
func (d *Diagnosis) pass(what, detail phrase.Phrase) {
	d.Lines = append(d.Lines, Line{Status: receipt.Pass, What: what, Detail: detail})
}

// limit notes something without which some checks would be unknown.
func (d *Diagnosis) limit(what, detail phrase.Phrase) {
	d.Lines = append(d.Lines, Line{Status: receipt.Fail, What: what, Detail: detail})
	if d.Verdict == receipt.Accepted {
		d.Verdict = receipt.Undetermined
	}
}

// fail notes something without which nothing can be verified.
func (d *Diagnosis) fail(what, detail phrase.Phrase, advice ...phrase.Phrase) {
	d.Lines = append(d.Lines, Line{Status: receipt.Fail, What: what, Detail: detail})
	d.Advice = append(d.Advice, advice...)
	d.Verdict = receipt.Error
}

// lack notes a scope that cannot be used.
func (d *Diagnosis) lack(probe providers.ScopeProbe, detail phrase.Phrase) {
	if probe.Required {
		d.fail(phrase.Plain(probe.Scope), detail)
	} else {
		d.limit(phrase.Plain(probe.Scope), detail)
	}
}
