package sandbox

import (
	"cmp"
	"slices"
)

const (
	maxLookUps = 50
	// rootDepartment is the id of the whole organisation, which holds those who are in no other department.
	rootDepartment = "0"
)

var (
	departmentUserPaging   = paging{key: "items", size: 10, maxSize: 50}
	departmentParentPaging = paging{key: "items", size: 20, maxSize: 50}
	groupMemberPaging      = paging{key: "memberlist", size: 50, maxSize: 100}
)

// isContact reports whether a person, department or group is within the app's contact scope.
func (s *Server) isContact(p *party) bool { return p != nil && !p.hidden && p != s.app }

func (p *party) profile() object {
	return object{"name": p.name, "email": p.email, "open_id": p.id, "union_id": p.unionID, "user_id": p.userID}
}

// departmentIDs returns the ids of the departments that a user or a department is directly in.
func (p *party) departmentIDs() []string {
	if len(p.departments) == 0 {
		return []string{rootDepartment}
	}
	return mapped(p.departments, func(d *party) string { return d.id })
}

func (s *Server) showUser(c *call, p *party) object {
	shown := p.profile()
	if s.hasScope(c, scopeUserDepartments) {
		shown["department_ids"] = p.departmentIDs()
	}
	return shown
}

// userIDs answers for every address. One that is unknown or outside the contact scope just lacks its user_id.
func (s *Server) userIDs(c *call) (object, *refusal) {
	if c.caller != s.app {
		return nil, errUserToken
	}
	var body struct{ Emails, Mobiles []string }
	if c.decode(&body) != nil || len(body.Emails) > maxLookUps || len(body.Mobiles) > maxLookUps {
		return nil, errValidation
	}
	entries := []object{}
	for _, email := range body.Emails {
		entries = append(entries, s.lookUp(c, "email", email))
	}
	for _, mobile := range body.Mobiles {
		entries = append(entries, s.lookUp(c, "mobile", mobile))
	}
	return object{"user_list": entries}, nil
}

func (s *Server) lookUp(c *call, key, address string) object {
	entry := object{key: address}
	if p := s.partyByID(address, user); s.isContact(p) {
		entry["user_id"] = c.idOf(p)
	}
	return entry
}

func (s *Server) getUser(c *call) (object, *refusal) {
	id := c.path("id")
	p := s.partyByID(id, user)
	if p == nil || c.idOf(p) != id { // the id must be of the form that the call says
		return nil, errUnknownUser
	}
	if !s.isContact(p) {
		return nil, errUserScope
	}
	return object{"user": s.showUser(c, p)}, nil
}

func (s *Server) departmentUsers(c *call) (object, *refusal) {
	id := c.query.Get("department_id")
	if id != rootDepartment && !s.isContact(s.partyByID(id, department)) {
		return nil, errDepartmentScope
	}
	people := filter(s.parties.all, func(p *party) bool {
		return p.kind == user && s.isContact(p) && slices.Contains(p.departmentIDs(), id)
	})
	return page(s, c, departmentUserPaging, people, func(p *party) object { return s.showUser(c, p) })
}

// departmentParents lists the departments above one, nearest first. It silently leaves out those outside the contact scope.
func (s *Server) departmentParents(c *call) (object, *refusal) {
	current := s.partyByID(c.query.Get("department_id"), department)
	if !s.isContact(current) {
		return nil, errDepartmentScope
	}
	var ancestors []*party
	for len(current.departments) > 0 {
		current = current.departments[0]
		ancestors = append(ancestors, current)
	}
	return page(s, c, departmentParentPaging, filter(ancestors, s.isContact), func(d *party) object {
		return object{"name": d.name, "department_id": d.id, "open_department_id": d.id, "parent_department_id": d.departmentIDs()[0]}
	})
}

// groupMembers lists either a group's users or its departments.
func (s *Server) groupMembers(c *call) (object, *refusal) {
	g := s.partyByID(c.path("id"), group)
	if !s.isContact(g) {
		return nil, errGroupScope
	}
	kind := cmp.Or(partyKind(c.query.Get("member_type")), user)
	idType := cmp.Or(c.query.Get("member_id_type"), "open_id")
	members := filter(g.members, func(p *party) bool { return p.kind == kind })
	return page(s, c, groupMemberPaging, members, func(p *party) object {
		return object{"member_id": c.idOf(p), "member_type": p.kind, "member_id_type": idType}
	})
}
