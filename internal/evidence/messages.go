package evidence

import (
	"slices"
	"time"
)

// Messages is what was read of one platform's chats.
type Messages struct {
	// Since is the time from which chats were listed.
	Since time.Time `json:"since,omitzero"`
	// Parties holds the chats and the people that were looked up.
	Parties Parties `json:"parties,omitempty"`
	// Chats holds, by chat id, the messages sent since then.
	Chats map[string]Fact[[]Message] `json:"chats,omitempty"`
	// Sent holds, by id, the messages that the log names and no listing showed.
	Sent map[string]Fact[Message] `json:"sent,omitempty"`
	// Threads holds, by id, the threads that those messages stand in.
	Threads map[string]Fact[[]Message] `json:"threads,omitempty"`
	// Replies holds, by chat id, the replies that its listing leaves out. They are read only if a wanted message is nowhere else.
	Replies map[string]Fact[[]Message] `json:"replies,omitempty"`
	// StrayReplies lists the ids of the sent messages that stand outside the thread which their calls named.
	StrayReplies []string `json:"stray_replies,omitempty"`
	// Members holds, by chat id, the ids of the people in a chat that may be a direct one.
	Members map[string]Fact[[]string] `json:"members,omitempty"`
	// Groups lists the ids of the chats that are known not to be direct ones, whoever is in them.
	Groups []string `json:"groups,omitempty"`
	// DirectChats holds, by a person's id, the id of their direct chat with the identity that reads.
	DirectChats map[string]string `json:"direct_chats,omitempty"`
	// ReadBy holds, by message id, the ids of those who have read it.
	ReadBy map[string]Fact[[]string] `json:"read_by,omitempty"`
}

// Find returns the message with that id, wherever it was seen.
func (m *Messages) Find(id string) Fact[Message] {
	for _, listing := range m.Chats {
		at := slices.IndexFunc(listing.Value, func(message Message) bool { return message.ID == id })
		if at >= 0 {
			return Of(listing.Value[at], nil)
		}
	}
	return m.Sent[id]
}

// Message is a chat message.
type Message struct {
	ID     string    `json:"id"`
	Chat   string    `json:"chat"`
	Thread string    `json:"thread,omitempty"`
	Sender string    `json:"sender"`
	At     time.Time `json:"at"`
	// ReplyTo is the id of the message that it answers.
	ReplyTo string `json:"reply_to,omitempty"`
	// FromApp says that a bot sent it, and Own that the bot is the one that reads.
	FromApp bool `json:"from_app,omitempty"`
	Own     bool `json:"own,omitempty"`
	// AsReader says that it was sent in the name of the person whose token reads, by them or by a program with that token.
	AsReader bool `json:"as_reader,omitempty"`
	// Digest is equal for messages with the same content.
	Digest string `json:"digest,omitempty"`
	// Words is the text that it shows. It is unreadable where the service gave a placeholder, and then Links may lack some.
	// Saved evidence keeps the words of only those messages that bear on the verdict.
	Words Fact[string] `json:"words,omitzero"`
	// Links are the targets of its links, and Mentions the ids of those whom it mentions.
	Links    []string `json:"links,omitempty"`
	Mentions []string `json:"mentions,omitempty"`
	// File is the name of its first attachment, and MoreFiles holds those of the others.
	File      string   `json:"file,omitempty"`
	MoreFiles []string `json:"more_files,omitempty"`
	Recalled  bool     `json:"recalled,omitempty"`
}

// Files returns the names of all its attachments.
func (m Message) Files() []string {
	if m.File == "" {
		return nil
	}
	return append([]string{m.File}, m.MoreFiles...)
}

// Dialect is a platform's own way of writing chats and messages. Like a [Parser], it reads nothing.
type Dialect interface {
	// OwnsChat reports whether a name, an id or a link can only be that of one of the platform's chats.
	OwnsChat(name string) bool
	// Markdown rewrites the text that a call sent, so that it can be compared with the [Message.Words] that were read back.
	// A mention, and whatever else the platform may spell otherwise, stands between <at ...> and </at>, and is not compared.
	Markdown(sent string) string
	// Mentions returns the ids of the people whom that text mentions by id, as [Message.Mentions] would hold them.
	Mentions(sent string) []string
}
