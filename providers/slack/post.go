package slack

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// post is a message as Slack lists it. It does not know yet whether it is the token's own.
type post struct {
	evidence.Message
	// bot is the id of the bot that sent it, if one did.
	bot string
	// isNotice marks what Slack itself says in a conversation, such as that somebody joined or set its topic.
	isNotice bool
	// lastReply is the time of the last reply to it. It is zero if Slack does not say.
	lastReply time.Time
}

// noticeSubtype matches the subtypes of Slack's own notices.
var noticeSubtype = regexp.MustCompile(`^(?:channel_|group_|bot_add$|bot_remove$|pinned_item$|unpinned_item$|reminder_add$)`)

// readPost reads one item of a listing. Its time is zero if it has no timestamp.
func readPost(chat string, item gjson.Result) post {
	ts, subtype := item.Get("ts").Str, item.Get("subtype").Str
	p := post{bot: strings.Clone(item.Get("bot_id").Str), isNotice: noticeSubtype.MatchString(subtype)}
	p.ID, p.Chat, p.Sender = messageID(chat, ts), chat, strings.Clone(cmp.Or(item.Get("user").Str, p.bot))
	p.At, _ = timeOf(ts)
	p.lastReply, _ = timeOf(item.Get("latest_reply").Str)
	p.FromApp = p.bot != "" || subtype == "bot_message" || sentUsing.MatchString(item.Get("text").Str)

	switch first := item.Get("thread_ts").Str; {
	case first != "" && first != ts:
		p.Thread, p.ReplyTo = messageID(chat, first), messageID(chat, first)
	case first != "" || item.Get("reply_count").Int() > 0:
		p.Thread = p.ID
	}
	// A deleted message is gone, unless it has replies. It then leaves a tombstone.
	if subtype == "tombstone" {
		p.Recalled = true
		return p
	}
	p.fillIn(readBody(item))
	return p
}

func (p *post) fillIn(b body) {
	p.Words, p.Links, p.Mentions = evidence.Of(b.words, nil), b.links, b.mentions
	if len(b.files) > 0 {
		p.File, p.MoreFiles = b.files[0], b.files[1:]
	}
	// Slack gives each block, and each copy of a file, an id of its own. So the digest is of what is shown.
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", b.words, b.links, b.mentions, b.files))
	p.Digest, p.Links = hex.EncodeToString(digest[:8]), append(p.Links, b.addedLinks...)
}

// isFrom reports whether a program sent the message with this identity. What a token's user typed by hand is a person's message.
func (p post) isFrom(self identity) bool {
	if self.bot != "" {
		return p.bot == self.bot
	}
	return p.FromApp && p.Sender == self.user
}
