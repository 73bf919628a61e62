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
	// Members holds, by chat id, the ids of the people in a chat that may be a direct one.
	Members map[string]Fact[[]string] `json:"members,omitempty"`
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
	// Digest is equal for messages with the same content.
	Digest string `json:"digest,omitempty"`
	// Words is the text that it shows. It is unreadable where the service gave a placeholder, and then Links may lack some.
	// Saved evidence keeps the words of only those messages that bear on the verdict.
	Words Fact[string] `json:"words,omitzero"`
	// Links are the targets of its links, and Mentions the ids of those whom it mentions.
	Links    []string `json:"links,omitempty"`
	Mentions []string `json:"mentions,omitempty"`
	// File is the name of its attachment.
	File     string `json:"file,omitempty"`
	Recalled bool   `json:"recalled,omitempty"`
}
