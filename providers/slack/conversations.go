package slack

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// history lists a conversation's messages in a span of time, oldest first. A zero until is now. Of a thread it holds only the first.
func (c *client) history(ctx context.Context, chat string, since, until time.Time) ([]post, error) {
	// With both bounds, the newest messages come first. The day's margin is for a clock that is slow.
	until = cmp.Or(until, time.Now().Add(24*time.Hour))
	since = since.Truncate(time.Second)
	isTooOld := func(p post) bool { return p.At.Before(since) }
	posts, err := c.posts(ctx, listing[post]{
		method: methodHistory,
		form: url.Values{
			"channel": {chat}, "inclusive": {"true"},
			"oldest": {strconv.FormatInt(max(since.Unix(), 0), 10)}, "latest": {strconv.FormatInt(until.Unix()+1, 10)},
		},
		isEnough: func(page []post) bool { return slices.ContainsFunc(page, isTooOld) },
	})
	return slices.DeleteFunc(posts, isTooOld), err
}

// thread lists the message with that timestamp, and the replies to it. For a reply it may list the reply alone.
func (c *client) thread(ctx context.Context, chat, ts string) ([]post, error) {
	return c.posts(ctx, listing[post]{method: methodReplies, form: url.Values{"channel": {chat}, "ts": {ts}}})
}

var errNoTimestamp = &evidence.Problem{Cause: evidence.Inconsistent, Detail: "a message has no timestamp"}

// posts reads a listing of messages. It gives each once, oldest first, and leaves out Slack's own notices.
func (c *client) posts(ctx context.Context, l listing[post]) ([]post, error) {
	chat := l.form.Get("channel")
	l.key, l.read = "messages", func(item gjson.Result) post { return readPost(chat, item) }
	posts, err := l.all(ctx, c)
	if err == nil && slices.ContainsFunc(posts, func(p post) bool { return p.At.IsZero() }) {
		err = errNoTimestamp
	}
	posts = slices.DeleteFunc(posts, func(p post) bool { return p.isNotice || p.At.IsZero() })
	slices.SortStableFunc(posts, func(a, b post) int { return a.At.Compare(b.At) })
	return slices.CompactFunc(posts, func(a, b post) bool { return a.ID == b.ID }), err
}
