// Package slack reads Slack's channels, threads and direct messages into evidence.
//
// Slack knows a message by its timestamp, which is unique only within its conversation.
// So a message's id here is the two together, as in "C0123456789/1767225600.000100".
package slack

import (
	"context"
	"net/http"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Name is the provider's name.
const Name = "slack"

// Config says where the service is and who reads.
type Config struct {
	// BaseURL is the address under which the methods stand. Empty is Slack's own.
	BaseURL string
	// Token is a bot's or a user's token.
	Token string
	// Transport carries the requests. Nil is the network.
	Transport http.RoundTripper
}

// Provider is Slack. It lasts as long as the program, and holds the connections and the rate limits.
type Provider struct{ client *client }

var (
	_ providers.Messenger   = (*Provider)(nil)
	_ providers.ReplyLister = (*Provider)(nil)
	_ providers.Doctor      = (*Provider)(nil)
	_ evidence.Dialect      = (*Provider)(nil)
)

// New returns the provider. A fault in the settings, such as a missing token, shows when something is read.
func New(config Config) *Provider { return &Provider{client: newClient(config)} }

// Name implements [providers.Provider].
func (*Provider) Name() string { return Name }

// Read implements [providers.Provider]. Nothing in Slack is read as a document.
func (*Provider) Read(_ context.Context, ref evidence.Ref, _ providers.Want) evidence.Document {
	problem := &evidence.Problem{Cause: evidence.Unsupported, Detail: "a Slack link names no document"}
	return evidence.Document{Ref: ref, Content: evidence.Failed[evidence.Snapshot](problem)}
}
