package slack

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// Messages lists each conversation with one call where its span fits one page, and then reads what no listing showed.
func (p *Provider) Messages(ctx context.Context, want providers.MessageWant) *evidence.Messages {
	r := newReading(ctx, p.client, want)
	// A conversation that is given by its id need not wait for the look-up of the names.
	providers.AtOnce(
		func() { r.list(ctx, r.chatsGivenByID()) },
		func() { r.lookUp(ctx) },
		func() { _, _ = r.self() }, // its outcome is kept for the listings
	)
	r.list(ctx, r.chatsFoundByName())
	r.addLinkedThreads(ctx)
	r.followSent(ctx)
	r.noteStrayReplies(ctx)
	r.noteWhoIsIn()
	r.useLoggedIDs()
	return r.found
}

// reading is one read of conversations, and what it has found so far.
type reading struct {
	client    *client
	directory *directory
	self      func() (identity, error)
	want      providers.MessageWant
	found     *evidence.Messages
	// threads holds, by id, those that were read.
	threads memo.Memory[string, []evidence.Message]
}

func newReading(ctx context.Context, c *client, want providers.MessageWant) *reading {
	return &reading{
		client: c, directory: newDirectory(ctx, c, want.Chats), want: want, found: &evidence.Messages{Since: want.Since},
		self: memo.Once(func() (identity, error) { return c.whoAmI(ctx) }),
	}
}

func (r *reading) chatsGivenByID() (ids []string) {
	for _, name := range r.want.Chats {
		ids = append(ids, conversationIn(name))
	}
	for _, id := range r.want.Sent {
		ids = append(ids, conversationIn(splitID(id).chat))
	}
	return ids
}

func (r *reading) chatsFoundByName() []string {
	ids := slices.Collect(maps.Values(r.found.DirectChats))
	for _, party := range r.found.Parties {
		if party.Value.IsChat {
			ids = append(ids, party.Value.ID)
		}
	}
	return ids
}

// lookUp finds the chats and the people by their names, and the token's own conversation with each recipient.
func (r *reading) lookUp(ctx context.Context) {
	parties := map[string]evidence.Fact[evidence.Party]{}
	providers.ReadEach(&parties, slices.Concat(r.want.Chats, r.want.People), func(name string) (evidence.Party, error) {
		if slices.Contains(r.want.Chats, name) {
			return r.directory.chat(ctx, name)
		}
		return r.directory.person(ctx, name)
	})
	r.found.Parties, r.found.DirectChats = parties, map[string]string{}
	for _, name := range r.want.Recipients {
		person := parties[name]
		if !person.Known() {
			continue
		}
		if chat, err := r.directory.directChatWith(person.Value.ID); err == nil {
			r.found.DirectChats[person.Value.ID] = chat
		}
	}
}

// list reads the conversations with these ids, unless they have been read.
func (r *reading) list(ctx context.Context, chats []string) {
	providers.ReadEach(&r.found.Chats, chats, func(chat string) ([]evidence.Message, error) {
		return r.messagesOf(r.client.history(ctx, chat, r.want.Since, r.want.Until))
	})
}

// messagesOf finishes a listing by marking the token's own messages. If those cannot be told, the listing is not whole.
func (r *reading) messagesOf(posts []post, err error) ([]evidence.Message, error) {
	self, whyNoSelf := r.self()
	messages := make([]evidence.Message, len(posts))
	for i, p := range posts {
		messages[i] = p.Message
		messages[i].Own = p.isFrom(self)
		messages[i].AsReader = !p.FromApp && self.user != "" && p.Sender == self.user
	}
	return messages, cmp.Or(err, whyNoSelf)
}

// thread reads the thread that begins at a timestamp, unless it has been read.
func (r *reading) thread(ctx context.Context, chat, ts string) ([]evidence.Message, error) {
	return r.threads.Ask(messageID(chat, ts), func() ([]evidence.Message, error) { return r.messagesOf(r.client.thread(ctx, chat, ts)) })
}

// addLinkedThreads adds a thread's replies to the listing of its conversation, where a chat was given by a link into the thread.
func (r *reading) addLinkedThreads(ctx context.Context) {
	for _, name := range r.want.Chats {
		linked, _ := parseLink(name)
		listing := r.found.Chats[linked.chat]
		if linked.ts == "" || !listing.Known() {
			continue
		}
		thread, err := r.thread(ctx, linked.chat, cmp.Or(linked.thread, linked.ts))
		if evidence.CauseOf(err) == evidence.NotFound {
			continue
		}
		for _, m := range thread {
			if !slices.ContainsFunc(listing.Value, hasID(m.ID)) {
				listing.Value = append(listing.Value, m)
			}
		}
		r.found.Chats[linked.chat] = evidence.Of(listing.Value, err)
	}
}

func hasID(id string) func(evidence.Message) bool {
	return func(m evidence.Message) bool { return m.ID == id }
}

// noteWhoIsIn says of each conversation that it is a group's, or with whom it is.
func (r *reading) noteWhoIsIn() {
	if len(r.want.Recipients) == 0 {
		return
	}
	var direct []string
	for _, chat := range slices.Sorted(maps.Keys(r.found.Chats)) {
		if isDirect(chat) {
			direct = append(direct, chat)
		} else {
			r.found.Groups = append(r.found.Groups, chat)
		}
	}
	providers.ReadEach(&r.found.Members, direct, r.directory.otherSideOf)
}
