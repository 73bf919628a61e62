// Package source reads records from any system that answers a GET with JSON. The settings name each such system.
//
// A source is read-only by construction. It sends only GET, only under its own URL, and follows no redirect.
package source

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// Name is the provider's name.
const Name = "source"

// Config is one source, as the settings write it. ${NAME} in any value stands for that variable of the environment.
type Config struct {
	URL     string
	Headers map[string]string
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper `json:"-" yaml:"-"`
}

// Provider reads the sources.
type Provider struct {
	// sources holds each by its name in lower case.
	sources map[string]func() (*source, error)
}

// source is one system that is set up.
type source struct {
	base   *url.URL
	client *rest.Client
}

// New returns the provider, and tells secrets of every header's value. A fault in one source shows when that is read.
func New(configs map[string]Config, secrets *secret.Set) *Provider {
	p := &Provider{sources: map[string]func() (*source, error){}}
	for name, config := range configs {
		for header, value := range config.Headers {
			secrets.Add(secretsIn(header, value)...)
		}
		p.sources[strings.ToLower(name)] = sync.OnceValues(func() (*source, error) { return connect(name, config) })
	}
	return p
}

var variable = regexp.MustCompile(`\$\{(\w+)\}`)

// expand fills in the variables, and names one that is not set.
func expand(text string) (expanded, unset string) {
	expanded = variable.ReplaceAllStringFunc(text, func(use string) string {
		name := variable.FindStringSubmatch(use)[1]
		value := strings.TrimSpace(os.Getenv(name))
		if value == "" {
			unset = name
		}
		return value
	})
	return expanded, unset
}

// secretsIn returns what must not be shown of a header: its value without a scheme such as "Bearer", and each variable in it.
// A header that only names a media type holds no secret, and masking "application/json" would garble reports.
func secretsIn(header, value string) (secrets []string) {
	for _, use := range variable.FindAllString(value, -1) {
		filled, _ := expand(use)
		secrets = append(secrets, filled)
	}
	if strings.EqualFold(header, "Accept") || strings.EqualFold(header, "Content-Type") {
		return secrets
	}
	whole, _ := expand(value)
	if _, credentials, hasScheme := strings.Cut(whole, " "); hasScheme && strings.EqualFold(header, "Authorization") {
		whole = credentials
	}
	return append(secrets, strings.TrimSpace(whole))
}

func connect(name string, config Config) (*source, error) {
	address, unset := expand(config.URL)
	if unset != "" {
		return nil, &evidence.Problem{Cause: evidence.NoCredentials, Settings: unset}
	}
	base, err := rest.ParseBase(strings.TrimSpace(address))
	if err != nil {
		setting := "sources." + name + ".url"
		return nil, &evidence.Problem{Cause: evidence.Misconfigured, Detail: fmt.Sprintf("%s %v", setting, err), Settings: setting}
	}
	headers := http.Header{"Accept": {"application/json"}}
	for header, value := range config.Headers {
		if value, unset = expand(value); unset != "" {
			return nil, &evidence.Problem{Cause: evidence.NoCredentials, Settings: unset}
		}
		headers.Set(header, value)
	}
	authorize := func(request *http.Request, _ rest.Endpoint) error {
		maps.Copy(request.Header, headers)
		return nil
	}
	reads := []rest.Endpoint{{Method: http.MethodGet, Pattern: rest.AnyPath}}
	service := rest.Config{BaseURL: base, Endpoints: reads, MaxAnswer: records.MaxBytes, Transport: config.Transport}
	client := rest.New(service, rest.Hooks{Authorize: authorize, Judge: judge})
	return &source{base: base, client: client}, nil
}

// judge takes only 404 for "missing". A refused token is a refusal like any other, since nothing says what else it should be.
func judge(answer rest.Answer) *rest.Failure {
	failure := rest.JudgeStatus(answer)
	switch {
	case failure == nil && isError(answer.Body):
		return &rest.Failure{Problem: evidence.Problem{Cause: evidence.Refused, Detail: "an error, sent as a success"}}
	case failure == nil || answer.Status == http.StatusNotFound:
	case failure.Problem.IsInSetUp():
		failure.Problem.Cause = evidence.Denied
	case failure.Problem.Cause == evidence.NotFound:
		failure.Problem.Cause = evidence.Refused
	}
	return failure
}

// Name implements [providers.Provider].
func (*Provider) Name() string { return Name }

// Parse recognises nothing, since a source has no documents.
func (*Provider) Parse(string) (evidence.Ref, bool) { return evidence.Ref{}, false }

// Read implements [providers.Provider].
func (*Provider) Read(_ context.Context, ref evidence.Ref, _ providers.Want) evidence.Document {
	return evidence.Document{Ref: ref, Content: evidence.Failed[evidence.Snapshot](&evidence.Problem{Cause: evidence.Unsupported})}
}

// ParseRecords recognises SOURCE:/path for a source that is set up.
func (p *Provider) ParseRecords(address string) (evidence.Ref, bool) {
	name, path, hasPath := strings.Cut(strings.TrimSpace(address), ":/")
	name = strings.ToLower(name)
	return evidence.Ref{Provider: Name, Kind: evidence.KindTable, ID: name + ":/" + path}, hasPath && p.sources[name] != nil
}
