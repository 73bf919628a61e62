package slack

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

var (
	errNoMessage  = &evidence.Problem{Cause: evidence.NotFound}
	errForeignID  = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log's id for the message is not a timestamp"}
	errNoChat     = &evidence.Problem{Cause: evidence.Unsupported, Detail: "the log does not say where it went"}
	errNotOwnChat = &evidence.Problem{Cause: evidence.Unsupported, Detail: "it may be in somebody else's conversation with that person"}
)

// followSent reads the sent messages that no listing showed, and then the threads that they stand in.
func (r *reading) followSent(ctx context.Context) {
	m := r.found
	unlisted := slices.DeleteFunc(slices.Clone(r.want.Sent), func(id string) bool { return m.Find(id).Known() })
	providers.ReadEach(&m.Sent, unlisted, func(id string) (evidence.Message, error) { return r.findSent(ctx, id) })

	var threads []string
	for _, sent := range m.Sent {
		threads = append(threads, sent.Value.Thread)
	}
	for _, id := range r.want.RepliedTo {
		threads = append(threads, m.Find(id).Value.Thread)
	}
	providers.ReadEach(&m.Threads, threads, func(id string) ([]evidence.Message, error) {
		first := splitID(id)
		return r.thread(ctx, first.chat, first.ts)
	})
}

// findSent works out where the log puts a message, and looks for it there.
func (r *reading) findSent(ctx context.Context, id string) (evidence.Message, error) {
	at, address := splitID(id), r.want.Addresses[id]
	if _, isTimestamp := timeOf(at.ts); !isTimestamp {
		return evidence.Message{}, errForeignID
	}
	at.thread = cmp.Or(at.thread, splitID(address.ReplyTo).ts)
	name := cmp.Or(at.chat, address.Chat, address.Person)
	if name == "" {
		return evidence.Message{}, errNoChat
	}
	party, err := r.party(ctx, name)
	if err != nil {
		return evidence.Message{}, err
	}
	if party.IsChat {
		at.chat = party.ID
		return r.findAt(ctx, at)
	}
	if at.chat, err = r.directory.directChatWith(party.ID); err != nil {
		return evidence.Message{}, err
	}
	message, err := r.findAt(ctx, at)
	if evidence.CauseOf(err) == evidence.NotFound {
		return message, errNotOwnChat
	}
	return message, err
}

func (r *reading) party(ctx context.Context, name string) (evidence.Party, error) {
	known := r.found.Parties[name]
	switch {
	case known.Known():
		return known.Value, nil
	case known.Asked():
		return evidence.Party{}, known.Why()
	}
	return r.directory.chat(ctx, name)
}

// findAt looks for a message wherever it could be. It is not found only if every place could be read.
func (r *reading) findAt(ctx context.Context, at location) (evidence.Message, error) {
	places := []func() ([]evidence.Message, error){
		func() ([]evidence.Message, error) { return r.topLevelAround(ctx, at) },
		// History holds no replies, and a tool may answer in a thread without the log showing it.
		func() ([]evidence.Message, error) { return r.thread(ctx, at.chat, at.ts) },
	}
	if at.thread != "" {
		places = slices.Insert(places, 0, func() ([]evidence.Message, error) { return r.thread(ctx, at.chat, at.thread) })
	}
	var doubt error
	for _, read := range places {
		messages, err := read()
		if found := slices.IndexFunc(messages, hasID(messageID(at.chat, at.ts))); found >= 0 {
			return messages[found], nil
		}
		if evidence.CauseOf(err) != evidence.NotFound {
			doubt = cmp.Or(doubt, err)
		}
	}
	if doubt != nil {
		return evidence.Message{}, doubt
	}
	return evidence.Message{}, errNoMessage
}

// topLevelAround returns the conversation's messages from around a timestamp. The listing serves if it spans that moment.
func (r *reading) topLevelAround(ctx context.Context, at location) ([]evidence.Message, error) {
	listing := r.found.Chats[at.chat]
	sent, _ := timeOf(at.ts)
	isInSpan := !sent.Before(r.want.Since) && (r.want.Until.IsZero() || !sent.After(r.want.Until))
	switch {
	case listing.Known() && isInSpan:
		return listing.Value, nil
	case listing.Asked() && isInSpan && listing.Why().Cause != evidence.TooLarge:
		return listing.Value, listing.Why() // asking again would meet the same
	}
	return r.messagesOf(r.client.history(ctx, at.chat, sent, sent.Add(time.Microsecond)))
}

// useLoggedIDs gives a message the id that the log has for it, where that is not the usual one. The checks only compare ids.
func (r *reading) useLoggedIDs() {
	logged := map[string]string{}
	for _, id := range r.want.Sent {
		usual := r.found.Sent[id].Value.ID
		if usual != "" && !slices.Contains(r.want.Sent, usual) {
			logged[usual] = id
		}
	}
	rename := func(m *evidence.Message) {
		m.ID, m.ReplyTo = cmp.Or(logged[m.ID], m.ID), cmp.Or(logged[m.ReplyTo], m.ReplyTo)
	}
	for _, listings := range []map[string]evidence.Fact[[]evidence.Message]{r.found.Chats, r.found.Threads} {
		for _, listing := range listings {
			for i := range listing.Value {
				rename(&listing.Value[i])
			}
		}
	}
	for id, sent := range r.found.Sent {
		rename(&sent.Value)
		r.found.Sent[id] = sent
	}
}
