package sandbox

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	maxUUID        = 50
	maxTextSize    = 150 << 10
	maxRichSize    = 30 << 10
	readStatusKept = 7 * 24 * time.Hour

	cardPlaceholder = `{"title":null,"elements":[[{"tag":"img","image_key":"img_v3_sandbox"},{"tag":"text","text":"请升级至最新版本客户端，以查看内容"}]]}`
)

func (s *Server) showMessage(c *call, m *message) object {
	content := m.content
	switch {
	case m.recalled:
		content = either(c.route.name == ListMessages, "This message was recalled", "")
	case m.kind == cardMessage && c.query.Get("card_msg_content_type") != "user_card_content":
		content = cardPlaceholder
	}
	shown := object{
		"message_id": m.id, "chat_id": m.chat.id, "msg_type": m.kind, "body": object{"content": content},
		"create_time": milliseconds(m.at), "update_time": milliseconds(m.at), "deleted": m.recalled, "updated": false,
		"sender": object{"id": m.sender.id, "id_type": "open_id", "sender_type": "user"},
	}
	if m.sender == s.app {
		shown["sender"] = object{"id": s.tenant.AppID, "id_type": "app_id", "sender_type": "app"}
	}
	if m.thread != "" {
		shown["thread_id"] = m.thread
	}
	if m.root != nil {
		shown["root_id"], shown["parent_id"] = m.root.id, m.root.id
	}
	if len(m.mentions) > 0 && !m.recalled {
		shown["mentions"] = mapped(m.mentions, func(p *party) object {
			return object{"key": m.mention(p), "id": p.id, "id_type": "open_id", "name": p.name}
		})
	}
	return shown
}

func (s *Server) mayRead(c *call, in *party) *refusal {
	switch {
	case in == nil:
		return errMessageParam
	case !in.includes(c.caller):
		return errBotOutside
	case !in.direct && !s.holds(c, scopeGroupMessages):
		return refuse(400, 230027, "Lack of necessary permissions, ext=need scope: "+scopeGroupMessages)
	}
	return nil
}

func (s *Server) listMessages(c *call) (object, *refusal) {
	id := c.query.Get("container_id")
	from, fromOK := c.number("start_time", 0)
	until, untilOK := c.number("end_time", math.MaxInt)
	var in *party
	var wanted func(*message) bool
	switch c.query.Get("container_id_type") {
	case "chat":
		in = s.partyByID(id, chat)
		wanted = func(m *message) bool {
			return m.root == nil && m.at.Unix() >= int64(from) && m.at.Unix() <= int64(until)
		}
	case "thread":
		wanted = func(m *message) bool { return m.thread == id && id != "" }
		for _, m := range s.messages {
			if wanted(m) {
				in = m.chat
			}
		}
	}
	if !fromOK || !untilOK {
		return nil, errMessageParam
	}
	if refused := s.mayRead(c, in); refused != nil {
		return nil, refused
	}
	listed := filter(in.messages, func(m *message) bool { return !m.unseen && wanted(m) })
	if c.query.Get("sort_type") == "ByCreateTimeDesc" {
		slices.Reverse(listed)
	}
	return page(s, c, paging{key: "items", size: 20, maxSize: 50}, listed, func(m *message) object { return s.showMessage(c, m) })
}

func (s *Server) openMessage(c *call) (*message, *refusal) {
	m := s.messages[c.path("id")]
	if m == nil || m.unseen {
		return nil, errMessageNotFound
	}
	return m, s.mayRead(c, m.chat)
}

func (s *Server) getMessage(c *call) (object, *refusal) {
	m, refused := s.openMessage(c)
	if refused != nil {
		return nil, refused
	}
	return object{"items": []object{s.showMessage(c, m)}}, nil
}

func (s *Server) readUsers(c *call) (object, *refusal) {
	m, refused := s.openMessage(c)
	idType := c.query.Get("user_id_type")
	switch {
	case refused != nil:
		return nil, refused
	case m.sender != c.caller:
		return nil, errNotOwnMessage
	case time.Since(m.at) > readStatusKept:
		return nil, errMessageTooOld
	}
	return page(s, c, chatPaging, m.readBy, func(p *party) object {
		return object{"user_id": c.idOf(p), "user_id_type": cmp.Or(idType, "open_id"), "timestamp": milliseconds(m.at)}
	})
}

func (s *Server) sendMessage(c *call) (object, *refusal) {
	var body struct {
		To            string `json:"receive_id"`
		Type          string `json:"msg_type"`
		Content, UUID string
	}
	if c.decode(&body) != nil || body.Type == "" || len(body.UUID) > maxUUID {
		return nil, errValidation
	}
	to, refused := s.recipient(c, body.To)
	if refused != nil {
		return nil, refused
	}
	if refused := s.charge(to.id, errSendThrottled, limit{5, time.Second}); refused != nil {
		return nil, refused
	}
	return s.once(c, c.caller.id, body.UUID, func() (object, *refusal) {
		m := &message{id: s.ids.next(messageStyle), kind: body.Type, chat: to, sender: c.caller, at: time.Now()}
		tooLarge := len(body.Content) > maxTextSize || body.Type != textMessage && len(body.Content) > maxRichSize
		if tooLarge || s.setContent(m, body.Content) != nil {
			return nil, errMessageParam
		}
		if m.unseen = c.fault.Do == ShowLate; m.unseen {
			s.hold(c.fault.Delay, func() { m.unseen = false })
		}
		c.apply(func() { s.deliver(m) })
		return s.showMessage(c, m), nil
	})
}

// recipient returns the chat that a message goes to, opening a direct one if need be.
func (s *Server) recipient(c *call, id string) (*party, *refusal) {
	switch c.query.Get("receive_id_type") {
	case "chat_id":
		switch to := s.partyByID(id, chat); {
		case to == nil:
			return nil, errMessageParam
		case !to.includes(c.caller):
			return nil, errBotOutside
		default:
			return to, nil
		}
	case "open_id", "union_id", "user_id", "email":
		switch person := s.partyByID(id, user); {
		case person == nil || person == c.caller:
			return nil, errMessageParam
		case person.hidden:
			return nil, errUnavailable
		default:
			return s.directChat(c.caller, person), nil
		}
	}
	return nil, errValidation
}

func (s *Server) directChat(a, b *party) *party {
	for _, p := range s.parties.all {
		if p.direct && p.includes(a) && p.includes(b) {
			return p
		}
	}
	opened := &party{kind: chat, id: s.ids.next(directChatStyle), direct: true, members: []*party{a, b}}
	_ = s.parties.add(opened, "", opened.id) // the id is new
	return opened
}
