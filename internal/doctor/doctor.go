// Package doctor finds out why a platform cannot be read: a wrong secret, a missing scope, or a document that is not shared.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Diagnosis is what was found, and what to do about it.
type Diagnosis struct {
	// Verdict is Error if nothing can be verified, and Undetermined if some checks would be unknown.
	Verdict receipt.Verdict
	Lines   []Line
	Advice  []phrase.Phrase
}

// Line is one thing that was tried.
type Line struct {
	Status       receipt.Status
	What, Detail phrase.Phrase
}

// Examine tries the credentials and every scope of the platform that a link leads to, and then the document.
// With no link it examines the first platform.
func Examine(ctx context.Context, v *verify.Verifier, address string) (Diagnosis, error) {
	ref, _ := v.Providers.Parse(address)
	session := v.Providers.StartSession(providers.Scope{Links: []string{address}})
	platform := cmp.Or(ref.Provider, v.Providers.Platforms[0].Name())
	doctor, err := providers.Find[providers.Doctor](session, platform)
	if err != nil {
		return Diagnosis{}, err
	}
	checkup := doctor.Checkup()
	d := Diagnosis{Verdict: receipt.Accepted}
	signIn := evidence.Of(0, checkup.SignIn(ctx))
	why := signIn.Why()
	switch {
	case signIn.Known():
		d.pass(phrase.Of("credentials"), phrase.Of("signed in"))
	case why.Cause == evidence.Credentials:
		d.fail(phrase.Of("credentials"), why.Phrase(), checkup.IfRefused)
		return d, nil
	case why.IsInSetUp():
		return d, fmt.Errorf("%w; set or correct %s", why, why.Settings)
	default:
		d.fail(phrase.Of("credentials"), why.Phrase(), checkup.IfUnreachable)
		return d, nil
	}
	d.tryScopes(ctx, checkup)
	if address == "" {
		return d, nil
	}
	content, _, err := v.ReadOne(ctx, address)
	d.judgeDocument(evidence.Of(content, err), checkup)
	return d, nil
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

func (d *Diagnosis) tryScopes(ctx context.Context, checkup providers.Checkup) {
	answers := make([]*evidence.Problem, len(checkup.Scopes))
	var tries sync.WaitGroup
	for i, probe := range checkup.Scopes {
		tries.Go(func() { answers[i] = evidence.Of(0, probe.Try(ctx)).Why() })
	}
	tries.Wait()

	var missing []string
	for i, probe := range checkup.Scopes {
		why := answers[i]
		wasNotTried := why.Passing() || why.Cause == evidence.Quota || why.IsInSetUp()
		switch {
		case why.Cause == evidence.NoScope:
			d.lack(probe, phrase.Of("missing; needed for %s", probe.NeededBy))
			missing = append(missing, probe.Scope)
		case wasNotTried:
			d.lack(probe, phrase.Of("could not be tried: %s", why.Phrase()))
		default: // the probe asks for something that does not exist, and the service says so only once it has accepted the scope
			d.pass(phrase.Plain(probe.Scope), phrase.Of("for %s", probe.NeededBy))
		}
	}
	if missing != nil {
		d.Advice = append(d.Advice, checkup.AskForScopes(missing))
	}
}

func (d *Diagnosis) judgeDocument(read evidence.Fact[evidence.Snapshot], checkup providers.Checkup) {
	what, why := phrase.Of("the document"), read.Why()
	switch {
	case read.Known():
		d.pass(what, phrase.Of("read %q at revision %s", read.Value.Title, read.Value.Revision))
	case why.Cause == evidence.Denied:
		d.fail(what, phrase.Of("it is not shared with the app"), checkup.AskToShare)
	case why.Cause == evidence.NotFound:
		d.fail(what, why.Phrase(), phrase.Of("Check the link, and that the document is in the app's tenant."))
	case why.Cause == evidence.Unexpected: // the link itself was refused
		d.fail(what, phrase.Plain(why.Detail))
	default:
		d.fail(what, why.Phrase())
	}
}
