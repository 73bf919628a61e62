package sandbox

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// The types of message that the sandbox looks into. Any other reads back as it was sent.
const (
	textMessage  = "text"
	postMessage  = "post"
	cardMessage  = "interactive"
	fileMessage  = "file"
	imageMessage = "image"
)

// message is a message in a chat.
type message struct {
	id, kind     string
	chat, sender *party
	at           time.Time
	// content is JSON, as it reads back. A card's is as it was sent.
	content          string
	mentions, readBy []*party
	// parent is the message that it replies to. In a thread that is always the thread's root.
	parent *message
	// thread is the id of the thread that it is in or is the root of.
	thread   string
	recalled bool
	// unseen says that a fault keeps it from being read for now.
	unseen bool
}

func (m *message) isThreadReply() bool {
	return m.thread != "" && m.parent != nil && m.parent.thread == m.thread
}

// root returns the first message of the thread or of the chain of replies that m is part of.
func (m *message) root() *message {
	if m.isThreadReply() {
		return m.parent
	}
	for m.parent != nil {
		m = m.parent
	}
	return m
}

// putInThread puts a reply into its parent's thread, which is started if there is none.
func (s *Server) putInThread(reply *message) {
	if reply.parent.isThreadReply() {
		reply.parent = reply.parent.parent
	}
	reply.thread = s.ids.orFrom(reply.parent.thread, threadStyle, reply.parent.id)
}

// deliver puts a message into its chat, in the order of time.
func (s *Server) deliver(m *message) {
	s.messages[m.id] = m
	if m.thread != "" { // only now, so that a reply that is refused or dropped starts no thread
		m.parent.thread = m.thread
		s.threads[m.thread] = m.parent
	}
	at := len(m.chat.messages)
	for at > 0 && m.chat.messages[at-1].at.After(m.at) {
		at--
	}
	m.chat.messages = slices.Insert(m.chat.messages, at, m)
}

// addMessage adds a message that a tenant describes, with its replies. The parent is nil unless it is a reply itself.
func (s *Server) addMessage(to *party, described Message, parent *message) (*message, error) {
	m, err := s.newMessage(to, described)
	if err != nil {
		return nil, err
	}
	if parent != nil {
		m.parent = parent
		s.putInThread(m)
	}
	s.deliver(m)
	for _, reply := range described.Replies {
		if _, err := s.addMessage(to, reply, m); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (s *Server) newMessage(to *party, described Message) (*message, error) {
	sender, senderErr := s.findParty(cmp.Or(described.From, AppOpenID), user)
	mentions, mentionErr := s.findParties(described.Mentions, user)
	readBy, readErr := s.findParties(described.ReadBy, user)
	if err := cmp.Or(senderErr, mentionErr, readErr); err != nil {
		return nil, err
	}
	if s.messages[described.ID] != nil {
		return nil, phrase.Errorf("%q is used twice; give each message its own id", described.ID)
	}
	s.ids.reserve(described.ID)
	m := &message{
		id:       cmp.Or(described.ID, s.ids.next(messageStyle)),
		kind:     cmp.Or(described.Type, textMessage),
		chat:     to,
		sender:   sender,
		at:       time.Now().Add(-time.Duration(described.Age)),
		readBy:   readBy,
		recalled: described.Recalled,
	}
	var text strings.Builder
	for _, person := range mentions {
		text.WriteString(m.mention(person) + " ")
	}
	text.WriteString(described.Text)
	content := cmp.Or(described.Content, encode(object{"text": text.String()}))
	if described.File != "" {
		if text.Len() > 0 || described.Content != "" {
			return nil, phrase.Errorf("a file is a message of its own; put the text in another")
		}
		m.kind = fileMessage
		content = fileContent(s.ids.from(fileKeyStyle, m.id), described.File)
	}
	if err := s.setContent(m, content); err != nil {
		return nil, phrase.Errorf("the content of a message is not the JSON of a %s: %s", m.kind, err)
	}
	return m, nil
}
