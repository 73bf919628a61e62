package slack

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers"
)

// scopes lists what each scope is needed for.
var scopes = []providers.ScopeProbe{
	{Scope: "channels:history", NeededBy: phrase.Of("messages in public channels")},
	{Scope: "channels:read", NeededBy: phrase.Of("public channels given by name")},
	{Scope: "groups:history", NeededBy: phrase.Of("messages in private channels")},
	{Scope: "groups:read", NeededBy: phrase.Of("private channels given by name")},
	{Scope: "im:history", NeededBy: phrase.Of("direct messages")},
	{Scope: "im:read", NeededBy: phrase.Of("whom a direct message reached")},
	{Scope: "users:read", NeededBy: phrase.Of("people given by name")},
	{Scope: "users:read.email", NeededBy: phrase.Of("people given by email")},
}

// Checkup implements [providers.Doctor]. Slack lists a token's scopes with its answer to the sign-in, so no scope needs a call.
func (p *Provider) Checkup() providers.Checkup {
	var self identity
	probes := slices.Clone(scopes)
	for i, probe := range probes {
		probes[i].Try = func(context.Context) error { return self.has(probe.Scope) }
	}
	return providers.Checkup{
		SignIn: func(ctx context.Context) (err error) {
			self, err = p.client.whoAmI(ctx)
			return err
		},
		IfRefused:     phrase.Of("Check SLACK_TOKEN or SLACK_BOT_TOKEN against the app's OAuth & Permissions page."),
		IfUnreachable: phrase.Of("Check the network and SLACK_BASE_URL, then try again."),
		Scopes:        probes,
		AskForScopes: func(missing []string) phrase.Phrase {
			request := phrase.Sentences(
				phrase.Of("Please add these read-only scopes to our Slack app, and install it again: %s.", strings.Join(missing, ", ")),
				phrase.Of("We need them to verify what our agent delivers."))
			return phrase.Of(`Send this to an administrator: "%s"`, request)
		},
		AskToShare: phrase.Of("Invite the app to the channel, with /invite."),
		IfNotFound: phrase.Of("Check the link. The message may have been deleted."),
		ReadLink:   p.readLink,
	}
}

// has returns nil if the token has a scope.
func (i identity) has(scope string) error {
	granted := strings.FieldsFunc(i.scopes, func(r rune) bool { return r == ',' || r == ' ' })
	switch {
	case len(granted) == 0:
		return &evidence.Problem{Cause: evidence.Inconsistent, Detail: "the answer does not list the token's scopes"}
	case !slices.Contains(granted, scope):
		return &evidence.Problem{Cause: evidence.NoScope, Scopes: []string{scope}}
	}
	return nil
}

// readLink reads the message that a link names, or the last day of its conversation.
func (p *Provider) readLink(ctx context.Context, address string) (phrase.Phrase, error) {
	at, _ := parseLink(address)
	if at.chat == "" {
		return phrase.Phrase{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "give the link of a channel or a message"}
	}
	if at.ts == "" {
		posts, err := p.client.history(ctx, at.chat, time.Now().Add(-24*time.Hour), time.Time{})
		return phrase.Count(len(posts), "read %d message of the last day", "read %d messages of the last day"), err
	}
	message, err := newReading(ctx, p.client, providers.MessageWant{}).findAt(ctx, at)
	return phrase.Of("read the message %s", message.ID), err
}
