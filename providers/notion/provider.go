// Package notion reads Notion's pages as documents, and its databases as records.
//
// A [Provider] lasts as long as the program, and holds the connections and the budget of requests.
// A session lasts for one round of reads, and asks for each object once.
// A client makes the single calls, and every error that it returns is an [evidence.Problem].
//
// Notion tells less than checks ask for, and nothing here guesses the rest:
//
//   - One answer means both "missing" and "not shared with this token". Only an object in the trash is known to be gone.
//   - No call says who can open a page.
//   - A page has no revision, and its edit time may stay as it was after an edit. So the provider is no
//     [providers.MetaReader], whose metadata would stand in for a read of the body.
package notion

import (
	"context"
	"net/http"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Name is the provider's name.
const Name = "notion"

// Config says where the service is and who reads.
type Config struct {
	// BaseURL may be empty for Notion's own API.
	BaseURL string
	Token   string
	// RequestsPerMinute is the budget that the workspace's plan allows, as a number in text. It may be empty for the smallest.
	RequestsPerMinute string
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper
}

// Provider is Notion. Its sessions have the further abilities of package providers.
type Provider struct {
	// client is made when it is first needed, since most commands never read Notion.
	client func() *client
}

// New returns the provider. A fault in the settings, such as a missing token, shows when something is read.
func New(config Config) *Provider {
	return &Provider{client: sync.OnceValue(func() *client { return newClient(config) })}
}

// Name implements [providers.Provider].
func (*Provider) Name() string { return Name }

// Parse implements [providers.Provider].
func (*Provider) Parse(address string) (evidence.Ref, bool) { return parse(address) }

// ParseRecords implements [providers.RecordReader].
func (*Provider) ParseRecords(address string) (evidence.Ref, bool) { return parseRecords(address) }

// Read reads one page in a session of its own.
func (p *Provider) Read(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	return p.newSession().Read(ctx, ref, want)
}

// ReadRecords reads one table in a session of its own.
func (p *Provider) ReadRecords(ctx context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	return p.newSession().ReadRecords(ctx, ref, want)
}

// StartSession implements [providers.SessionStarter].
func (p *Provider) StartSession(scope providers.Scope) providers.Provider {
	return &session{Provider: p, isBatch: scope.Batch}
}

func (p *Provider) newSession() *session { return &session{Provider: p} }
