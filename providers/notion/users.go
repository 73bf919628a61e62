package notion

import (
	"context"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// maxUsers bounds the listing of a workspace's members, at a hundred to a request.
const maxUsers = 5000

var errUnlisted = &evidence.Problem{Cause: evidence.Unlisted, Detail: "the list of members leaves out guests"}

// self returns the bot or the person whose token reads.
func (s *session) self(ctx context.Context) (user, error) {
	return s.selves.Ask(struct{}{}, func() (user, error) { return get[user](ctx, s.client(), "users/me", nil) })
}

func (s *session) members(ctx context.Context) ([]user, error) {
	return s.users.Ask(struct{}{}, func() ([]user, error) {
		return rest.List(maxUsers, func(cursor string) (rest.Page[user], error) { return getPage[user](ctx, s.client(), "users", cursor) })
	})
}

// People implements [providers.Directory]. Notion cannot be asked for one address, so all members are listed.
func (s *session) People(ctx context.Context, names []string) evidence.Parties {
	parties := evidence.Parties{}
	for _, name := range names {
		person, err := s.personNamed(ctx, name)
		parties[name] = evidence.Of(evidence.Party{ID: person.dashed()}, err)
	}
	return parties
}

func (s *session) personNamed(ctx context.Context, name string) (id, error) {
	if person := parseID(name); person != "" {
		return person, nil
	}
	members, err := s.members(ctx)
	at := slices.IndexFunc(members, func(member user) bool { return strings.EqualFold(member.Person.Email, name) })
	switch {
	case at >= 0 && name != "":
		return members[at].ID, nil
	case err != nil:
		return "", err
	}
	return "", errUnlisted
}
