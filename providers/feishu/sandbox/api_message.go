package sandbox

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	readStatusKept = 7 * 24 * time.Hour

	// cardPlaceholder is what a card reads back as, unless the caller asks for it as it was sent.
	cardPlaceholder = `{"title":null,"elements":[[{"tag":"img","image_key":"img_v3_sandbox"},` +
		`{"tag":"text","text":"请升级至最新版本客户端，以查看内容"}]]}`
)

var messagePaging = paging{key: "items", size: 20, maxSize: 50}

func (s *Server) showMessage(c *call, m *message) object {
	shown := object{
		"message_id":  m.id,
		"chat_id":     m.chat.id,
		"msg_type":    m.kind,
		"body":        object{"content": showContent(c, m)},
		"create_time": milliseconds(m.at),
		"update_time": milliseconds(m.at),
		"deleted":     m.recalled,
		"updated":     false,
		"sender":      object{"id": m.sender.id, "id_type": "open_id", "sender_type": "user"},
	}
	if m.sender == s.app {
		shown["sender"] = object{"id": s.tenant.AppID, "id_type": "app_id", "sender_type": "app"}
	}
	if m.thread != "" {
		shown["thread_id"] = m.thread
	}
	if m.parent != nil {
		shown["root_id"] = m.root().id
		shown["parent_id"] = m.parent.id
	}
	if len(m.mentions) > 0 && !m.recalled {
		shown["mentions"] = mapped(m.mentions, func(p *party) object {
			return object{"key": m.mention(p), "id": p.id, "id_type": "open_id", "name": p.name}
		})
	}
	return shown
}

func showContent(c *call, m *message) string {
	switch {
	case m.recalled && c.route.name == ListMessages:
		return "This message was recalled"
	case m.recalled:
		return ""
	case m.kind == cardMessage && c.query.Get("card_msg_content_type") != "user_card_content":
		return cardPlaceholder
	}
	return m.content
}

// mayEnter refuses a caller who can neither read nor write in the chat.
func (s *Server) mayEnter(c *call, in *party) *refusal {
	switch {
	case in == nil:
		return errMessageParam
	case !in.includes(c.caller):
		return errBotOutside
	case in.external && c.caller == s.app && s.hasQuirk(NoExternalChats):
		return errExternalChat
	}
	return nil
}

func (s *Server) mayRead(c *call, in *party) *refusal {
	if refused := s.mayEnter(c, in); refused != nil {
		return refused
	}
	scope := s.scopeToRead(c, in)
	if slices.Contains(s.tenant.MissingScopes, scope) {
		return missingMessageScope(scope)
	}
	return nil
}

// scopeToRead returns the scope that the caller needs for this chat, beside the route's own, or "".
func (s *Server) scopeToRead(c *call, in *party) string {
	asUser := c.caller != s.app
	switch {
	case asUser && in.direct:
		return scopeDirectMessagesAsUser
	case asUser:
		return scopeGroupMessagesAsUser
	case in.direct:
		return ""
	}
	return scopeGroupMessages
}

func (s *Server) listMessages(c *call) (object, *refusal) {
	var listed []*message
	refused := errMessageParam
	switch c.query.Get("container_id_type") {
	case "chat":
		listed, refused = s.chatHistory(c)
	case "thread":
		listed, refused = s.threadHistory(c)
	}
	if refused != nil {
		return nil, refused
	}
	listed = filter(listed, func(m *message) bool { return !m.unseen })
	if c.query.Get("sort_type") == "ByCreateTimeDesc" {
		slices.Reverse(listed)
	}
	return page(s, c, messagePaging, listed, func(m *message) object { return s.showMessage(c, m) })
}

// chatHistory returns the messages of the time asked for. Of a thread it has only the root.
func (s *Server) chatHistory(c *call) ([]*message, *refusal) {
	from, fromOK := c.number("start_time", 0)
	until, untilOK := c.number("end_time", math.MaxInt)
	if !fromOK || !untilOK {
		return nil, errMessageParam
	}
	in := s.partyByID(c.query.Get("container_id"), chat)
	if refused := s.mayRead(c, in); refused != nil {
		return nil, refused
	}
	return filter(in.messages, func(m *message) bool {
		sent := int(m.at.Unix())
		return !m.isThreadReply() && from <= sent && sent <= until
	}), nil
}

func (s *Server) threadHistory(c *call) ([]*message, *refusal) {
	id := c.query.Get("container_id")
	root := s.threads[id]
	if root == nil {
		return nil, errMessageParam
	}
	if refused := s.mayRead(c, root.chat); refused != nil {
		return nil, refused
	}
	return filter(root.chat.messages, func(m *message) bool { return m.thread == id }), nil
}

// openMessage returns the message in the path, if the check lets the caller into its chat.
func (s *Server) openMessage(c *call, check func(*call, *party) *refusal) (*message, *refusal) {
	m := s.messages[c.path("id")]
	if m == nil || m.unseen {
		return nil, errMessageNotFound
	}
	if refused := check(c, m.chat); refused != nil {
		return nil, refused
	}
	return m, nil
}

func (s *Server) getMessage(c *call) (object, *refusal) {
	m, refused := s.openMessage(c, s.mayRead)
	if refused != nil {
		return nil, refused
	}
	return object{"items": []object{s.showMessage(c, m)}}, nil
}

func (s *Server) readUsers(c *call) (object, *refusal) {
	m, refused := s.openMessage(c, s.mayRead)
	switch {
	case refused != nil:
		return nil, refused
	case m.sender != c.caller:
		return nil, errNotOwnMessage
	case time.Since(m.at) > readStatusKept:
		return nil, errMessageTooOld
	}
	idType := cmp.Or(c.query.Get("user_id_type"), "open_id")
	return page(s, c, chatPaging, m.readBy, func(p *party) object {
		return object{"user_id": c.idOf(p), "user_id_type": idType, "timestamp": milliseconds(m.at)}
	})
}
