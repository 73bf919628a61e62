package sandbox

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var chatPaging = paging{key: "items", size: 20, maxSize: 100}

func (p *party) includes(member *party) bool { return slices.Contains(p.members, member) }

// people leaves the bot out of a chat's members.
func (s *Server) people(in *party) []*party {
	return filter(in.members, func(p *party) bool { return p != s.app })
}

func (s *Server) listChats(c *call) (object, *refusal) {
	query := strings.ToLower(c.query.Get("query"))
	chats := filter(s.parties.all, func(p *party) bool {
		return p.kind == chat && !p.direct && p.includes(c.caller) && strings.Contains(strings.ToLower(p.name), query)
	})
	return page(s, c, chatPaging, chats, func(p *party) object {
		return object{"chat_id": p.id, "name": p.name, "chat_status": "normal", "external": false}
	})
}

func (s *Server) openChat(c *call) (*party, *refusal) {
	p := s.partyByID(c.path("id"), chat)
	if p == nil || !p.includes(c.caller) {
		return nil, errCallerOutside
	}
	return p, nil
}

func (s *Server) getChat(c *call) (object, *refusal) {
	p, refused := s.openChat(c)
	if refused != nil {
		return nil, refused
	}
	people := len(s.people(p))
	return object{
		"name": p.name, "chat_mode": either(p.direct, "p2p", "group"), "chat_type": "private", "chat_status": "normal", "external": false,
		"user_count": strconv.Itoa(people), "bot_count": strconv.Itoa(len(p.members) - people),
	}, nil
}

func (s *Server) chatMembers(c *call) (object, *refusal) {
	p, refused := s.openChat(c)
	if refused != nil {
		return nil, refused
	}
	people := s.people(p)
	answer, refused := page(s, c, chatPaging, people, func(member *party) object {
		return object{"member_id": c.idOf(member), "member_id_type": cmp.Or(c.query.Get("member_id_type"), "open_id"), "name": member.name}
	})
	if refused == nil {
		answer["member_total"] = len(people)
	}
	return answer, refused
}
