// Package feishu reads Feishu and Lark into evidence, through the official SDK.
//
// A [Provider] lasts as long as the program, and holds the connections, the rate limits and the app's token.
// A session lasts for one round of reads. It plans them, and asks each question once.
// A client makes the single calls, and every error that it returns is an [evidence.Problem].
package feishu

import (
	"cmp"
	"context"
	"net/http"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Config says where the service is and who reads.
type Config struct {
	// BaseURL may be empty. Then the links say which edition is meant.
	BaseURL          string
	AppID, AppSecret string
	// UserToken, if set, is used in place of the app's wherever the service allows.
	UserToken string
	// ReaderTokens are recipients' own tokens.
	ReaderTokens []string
	// Secrets is told of the tokens that the service issues.
	Secrets *secret.Set
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper
}

// Provider is Feishu. Its sessions have the further abilities of package providers.
type Provider struct {
	config Config
	// services holds, for each base URL, a function that returns its one *service.
	services sync.Map
}

// New returns the provider. A fault in the settings, such as missing credentials, shows when something is read.
func New(config Config) *Provider { return &Provider{config: config} }

// Name implements [providers.Provider].
func (*Provider) Name() string { return Name }

// Parse implements [providers.Provider].
func (*Provider) Parse(address string) (evidence.Ref, bool) { return Parse(address) }

// Read reads one document in a session of its own.
func (p *Provider) Read(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	return p.StartSession(providers.Scope{}).Read(ctx, ref, want)
}

// ParseRecords implements [providers.RecordReader].
func (*Provider) ParseRecords(address string) (evidence.Ref, bool) { return ParseRecords(address) }

// ReadRecords reads one table in a session of its own.
func (p *Provider) ReadRecords(ctx context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	return p.newSession(providers.Scope{}).ReadRecords(ctx, ref, want)
}

// StartSession implements [providers.SessionStarter].
func (p *Provider) StartSession(scope providers.Scope) providers.Provider { return p.newSession(scope) }

func (p *Provider) newSession(scope providers.Scope) *session {
	baseURL := cmp.Or(p.config.BaseURL, editionOf(scope.Links))
	connect, _ := p.services.LoadOrStore(baseURL, sync.OnceValue(func() *service { return newService(p.config, baseURL) }))
	return &session{client: connect.(func() *service)().client(p.config.UserToken), isBatch: scope.Batch}
}
