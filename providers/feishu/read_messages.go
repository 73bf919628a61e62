package feishu

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// Messages lists the chats, and follows the sent messages to their threads and to the chats that only they show.
func (s *session) Messages(ctx context.Context, want providers.MessageWant) *evidence.Messages {
	m := &evidence.Messages{Since: want.Since}
	list := func(chats []string) {
		providers.ReadEach(&m.Chats, chats, func(id string) ([]evidence.Message, error) {
			return s.client.history(ctx, id, want.Since, want.Until)
		})
	}
	// A chat that is given by its id need not wait for the look-up of the names.
	byID := slices.DeleteFunc(slices.Clone(want.Chats), func(name string) bool { return access.KindOfID(name) != access.ToChat })
	providers.AtOnce(
		func() { list(byID) },
		func() {
			m.Parties = (&access.Facts{Parties: s.identify(ctx, slices.Concat(want.Chats, want.People))}).People()
		},
	)
	var byName []string
	for _, name := range want.Chats {
		if party := m.Parties[name].Value; party.IsChat {
			byName = append(byName, party.ID)
		}
	}
	list(byName)

	unlisted := slices.DeleteFunc(slices.Clone(want.Sent), func(id string) bool { return m.Find(id).Known() })
	providers.ReadEach(&m.Sent, unlisted, func(id string) (evidence.Message, error) { return s.client.message(ctx, id) })
	var chats, threads, maybeDirect []string
	for _, sent := range m.Sent {
		chats, threads = append(chats, sent.Value.Chat), append(threads, sent.Value.Thread)
	}
	if want.Direct {
		for _, id := range want.Sent {
			maybeDirect = append(maybeDirect, m.Find(id).Value.Chat)
		}
		maybeDirect = slices.Concat(maybeDirect, byName)
	}
	providers.AtOnce(
		func() { list(chats) },
		func() {
			providers.ReadEach(&m.Threads, threads, func(id string) ([]evidence.Message, error) { return s.client.thread(ctx, id) })
		},
		func() {
			providers.ReadEach(&m.Members, maybeDirect, func(id string) ([]string, error) { return s.peopleIn(ctx, id) })
		},
	)
	return m
}

func (s *session) peopleIn(ctx context.Context, chat string) ([]string, error) {
	members, err := s.membersOf(ctx, access.ToChat, chat)
	return convert(members, func(member access.Grant) string { return member.Holder }), err
}
