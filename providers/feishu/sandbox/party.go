package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// partyKind is a kind of party, as the permission endpoints spell it.
type partyKind string

const (
	user       partyKind = "user"
	chat       partyKind = "chat"
	department partyKind = "department"
	group      partyKind = "group"
)

// party is anybody who can be given access. The app is a user.
type party struct {
	kind     partyKind
	id, name string
	hidden   bool
	// members are those directly in a chat, group or department, people and departments alike.
	members []*party

	unionID, userID  string     // of a user
	email, token     string     // of a user
	departments      []*party   // that a user or department is directly in
	direct, external bool       // of a chat
	space            *item      // that a group of wiki members belongs to
	messages         []*message // of a chat, oldest first
}

// idAs returns a user's id in the form that a user_id_type parameter asks for.
func (p *party) idAs(idType string) string {
	switch {
	case p.kind == user && idType == "union_id":
		return p.unionID
	case p.kind == user && idType == "user_id":
		return p.userID
	}
	return p.id
}

// deriveUserIDs gives a user the two ids that it has beside its open id.
func (s *Server) deriveUserIDs(p *party) {
	p.unionID = s.ids.from(unionIDStyle, p.id)
	p.userID = s.ids.from(userIDStyle, p.id)
}

func (p *party) memberType() string {
	if p.space != nil {
		return "wikispaceid"
	}
	return map[partyKind]string{user: "openid", chat: "openchat", department: "opendepartmentid", group: "groupid"}[p.kind]
}

// partyByID finds a party as the API does: never by name.
func (s *Server) partyByID(id string, kind partyKind) *party {
	if p := cmp.Or(s.parties.byID[id], s.parties.byID[strings.ToLower(id)]); p != nil && p.kind == kind {
		return p
	}
	return nil
}

func (s *Server) findParty(ref string, kinds ...partyKind) (*party, error) {
	p, err := s.parties.find(ref)
	if err == nil && !slices.Contains(kinds, p.kind) {
		return nil, fmt.Errorf("%q is a %s; name a %s here", ref, p.kind, kinds[0])
	}
	return p, err
}

func (s *Server) findParties(refs []string, kinds ...partyKind) (found []*party, err error) {
	found = make([]*party, len(refs))
	for i, ref := range refs {
		if found[i], err = s.findParty(ref, kinds...); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// partyID returns the given id, or makes one up from the name and from how many had that name before.
func (s *Server) partyID(given string, style idStyle, name string) string {
	return s.ids.orFrom(given, style, fmt.Sprint(name, "#", s.parties.count(name)))
}

func (s *Server) join(p *party, departments []string) (err error) {
	p.departments, err = s.findParties(departments, department)
	for _, parent := range p.departments {
		parent.members = append(parent.members, p)
	}
	return err
}

func (s *Server) addDepartment(d *Department) error {
	p := &party{kind: department, id: s.partyID(d.ID, departmentStyle, d.Name), name: d.Name, hidden: d.Hidden}
	if d.Parent != "" {
		if err := s.join(p, []string{d.Parent}); err != nil {
			return err
		}
	}
	return s.parties.add(p, p.name, p.id)
}

func (s *Server) addPerson(person *Person) error {
	name := cmp.Or(person.Name, person.Email, person.Mobile)
	p := &party{kind: user, id: s.partyID(person.ID, openIDStyle, name), name: name, hidden: person.Hidden, email: strings.ToLower(person.Email)}
	s.deriveUserIDs(p)
	p.token = s.ids.orFrom(person.Token, userTokenStyle, p.id)
	if s.userTokens[p.token] != nil {
		return errors.New("two people have the same token; give each their own")
	}
	s.userTokens[p.token] = p
	if err := s.join(p, person.Departments); err != nil {
		return err
	}
	// Mainland numbers are found with and without the country code.
	mobiles := []string{person.Mobile}
	if local := strings.TrimPrefix(person.Mobile, "+86"); local != "" && local[0] != '+' {
		mobiles = []string{local, "+86" + local}
	}
	return s.parties.add(p, name, append(mobiles, p.id, p.idAs("union_id"), p.idAs("user_id"), p.email)...)
}

func (s *Server) addGroup(g *Group) error {
	members, err := s.findParties(g.Members, user, department)
	if err != nil {
		return err
	}
	p := &party{kind: group, id: s.partyID(g.ID, groupStyle, g.Name), name: g.Name, hidden: g.Hidden, members: members}
	return s.parties.add(p, p.name, p.id)
}

func (s *Server) addChat(c *Chat) error {
	members, err := s.findParties(c.Members, user)
	switch {
	case err != nil:
		return err
	case c.Direct && len(members) != 1:
		return errors.New("a direct chat needs exactly one member")
	case !c.WithoutApp && !slices.Contains(members, s.app):
		members = append(members, s.app)
	}
	p := &party{kind: chat, id: s.partyID(c.ID, chatStyle, c.Name), name: c.Name, members: members, direct: c.Direct, external: c.External}
	for _, m := range c.Messages {
		if _, err := s.addMessage(p, m, nil); err != nil {
			return err
		}
	}
	return s.parties.add(p, p.name, p.id)
}
