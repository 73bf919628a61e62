package sandbox

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

var chatPaging = paging{key: "items", size: 20, maxSize: 100}

func (p *party) includes(member *party) bool { return slices.Contains(p.members, member) }

// peopleIn returns a chat's members without the bot.
func (s *Server) peopleIn(in *party) []*party {
	return filter(in.members, func(p *party) bool { return p != s.app })
}

// listChats serves both the list of the caller's groups and the search in them.
func (s *Server) listChats(c *call) (object, *refusal) {
	query := strings.ToLower(c.query.Get("query"))
	chats := filter(s.parties.all, func(p *party) bool {
		isOwnGroup := p.kind == chat && !p.direct && p.includes(c.caller)
		return isOwnGroup && strings.Contains(strings.ToLower(p.name), query)
	})
	return page(s, c, chatPaging, chats, func(p *party) object {
		return object{"chat_id": p.id, "name": p.name, "chat_status": "normal", "external": p.external}
	})
}

// getChat tells a caller who is not in the chat only its name, its size and its status.
func (s *Server) getChat(c *call) (object, *refusal) {
	p := s.partyByID(c.path("id"), chat)
	if p == nil {
		return nil, errChatNotFound
	}
	people := len(s.peopleIn(p))
	answer := object{
		"name":        p.name,
		"chat_status": "normal",
		"user_count":  strconv.Itoa(people),
		"bot_count":   strconv.Itoa(len(p.members) - people),
	}
	if !p.includes(c.caller) {
		return answer, nil
	}
	answer["external"] = p.external
	answer["chat_type"] = "private"
	answer["chat_mode"] = "group"
	if p.direct {
		answer["chat_mode"] = "p2p"
	}
	return answer, nil
}

func (s *Server) chatMembers(c *call) (object, *refusal) {
	p := s.partyByID(c.path("id"), chat)
	if p == nil {
		return nil, errChatNotFound
	}
	if !p.includes(c.caller) {
		return nil, errCallerOutside
	}
	people := s.peopleIn(p)
	idType := cmp.Or(c.query.Get("member_id_type"), "open_id")
	answer, refused := page(s, c, chatPaging, people, func(member *party) object {
		return object{"member_id": c.idOf(member), "member_id_type": idType, "name": member.name}
	})
	if refused != nil {
		return nil, refused
	}
	answer["member_total"] = len(people)
	return answer, nil
}
