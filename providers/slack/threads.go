package slack

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	// threadAge is how much older than a reply the first message of its thread may be, for a search to find it.
	threadAge = 7 * 24 * time.Hour
	// maxThreads bounds the threads of one search. Each costs a call, and they must fit the budget of one minute.
	maxThreads = 40
)

var errTooManyThreads = &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("over %d threads have new replies", maxThreads)}

// Replies implements [providers.ReplyLister]. No method lists a conversation's replies, so it reads each thread that may have new ones.
func (p *Provider) Replies(ctx context.Context, chat string, since time.Time) ([]evidence.Message, error) {
	posts, err := p.client.history(ctx, chat, since.Add(-threadAge), time.Time{})
	if err != nil {
		return nil, err
	}
	var active []string
	for _, first := range posts {
		if first.Thread == first.ID && (first.lastReply.IsZero() || !first.lastReply.Before(since)) {
			active = append(active, splitID(first.ID).ts)
		}
	}
	if len(active) > maxThreads {
		active, err = active[len(active)-maxThreads:], errTooManyThreads
	}
	r := newReading(ctx, p.client, providers.MessageWant{})
	var threads map[string]evidence.Fact[[]evidence.Message]
	providers.ReadEach(&threads, active, func(ts string) ([]evidence.Message, error) { return r.thread(ctx, chat, ts) })

	var replies []evidence.Message
	for _, ts := range active {
		replies = append(replies, threads[ts].Value...)
		if threads[ts].State == evidence.Unreadable {
			err = cmp.Or(err, error(threads[ts].Problem))
		}
	}
	return slices.DeleteFunc(replies, func(m evidence.Message) bool { return m.ReplyTo == "" || m.At.Before(since) }), err
}

// noteStrayReplies lists the messages that were sent as replies, and stand outside the thread that their calls named.
func (r *reading) noteStrayReplies(ctx context.Context) {
	for _, id := range slices.Sorted(maps.Keys(r.want.Addresses)) {
		sent, answered := r.found.Find(id), splitID(r.want.Addresses[id].ReplyTo).ts
		if sent.Known() && r.isOutsideThread(ctx, sent.Value, answered) {
			r.found.StrayReplies = append(r.found.StrayReplies, id)
		}
	}
}

// isOutsideThread reports whether a message is certainly not in one thread with the message that has a timestamp.
func (r *reading) isOutsideThread(ctx context.Context, m evidence.Message, ts string) bool {
	if number, _ := strconv.ParseFloat(ts, 64); number == 0 { // the call named no thread, or the log does not show which
		return false
	}
	if m.ReplyTo == "" {
		return true
	}
	first := splitID(m.Thread).ts
	if _, isExact := timeOf(ts); !isExact || first == ts {
		return false
	}
	// The call may have named another reply of the same thread.
	thread, err := r.thread(ctx, m.Chat, first)
	return err == nil && !slices.ContainsFunc(thread, hasID(messageID(m.Chat, ts)))
}
