package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// newParty returns a party that is not yet in the tenant.
// With no id given, it makes one up from the name and from how many had that name before.
func (s *Server) newParty(kind partyKind, id string, style idStyle, name string) *party {
	seed := fmt.Sprint(name, "#", s.parties.count(name))
	return &party{kind: kind, id: s.ids.orFrom(id, style, seed), name: name}
}

// deriveUserIDs gives a user the two ids that it has beside its open id.
func (s *Server) deriveUserIDs(p *party) {
	p.unionID = s.ids.from(unionIDStyle, p.id)
	p.userID = s.ids.from(userIDStyle, p.id)
}

// join puts a user or a department into departments.
func (s *Server) join(p *party, departments ...string) error {
	parents, err := s.findParties(departments, department)
	if err != nil {
		return err
	}
	p.departments = parents
	for _, parent := range parents {
		parent.members = append(parent.members, p)
	}
	return nil
}

func (s *Server) addDepartment(d *Department) error {
	p := s.newParty(department, d.ID, departmentStyle, d.Name)
	p.hidden = d.Hidden
	if d.Parent != "" {
		if err := s.join(p, d.Parent); err != nil {
			return err
		}
	}
	return s.parties.add(p, p.name, p.id)
}

func (s *Server) addPerson(person *Person) error {
	p := s.newParty(user, person.ID, openIDStyle, cmp.Or(person.Name, person.Email, person.Mobile))
	p.hidden = person.Hidden
	p.email = strings.ToLower(person.Email)
	s.deriveUserIDs(p)
	p.token = s.ids.orFrom(person.Token, userTokenStyle, p.id)
	if s.userTokens[p.token] != nil {
		return phrase.Errorf("two people have the same token; give each their own")
	}
	s.userTokens[p.token] = p
	if err := s.join(p, person.Departments...); err != nil {
		return err
	}
	ids := append(mobileForms(person.Mobile), p.id, p.unionID, p.userID, p.email)
	return s.parties.add(p, p.name, ids...)
}

// mobileForms returns the ways to write a number. One in mainland China is found with and without its country code.
func mobileForms(mobile string) []string {
	const mainland = "+86"
	local := strings.TrimPrefix(mobile, mainland)
	if local == "" || strings.HasPrefix(local, "+") {
		return []string{mobile}
	}
	return []string{local, mainland + local}
}

func (s *Server) addGroup(g *Group) error {
	members, err := s.findParties(g.Members, user, department)
	if err != nil {
		return err
	}
	p := s.newParty(group, g.ID, groupStyle, g.Name)
	p.hidden = g.Hidden
	p.members = members
	return s.parties.add(p, p.name, p.id)
}

func (s *Server) addChat(c *Chat) error {
	members, err := s.findParties(c.Members, user)
	if err != nil {
		return err
	}
	if c.Direct && len(members) != 1 {
		return phrase.Errorf("a direct chat needs exactly one member")
	}
	if !c.WithoutApp && !slices.Contains(members, s.app) {
		members = append(members, s.app)
	}
	p := s.newParty(chat, c.ID, chatStyle, c.Name)
	p.members = members
	p.direct = c.Direct
	p.external = c.External
	for _, m := range c.Messages {
		if _, err := s.addMessage(p, m, nil); err != nil {
			return err
		}
	}
	return s.parties.add(p, p.name, p.id)
}
