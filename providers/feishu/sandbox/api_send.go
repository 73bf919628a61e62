package sandbox

import (
	"encoding/json"
	"time"
)

const (
	maxUUID     = 50
	maxTextSize = 150 << 10
	maxRichSize = 30 << 10
)

// outgoing is the body of a call that sends a message or a reply.
type outgoing struct {
	Type    string `json:"msg_type"`
	Content string `json:"content"`
	UUID    string `json:"uuid"`
	// To belongs to a new message, and InThread to a reply.
	To       string `json:"receive_id"`
	InThread bool   `json:"reply_in_thread"`
}

func (c *call) outgoing() (outgoing, *refusal) {
	var body outgoing
	if c.decode(&body) != nil || body.Type == "" || len(body.UUID) > maxUUID {
		return outgoing{}, errValidation
	}
	maxSize := maxRichSize
	if body.Type == textMessage {
		maxSize = maxTextSize
	}
	if len(body.Content) > maxSize {
		return outgoing{}, errMessageTooLong
	}
	return body, nil
}

func (s *Server) sendMessage(c *call) (object, *refusal) {
	body, refused := c.outgoing()
	if refused != nil {
		return nil, refused
	}
	to, refused := s.recipient(c, body.To)
	if refused != nil {
		return nil, refused
	}
	return s.send(c, body, &message{chat: to})
}

func (s *Server) replyToMessage(c *call) (object, *refusal) {
	body, refused := c.outgoing()
	if refused != nil {
		return nil, refused
	}
	answered, refused := s.openMessage(c, s.mayEnter)
	if refused != nil {
		return nil, refused
	}
	if answered.recalled {
		return nil, errRecalled
	}
	reply := &message{chat: answered.chat, parent: answered}
	if body.InThread || answered.thread != "" {
		s.putInThread(reply)
	}
	return s.send(c, body, reply)
}

// send completes a message that already has its place, and delivers it.
func (s *Server) send(c *call, body outgoing, m *message) (object, *refusal) {
	if refused := s.throttle(m.chat.id, perSecond(5), errSendThrottled); refused != nil {
		return nil, refused
	}
	return s.idempotent(c, c.caller.id, body.UUID, func() (object, *refusal) {
		m.id = s.ids.next(messageStyle)
		m.kind = body.Type
		m.sender = c.caller
		m.at = time.Now()
		content, refused := s.withAttachment(c, body)
		if refused != nil {
			return nil, refused
		}
		if s.setContent(m, content) != nil {
			return nil, errMessageParam
		}
		if c.fault.Do == ShowLate {
			m.unseen = true
			s.delay(c.fault.Delay, func() { m.unseen = false })
		}
		c.apply(func() { s.deliver(m) })
		return s.showMessage(c, m), nil
	})
}

// withAttachment returns a message's content. That of a file gains the name under which the file was uploaded.
func (s *Server) withAttachment(c *call, body outgoing) (string, *refusal) {
	if body.Type != fileMessage && body.Type != imageMessage {
		return body.Content, nil
	}
	var keys map[string]string
	if json.Unmarshal([]byte(body.Content), &keys) != nil {
		return "", errMessageParam
	}
	key := keys[body.Type+"_key"]
	attached := s.uploads[key]
	switch {
	case attached == nil || attached.purpose != body.Type:
		return "", errMessageParam
	case attached.by != c.caller:
		return "", errNotOwnUpload
	case body.Type == imageMessage:
		return body.Content, nil
	}
	return fileContent(key, attached.name), nil
}

// recipient returns the chat that a message goes to, opening a direct one if need be.
func (s *Server) recipient(c *call, id string) (*party, *refusal) {
	switch c.query.Get("receive_id_type") {
	case "chat_id":
		to := s.partyByID(id, chat)
		return to, s.mayEnter(c, to)
	case "open_id", "union_id", "user_id", "email":
		person := s.partyByID(id, user)
		if person == nil || person == c.caller {
			return nil, errMessageParam
		}
		if person.hidden {
			return nil, errUnavailable
		}
		return s.openDirectChat(c.caller, person), nil
	}
	return nil, errValidation
}

// directChat returns the direct chat of two users, or nil if they have none.
func (s *Server) directChat(a, b *party) *party {
	for _, p := range s.parties.all {
		if p.direct && p.includes(a) && p.includes(b) {
			return p
		}
	}
	return nil
}

func (s *Server) openDirectChat(a, b *party) *party {
	if existing := s.directChat(a, b); existing != nil {
		return existing
	}
	opened := &party{kind: chat, id: s.ids.next(directChatStyle), direct: true, members: []*party{a, b}}
	s.parties.insert(opened, "", opened.id)
	return opened
}

func (s *Server) recallMessage(c *call) (object, *refusal) {
	m, refused := s.openMessage(c, s.mayEnter)
	switch {
	case refused != nil:
		return nil, refused
	case m.sender != c.caller:
		return nil, errCannotRecall
	case m.recalled:
		return nil, errRecalled
	}
	c.apply(func() { m.recalled = true })
	return object{}, nil
}
