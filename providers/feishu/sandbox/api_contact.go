package sandbox

import "cmp"

const (
	maxLookUps     = 50
	rootDepartment = "0"
)

// contact returns a person, department or group that is within the app's contact scope.
func (s *Server) contact(id string, kind partyKind) *party {
	if p := s.partyByID(id, kind); p != nil && !p.hidden && p != s.app {
		return p
	}
	return nil
}

func (p *party) profile() object {
	return object{"name": p.name, "email": p.email, "open_id": p.id, "union_id": p.idAs("union_id"), "user_id": p.idAs("user_id")}
}

func (s *Server) showUser(c *call, p *party) object {
	shown := p.profile()
	if s.holds(c, scopeUserDepartments) {
		shown["department_ids"] = mapped(p.departments, c.idOf)
		if len(p.departments) == 0 {
			shown["department_ids"] = []string{rootDepartment}
		}
	}
	return shown
}

func (s *Server) userIDs(c *call) (object, *refusal) {
	var body struct{ Emails, Mobiles []string }
	switch {
	case c.caller != s.app:
		return nil, errUserToken
	case c.decode(&body) != nil || max(len(body.Emails), len(body.Mobiles)) > maxLookUps:
		return nil, errValidation
	}
	lookUp := func(key string) func(string) object {
		return func(address string) object {
			entry := object{key: address}
			if p := s.contact(address, user); p != nil {
				entry["user_id"] = c.idOf(p)
			}
			return entry
		}
	}
	return object{"user_list": append(mapped(body.Emails, lookUp("email")), mapped(body.Mobiles, lookUp("mobile"))...)}, nil
}

func (s *Server) getUser(c *call) (object, *refusal) {
	switch p := s.partyByID(c.path("id"), user); {
	case p == nil || c.idOf(p) != c.path("id"):
		return nil, errUnknownUser
	case p.hidden || p == s.app:
		return nil, errUserScope
	default:
		return object{"user": s.showUser(c, p)}, nil
	}
}

func (s *Server) departmentUsers(c *call) (object, *refusal) {
	var people []*party
	if id := c.query.Get("department_id"); id == rootDepartment {
		people = filter(s.parties.all, func(p *party) bool { return len(p.departments) == 0 })
	} else if d := s.contact(id, department); d != nil {
		people = d.members
	} else {
		return nil, errDepartmentScope
	}
	people = filter(people, func(p *party) bool { return s.contact(p.id, user) != nil })
	return page(s, c, paging{key: "items", size: 10, maxSize: 50}, people, func(p *party) object { return s.showUser(c, p) })
}

func (s *Server) departmentParents(c *call) (object, *refusal) {
	d := s.contact(c.query.Get("department_id"), department)
	if d == nil {
		return nil, errDepartmentScope
	}
	var ancestors []*party
	for len(d.departments) > 0 {
		if d = d.departments[0]; !d.hidden {
			ancestors = append(ancestors, d)
		}
	}
	return page(s, c, paging{key: "items", size: 20, maxSize: 50}, ancestors, func(d *party) object {
		parent := rootDepartment
		if len(d.departments) > 0 {
			parent = d.departments[0].id
		}
		return object{"name": d.name, "department_id": d.id, "open_department_id": d.id, "parent_department_id": parent}
	})
}

func (s *Server) groupMembers(c *call) (object, *refusal) {
	g := s.contact(c.path("id"), group)
	if g == nil {
		return nil, errGroupScope
	}
	kind := cmp.Or(partyKind(c.query.Get("member_type")), user)
	members := filter(g.members, func(p *party) bool { return p.kind == kind })
	return page(s, c, paging{key: "memberlist", size: 50, maxSize: 100}, members, func(p *party) object {
		return object{"member_id": c.idOf(p), "member_type": p.kind, "member_id_type": cmp.Or(c.query.Get("member_id_type"), "open_id")}
	})
}
