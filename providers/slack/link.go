package slack

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// otherPage is the kind of a link to Slack that names no conversation.
const otherPage evidence.Kind = "other"

var (
	// archivePath is a conversation's link, or a message's. The digits after p are its timestamp without the dot.
	archivePath = regexp.MustCompile(`^/archives/([CGD][A-Z0-9]+)(?:/p(\d{10})(\d{6}))?/?$`)
	// clientPath is what a browser shows for a conversation.
	clientPath = regexp.MustCompile(`^/client/[TE][A-Z0-9]+/([CGD][A-Z0-9]+)(?:/|$)`)

	conversationID = regexp.MustCompile(`^[CGD][A-Z0-9]{8,}$`)
	// personID is also the id of a user group, which can be mentioned as a person can.
	personID  = regexp.MustCompile(`^[UWS][A-Z0-9]{8,}$`)
	timestamp = regexp.MustCompile(`^(\d{1,11})\.(\d{6})\d*$`)
)

// Parse recognises the link of a conversation or a message. A bare id is too short to be told from other words.
func (*Provider) Parse(address string) (evidence.Ref, bool) {
	found, isSlacks := parseLink(address)
	switch {
	case !isSlacks:
		return evidence.Ref{}, false
	case found.chat == "":
		return evidence.Ref{Provider: Name, Kind: otherPage}, true
	case found.ts == "":
		return evidence.Ref{Provider: Name, Kind: evidence.KindChat, ID: found.chat}, true
	}
	return evidence.Ref{Provider: Name, Kind: evidence.KindMessage, ID: messageID(found.chat, found.ts)}, true
}

// OwnsChat implements [evidence.Dialect]: #name, a conversation's id and its link are Slack's.
func (*Provider) OwnsChat(name string) bool {
	return strings.HasPrefix(name, "#") || conversationIn(name) != ""
}

// location is where a message stands. With no ts it is the conversation itself.
type location struct {
	chat, ts string
	// thread is the timestamp of the message that it answers, if that is known.
	thread string
}

// parseLink reports whether an address is on Slack's site, and returns what it names there, if anything.
func parseLink(address string) (found location, isSlacks bool) {
	u, ok := link.Web(address)
	if !ok || u.User != nil || !strings.HasSuffix("."+strings.ToLower(u.Hostname()), ".slack.com") {
		return location{}, false
	}
	if parts := clientPath.FindStringSubmatch(u.Path); parts != nil {
		return location{chat: parts[1]}, true
	}
	parts := archivePath.FindStringSubmatch(u.Path)
	if parts == nil {
		return location{}, true
	}
	found.chat = parts[1]
	if parts[2] != "" {
		found.ts, found.thread = parts[2]+"."+parts[3], u.Query().Get("thread_ts")
	}
	return found, true
}

// conversationIn returns the id of the conversation that an id or a link names, or "".
func conversationIn(name string) string {
	if isID(conversationID, name) {
		return name
	}
	found, _ := parseLink(name)
	return found.chat
}

// isID insists on a digit, since a word in capitals, such as DEPLOYMENTS, has the shape of an id.
func isID(shape *regexp.Regexp, text string) bool {
	return shape.MatchString(text) && strings.ContainsAny(text, "0123456789")
}

// isDirect reports whether an id is that of a conversation with one person.
func isDirect(chat string) bool { return strings.HasPrefix(chat, "D") }

func messageID(chat, ts string) string { return chat + "/" + ts }

// splitID takes apart the id that a log has for a message. A log may give the chat by name or leave it out, or give a link.
func splitID(id string) location {
	if found, isLink := parseLink(id); isLink {
		return found
	}
	chat, ts, hasChat := strings.Cut(id, "/")
	if !hasChat {
		return location{ts: id}
	}
	return location{chat: chat, ts: ts}
}

// timeOf returns the moment that a timestamp stands for, and reports whether it is a timestamp.
func timeOf(ts string) (time.Time, bool) {
	parts := timestamp.FindStringSubmatch(ts)
	if parts == nil {
		return time.Time{}, false
	}
	micros, _ := strconv.ParseInt(parts[1]+parts[2], 10, 64) // 17 digits always fit
	return time.UnixMicro(micros).UTC(), true
}
