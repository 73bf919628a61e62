package evidence

import "time"

// Talk holds the messages that were read.
type Talk struct {
	// Since is the time from which messages count.
	Since time.Time `json:"since,omitzero"`
	// Chats holds, by chat id, the messages sent since then.
	Chats map[string]Fact[[]Message] `json:"chats,omitempty"`
	// Sent holds, by id, messages that the log names and no chat listing showed.
	Sent map[string]Fact[Message] `json:"sent,omitempty"`
	// Threads holds, by id, the threads that those messages stand in.
	Threads map[string]Fact[[]Message] `json:"threads,omitempty"`
	// ReadBy holds, by message id, the open ids of those who have read it.
	ReadBy map[string]Fact[[]string] `json:"read_by,omitempty"`
}

// Message is a chat message without its words, which saved evidence must not spread.
type Message struct {
	ID     string    `json:"id"`
	Chat   string    `json:"chat"`
	Thread string    `json:"thread,omitempty"`
	Sender string    `json:"sender"`
	At     time.Time `json:"at"`
	// FromApp says that a bot sent it.
	FromApp bool `json:"from_app,omitempty"`
	// Digest is equal for messages with the same content.
	Digest string `json:"digest,omitempty"`
	// Links are the targets of its links to documents.
	Links    []string `json:"links,omitempty"`
	Mentions []string `json:"mentions,omitempty"`
	Recalled bool     `json:"recalled,omitempty"`
	// Stub says that the service gave a placeholder in place of a card.
	Stub bool `json:"stub,omitempty"`
}
