package notion

import (
	"context"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers"
)

// nothing is an id that no object has.
const nothing id = "00000000000040008000000000000000"

// Checkup implements [providers.Doctor].
func (s *session) Checkup() providers.Checkup {
	signIn := func(ctx context.Context) error {
		_, err := s.self(ctx)
		return err
	}
	readPage := func(ctx context.Context) error {
		_, err := s.object(ctx, place{collection: pages, id: nothing})
		return err
	}
	listUsers := func(ctx context.Context) error {
		_, err := getPage[user](ctx, s.client(), "users", "")
		return err
	}
	return providers.Checkup{
		SignIn:        signIn,
		IfRefused:     phrase.Of("Check NOTION_TOKEN against the connection's settings in Notion."),
		IfUnreachable: phrase.Of("Check the network and NOTION_BASE_URL, then try again."),
		Scopes: []providers.ScopeProbe{
			{Scope: readContent, NeededBy: phrase.Of("every check of a page or a database"), Required: true, Try: readPage},
			{Scope: readUsers, NeededBy: phrase.Of("records, for people named by email"), Try: listUsers},
		},
		AskForScopes: func(missing []string) phrase.Phrase {
			request := phrase.Sentences(
				phrase.Of("Please give our Notion connection these capabilities: %s.", strings.Join(missing, "; ")),
				phrase.Of("We need them to verify what our agent delivers."))
			return phrase.Of(`Send this to an administrator: "%s"`, request)
		},
		AskToShare: phrase.Of(
			`Check the link. If it is right, send this to the page's owner: "Please add our connection under Connections in the page's menu."`),
		IfNotFound: phrase.Of("Restore the page from the trash, or give another link."),
		ReadLink:   s.describeLink,
	}
}

// describeLink reads the page or the database that a link names, and says what it found.
func (s *session) describeLink(ctx context.Context, address string) (phrase.Phrase, error) {
	ref, _ := parse(address)
	page := s.Read(ctx, ref, providers.Want{})
	if page.HoldsRecords {
		table, err := s.ReadRecords(ctx, ref, providers.RecordsWant{})
		return phrase.Of("read the database %q", table.Title), err
	}
	content := page.Content
	switch {
	case !content.Known():
		return phrase.Phrase{}, content.Why()
	case len(content.Value.Unread) > 0:
		return phrase.Of("read %q, but for a part: %s", content.Value.Title, content.Value.Unread[0].Phrase()), nil
	}
	return phrase.Of("read %q at revision %s", content.Value.Title, content.Value.Revision), nil
}
