package evidence

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Problem is why a read gave nothing. Providers return it as their error.
type Problem struct {
	Cause Cause `json:"cause"`
	// Detail is the service's own word, such as a code and a log id, or a remark of ours.
	// It is stored in English. A remark that is written as a literal is translated when it is shown.
	Detail string `json:"detail,omitempty"`
	// Scopes lists, for [NoScope], the scopes of which any one would do.
	Scopes []string `json:"scopes,omitempty"`
	// Settings names the variables that would cure the problem, if some would.
	Settings string `json:"settings,omitempty"`
}

// Cause is a kind of problem.
type Cause string

// The causes.
const (
	NotFound      Cause = "not_found"
	Denied        Cause = "denied"
	Refused       Cause = "refused"
	NoScope       Cause = "no_scope"
	NoCredentials Cause = "no_credentials"
	Credentials   Cause = "credentials"
	Misconfigured Cause = "misconfigured"
	Quota         Cause = "quota"
	Throttled     Cause = "throttled"
	Outage        Cause = "outage"
	Timeout       Cause = "timeout"
	Changing      Cause = "changing"
	Inconsistent  Cause = "inconsistent"
	TooLarge      Cause = "too_large"
	Unsupported   Cause = "unsupported"
	Private       Cause = "private_address"
	Ambiguous     Cause = "ambiguous"
	Unlisted      Cause = "unlisted"
	// NoSuchContact is [Unlisted] for an email address or a mobile number.
	NoSuchContact Cause = "no_such_contact"
	NotRead       Cause = "not_read"
	// Unseen is an object that is missing or not shared, on a platform that gives one answer for both.
	Unseen Cause = "unseen"
	// NotTold is a fact that the platform tells nobody.
	NotTold Cause = "not_told"
	// Streamed is a card that shows the first state of a stream. What its readers see in the end is not known.
	Streamed Cause = "streamed"
	// Hidden is a table whose permissions may keep rows or fields from the identity that reads.
	Hidden Cause = "hidden"
	// Partial is a listing that says it is incomplete, and gives no way to the rest.
	Partial Cause = "partial"
	// Malformed is a file or an answer that does not hold rows in the form that was named.
	Malformed Cause = "malformed"
	// Unexpected is an error that the provider did not foresee. Waiting will not cure it.
	Unexpected Cause = "unexpected"
)

var causes = map[Cause]phrase.Phrase{
	NotFound:      phrase.Of("it was not found"),
	Denied:        phrase.Of("access was denied"),
	Refused:       phrase.Of("the service refused the request"),
	NoCredentials: phrase.Of("no credentials are set"),
	Credentials:   phrase.Of("the credentials were refused"),
	Misconfigured: phrase.Of("a setting is wrong"),
	Quota:         phrase.Of("the app's monthly quota is used up"),
	Throttled:     phrase.Of("the service kept throttling"),
	Outage:        phrase.Of("the service failed"),
	Timeout:       phrase.Of("no answer came in time"),
	Changing:      phrase.Of("it kept changing while it was read"),
	Inconsistent:  phrase.Of("the service's answers do not fit together"),
	TooLarge:      phrase.Of("it is past a size limit"),
	Unsupported:   phrase.Of("it is of a kind that cannot be read"),
	Private:       phrase.Of("its address is private, and --allow-host does not name it"),
	Unseen:        phrase.Of("it is missing, or not shared with the app"),
	NotTold:       phrase.Of("the platform does not tell"),
	Ambiguous:     phrase.Of("several have that name"),
	Unlisted:      phrase.Of("the app can see no such person or chat"),
	NoSuchContact: phrase.Of(
		"the directory does not find them, as it never does an enterprise email or a person outside the app's contact range",
	),
	NotRead:    phrase.Of("it was not read"),
	Streamed:   phrase.Of("the card still shows the first state of a stream"),
	Hidden:     phrase.Of("its permissions may hide rows"),
	Partial:    phrase.Of("the listing says that it is incomplete"),
	Malformed:  phrase.Of("its rows cannot be made out"),
	Unexpected: phrase.Of("acceptcheck met an error that it did not expect"),
}

// detailLength is how much of a problem's detail is shown.
const detailLength = 160

// Phrase says what went wrong, as a clause.
func (p *Problem) Phrase() phrase.Phrase {
	said := causes[p.Cause]
	if p.Cause == NoScope {
		said = phrase.Of("the app lacks the scope %s", strings.Join(p.Scopes, " | "))
	}
	if p.Detail == "" {
		return said
	}
	return phrase.Of("%s (%s)", said, phrase.Remark(p.Detail, detailLength))
}

func (p *Problem) Error() string { return p.Phrase().String() }

// Variables says which variables would cure the problem, in any language.
func (p *Problem) Variables() phrase.Phrase { return sayVariables(p.Settings) }

// sayVariables reads a list such as "A and B, or C".
func sayVariables(list string) phrase.Phrase {
	if first, rest, found := strings.Cut(list, ", or "); found {
		return phrase.Of("%s, or %s", sayVariables(first), sayVariables(rest))
	}
	if first, rest, found := strings.Cut(list, " or "); found {
		return phrase.Of("%s or %s", first, sayVariables(rest))
	}
	if first, rest, found := strings.Cut(list, " and "); found {
		return phrase.Of("%s and %s", first, sayVariables(rest))
	}
	return phrase.Plain(list)
}

// Passing reports whether time alone could cure the problem.
func (p *Problem) Passing() bool {
	return slices.Contains([]Cause{Throttled, Outage, Timeout, Changing, Inconsistent}, p.Cause)
}

// Lasting reports whether the thing cannot be read back with this set-up, however often one tries.
// Some problems are neither lasting nor passing, such as a quota that is used up.
func (p *Problem) Lasting() bool {
	lasting := []Cause{Denied, Unseen, NotTold, NoScope, NoCredentials, Credentials, Unsupported, Unlisted, NoSuchContact, Hidden}
	return slices.Contains(lasting, p.Cause)
}

// IsInSetUp reports whether the fault is in the credentials or in another setting.
func (p *Problem) IsInSetUp() bool {
	return slices.Contains([]Cause{NoCredentials, Credentials, Misconfigured}, p.Cause)
}
