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
	r := messageReading{session: s, want: want, found: &evidence.Messages{Since: want.Since}}
	r.readNamedChats(ctx)
	r.followSent(ctx)
	return r.found
}

// messageReading is one read of chats, and what it has found so far.
type messageReading struct {
	*session
	want  providers.MessageWant
	found *evidence.Messages
}

// list reads the chats with these ids, unless they have been read.
func (r messageReading) list(ctx context.Context, chats []string) {
	providers.ReadEach(&r.found.Chats, chats, func(id string) ([]evidence.Message, error) {
		return r.client.history(ctx, id, r.want.Since, r.want.Until)
	})
}

func (r messageReading) readNamedChats(ctx context.Context) {
	// A chat that is given by its id need not wait for the look-up of the names.
	byID := slices.DeleteFunc(slices.Clone(r.want.Chats), func(name string) bool { return access.KindOfID(name) != access.ToChat })
	providers.AtOnce(
		func() { r.list(ctx, byID) },
		func() { r.found.Parties = r.People(ctx, slices.Concat(r.want.Chats, r.want.People)) },
	)
	r.list(ctx, r.namedChats())
}

// namedChats returns the ids of the wanted chats, as far as they were found.
func (r messageReading) namedChats() (ids []string) {
	for _, name := range r.want.Chats {
		if party := r.found.Parties[name].Value; party.IsChat {
			ids = append(ids, party.ID)
		}
	}
	return ids
}

// followSent reads the sent messages that no listing showed, and then the chats and the threads that they stand in.
func (r messageReading) followSent(ctx context.Context) {
	m := r.found
	unlisted := slices.DeleteFunc(slices.Clone(r.want.Sent), func(id string) bool { return m.Find(id).Known() })
	providers.ReadEach(&m.Sent, unlisted, func(id string) (evidence.Message, error) { return r.client.message(ctx, id) })

	var chats, threads []string
	for _, sent := range m.Sent {
		chats = append(chats, sent.Value.Chat)
		threads = append(threads, sent.Value.Thread)
	}
	for _, id := range r.want.RepliedTo {
		threads = append(threads, m.Find(id).Value.Thread)
	}
	maybeDirect := r.maybeDirectChats()
	providers.AtOnce(
		func() { r.list(ctx, chats) },
		func() {
			providers.ReadEach(&m.Threads, threads, func(id string) ([]evidence.Message, error) { return r.client.thread(ctx, id) })
		},
		func() {
			providers.ReadEach(&m.Members, maybeDirect, func(id string) ([]string, error) { return r.peopleIn(ctx, id) })
		},
	)
}

// maybeDirectChats returns the chats whose members would show that a message went to one person.
func (r messageReading) maybeDirectChats() []string {
	var chats []string
	if r.want.Direct {
		chats = r.namedChats()
	}
	for _, id := range r.want.Sent {
		if r.want.Direct || r.want.Addresses[id].Person != "" {
			chats = append(chats, r.found.Find(id).Value.Chat)
		}
	}
	return chats
}

func (s *session) peopleIn(ctx context.Context, chat string) ([]string, error) {
	members, err := s.membersOf(ctx, access.ToChat, chat)
	return convert(members, func(member access.Grant) string { return member.Holder }), err
}
