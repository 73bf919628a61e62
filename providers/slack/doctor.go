package slack

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers"
)

// scopeTrial is a scope, and a call that needs it.
type scopeTrial struct {
	scope    string
	neededBy phrase.Phrase
	method   string
	form     url.Values
}

// scopeTrials ask for one item, or for something that does not exist.
var scopeTrials = []scopeTrial{
	{scope: "channels:history", neededBy: phrase.Of("messages in public channels"), method: methodHistory, form: noConversation("C")},
	{scope: "channels:read", neededBy: phrase.Of("public channels given by name"), method: methodConversations, form: oneOf("public_channel")},
	{scope: "groups:history", neededBy: phrase.Of("messages in private channels"), method: methodHistory, form: noConversation("G")},
	{scope: "groups:read", neededBy: phrase.Of("private channels given by name"), method: methodConversations, form: oneOf("private_channel")},
	{scope: "im:history", neededBy: phrase.Of("direct messages"), method: methodHistory, form: noConversation("D")},
	{scope: "im:read", neededBy: phrase.Of("whom a direct message reached"), method: methodConversations, form: oneOf("im")},
	{scope: "users:read", neededBy: phrase.Of("people given by name"), method: methodUsers, form: url.Values{"limit": {"1"}}},
	{
		scope: "users:read.email", neededBy: phrase.Of("people given by email"),
		method: methodUserByEmail, form: url.Values{"email": {"acceptcheckprobe@example.com"}},
	},
}

func noConversation(letter string) url.Values { return url.Values{"channel": {letter + "0000000000"}} }

func oneOf(kind string) url.Values { return url.Values{"types": {kind}, "limit": {"1"}} }

// Checkup implements [providers.Doctor].
func (p *Provider) Checkup() providers.Checkup {
	var self identity
	var probes []providers.ScopeProbe
	for _, trial := range scopeTrials {
		try := func(ctx context.Context) error { return p.client.try(ctx, trial, self) }
		probes = append(probes, providers.ScopeProbe{Scope: trial.scope, NeededBy: trial.neededBy, Try: try})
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

// try goes first by the scopes that the sign-in listed.
// A call alone cannot tell the scopes for history apart, since which one it needs depends on the conversation.
func (c *client) try(ctx context.Context, trial scopeTrial, self identity) error {
	granted := strings.FieldsFunc(self.scopes, func(r rune) bool { return r == ',' || r == ' ' })
	if len(granted) > 0 && !slices.Contains(granted, trial.scope) {
		return &evidence.Problem{Cause: evidence.NoScope, Scopes: []string{trial.scope}}
	}
	_, err := c.call(ctx, trial.method, trial.form)
	return err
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
