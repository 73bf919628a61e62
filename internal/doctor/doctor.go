// Package doctor finds out why a platform cannot be read: a wrong secret, a missing scope, or a document that is not shared.
package doctor

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Diagnosis is what was found on one platform, and what to do about it.
type Diagnosis struct {
	// Platform is the provider's name.
	Platform string
	// Verdict is Error if nothing can be verified there, and Undetermined if some checks would be unknown.
	Verdict receipt.Verdict
	Lines   []Line
	Advice  []phrase.Phrase
}

// Line is one thing that was tried.
type Line struct {
	Status       receipt.Status
	What, Detail phrase.Phrase
}

// Examine tries the credentials and every scope of the platform that a link leads to, and then the link itself.
// With no link it examines every platform that has credentials. It is an error if none has.
func Examine(ctx context.Context, v *verify.Verifier, address string) ([]Diagnosis, error) {
	exams, err := plan(v, address)
	if err != nil {
		return nil, err
	}
	var runs []func()
	for _, e := range exams {
		runs = append(runs, func() { e.run(ctx) })
	}
	providers.AtOnce(runs...)

	var diagnoses []Diagnosis
	var choices phrase.Phrase
	for _, e := range exams {
		switch {
		case e.unsetCredentials.IsZero():
			diagnoses = append(diagnoses, e.Diagnosis)
		case choices.IsZero():
			choices = e.unsetCredentials
		default:
			choices = phrase.Of("%s; or %s", choices, e.unsetCredentials)
		}
	}
	if diagnoses == nil {
		return nil, phrase.Errorf("%s; set %s", &evidence.Problem{Cause: evidence.NoCredentials}, choices)
	}
	return diagnoses, nil
}

// plan returns an exam for the link's platform, or with no link for every platform.
func plan(v *verify.Verifier, address string) ([]*exam, error) {
	var ref evidence.Ref
	if address != "" {
		ref, _ = v.Providers.ParseGiven(address)
		if !v.Providers.IsPlatform(ref.Provider) {
			return nil, phrase.Errorf("%s is not a link to a platform; give such a link, or none", address)
		}
	}
	var exams []*exam
	for _, platform := range v.Providers.StartSession(providers.Scope{Links: []string{address}}).Platforms {
		doctor, hasDoctor := platform.(providers.Doctor)
		isMeant := address == "" || platform.Name() == ref.Provider
		if hasDoctor && isMeant {
			diagnosis := Diagnosis{Platform: platform.Name(), Verdict: receipt.Accepted}
			exams = append(exams, &exam{Diagnosis: diagnosis, checkup: doctor.Checkup(), verifier: v, address: address})
		}
	}
	if exams == nil {
		return nil, &evidence.Problem{Cause: evidence.Unsupported, Detail: ref.Provider}
	}
	return exams, nil
}

// Verdict returns the worst verdict of the diagnoses.
func Verdict(diagnoses []Diagnosis) receipt.Verdict {
	for _, worst := range []receipt.Verdict{receipt.Error, receipt.Undetermined} {
		if slices.ContainsFunc(diagnoses, func(d Diagnosis) bool { return d.Verdict == worst }) {
			return worst
		}
	}
	return receipt.Accepted
}
