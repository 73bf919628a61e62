package sandbox

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// partyKind is a kind of party, as the permission endpoints spell it. spacegroup.go has three more.
type partyKind string

const (
	user       partyKind = "user"
	chat       partyKind = "chat"
	department partyKind = "department"
	group      partyKind = "group"
)

// party is anybody who can be given access: a user, or a collection of users. The app is a user.
//
// The API treats all of them alike as collaborators, so they are one type. The fields of the other kinds stay empty.
type party struct {
	kind partyKind
	// id is what the API uses unless it is asked for another form. For a user that is the open id.
	id, name string
	// hidden puts it outside the app's contact scope.
	hidden bool
	// members are the users and departments that are directly in a chat, group or department.
	members []*party
	// departments are those that a user or a department is directly in.
	departments []*party

	// A user has these.
	unionID, userID string
	email, token    string

	// A chat has these. Its messages are oldest first.
	direct, external bool
	messages         []*message

	// A group of a wiki space's members has this in place of members.
	space *item
}

// idAs returns the party's id in the form that a user_id_type parameter asks for. Only a user has more than one.
func (p *party) idAs(idType string) string {
	if p.kind != user {
		return p.id
	}
	switch idType {
	case "union_id":
		return p.unionID
	case "user_id":
		return p.userID
	}
	return p.id
}

// memberType is the member_type that goes with the party's id in a list of collaborators.
func (p *party) memberType() string {
	switch p.kind {
	case user:
		return "openid"
	case chat:
		return "openchat"
	case department:
		return "opendepartmentid"
	case group:
		return "groupid"
	}
	return "wikispaceid"
}

// partyByID finds a party as the API does: by an id or an address, never by name. It returns nil if there is none of that kind.
func (s *Server) partyByID(id string, kind partyKind) *party {
	p := s.parties.withID(id)
	if p == nil || p.kind != kind {
		return nil
	}
	return p
}

// findParty finds a party of one of these kinds as a tenant refers to it, so by its name too.
func (s *Server) findParty(ref string, kinds ...partyKind) (*party, error) {
	p, err := s.parties.find(ref)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(kinds, p.kind) {
		return nil, phrase.Errorf("%q is a %s; name a %s here", ref, p.kind, kinds[0])
	}
	return p, nil
}

func (s *Server) findParties(refs []string, kinds ...partyKind) ([]*party, error) {
	var found []*party
	for _, ref := range refs {
		p, err := s.findParty(ref, kinds...)
		if err != nil {
			return nil, err
		}
		found = append(found, p)
	}
	return found, nil
}
