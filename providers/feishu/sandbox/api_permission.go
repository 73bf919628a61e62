package sandbox

import (
	"cmp"
	"slices"
	"strings"
)

// The values of perm_type. A grant on a wiki page is for the pages below it too, or for that page alone.
const (
	container  = "container"
	singlePage = "single_page"
)

// memberKinds says what kind of party each member_type names.
var memberKinds = map[string]partyKind{
	"openid":           user,
	"unionid":          user,
	"userid":           user,
	"email":            user,
	"openchat":         chat,
	"opendepartmentid": department,
	"groupid":          group,
}

// openShared returns the item in the path, if the caller may do so much with it.
func (s *Server) openShared(c *call, need level) (*item, *refusal) {
	claimed := c.query.Get("type")
	refusesType := claimed == string(folder) && s.hasQuirk(NoFolderMembers)
	if claimed == "" || refusesType {
		return nil, errValidation
	}
	it := s.itemOfType(c.path("id"), claimed)
	switch {
	case it == nil:
		return nil, errPermParam
	case it.deleted:
		return nil, errPermDeleted
	case s.access(c.caller, it) < need:
		return nil, c.route.denied
	}
	return it, nil
}

// levelToSeeGrants is the access that it takes to list the collaborators.
func (it *item) levelToSeeGrants() level {
	if it.settings[whoManagesGrants] == onlyManagers {
		return manage
	}
	return view
}

// levelToShare is the access that it takes to add or remove a collaborator.
func (it *item) levelToShare() level { return max(edit, it.levelToSeeGrants()) }

func (g grant) permType() string {
	if g.singlePage {
		return singlePage
	}
	return container
}

// show describes a grant. Its type and name are given only if the fields parameter asks for them.
func (g grant) show(fields []string) object {
	shown := object{"member_type": g.to.memberType(), "member_id": g.to.id, "perm": permNames[g.level], "perm_type": g.permType()}
	all := slices.Contains(fields, "*")
	if all || slices.Contains(fields, "type") {
		shown["type"] = g.to.kind
	}
	if all || slices.Contains(fields, "name") {
		shown["name"] = g.to.name
	}
	return shown
}

func (s *Server) listCollaborators(c *call) (object, *refusal) {
	it, refused := s.openShared(c, view)
	if refused != nil {
		return nil, refused
	}
	if s.access(c.caller, it) < it.levelToSeeGrants() {
		return nil, errPermDenied
	}
	grants := slices.Clone(it.grants)
	if s.hasQuirk(ListsOwner) {
		grants = append(grants, grant{to: it.owner, level: manage})
	}
	if s.hasQuirk(ListsInherited) {
		grants = append(grants, it.inherited()...)
	}
	if it.page != "" {
		wanted := cmp.Or(c.query.Get("perm_type"), container)
		grants = filter(grants, func(g grant) bool { return g.permType() == wanted })
	}
	fields := strings.Split(c.query.Get("fields"), ",")
	return object{"items": mapped(grants, func(g grant) object { return g.show(fields) })}, nil
}

func (s *Server) checkPermission(c *call) (object, *refusal) {
	it, refused := s.openShared(c, noAccess)
	if refused != nil {
		return nil, refused
	}
	var need level
	switch c.query.Get("action") {
	case "view", "comment", "export", "copy", "print":
		need = view
	case "edit":
		need = edit
	case "share":
		need = it.levelToShare()
	case "manage_public":
		need = manage
	default:
		return nil, errValidation
	}
	return object{"auth_result": s.access(c.caller, it) >= need}, nil
}

// collaborator is how a call names somebody, and the access that it gives.
type collaborator struct {
	MemberType string `json:"member_type"`
	ID         string `json:"member_id"`
	// Kind matters only for a wiki space, whose groups all have its id.
	Kind     partyKind `json:"type"`
	Perm     string    `json:"perm"`
	PermType string    `json:"perm_type"`
}

// findCollaborator returns who is named, or nil.
func (s *Server) findCollaborator(it *item, named collaborator) *party {
	if named.MemberType == "wikispaceid" {
		return it.ownSpaceGroup(named.ID, named.Kind)
	}
	return s.partyByID(named.ID, memberKinds[named.MemberType])
}

func (s *Server) addCollaborator(c *call) (object, *refusal) {
	it, refused := s.openShared(c, edit)
	if refused != nil {
		return nil, refused
	}
	var body collaborator
	if c.decode(&body) != nil {
		return nil, errValidation
	}
	g := grant{
		to:         s.findCollaborator(it, body),
		level:      level(slices.Index(permNames, body.Perm)),
		singlePage: it.page != "" && body.PermType == singlePage,
	}
	if refused := s.mayGrant(c, it, g); refused != nil {
		return nil, refused
	}
	c.apply(func() { it.grant(g) })
	body.Kind = g.to.kind
	body.PermType = g.permType()
	return object{"member": body}, nil
}

func (s *Server) mayGrant(c *call, it *item, g grant) *refusal {
	switch {
	case g.to == nil || g.level < view:
		return errPermParam
	case g.to.kind == department && c.caller == s.app: // only a user's token can add a department
		return errPermParam
	case s.access(c.caller, it) < max(it.levelToShare(), g.level):
		return errPermNoShare
	case g.to == it.owner:
		return errPermNotAllowed
	case g.level < it.grantedLevel(g.to): // adding cannot take access away
		return errPermNotAllowed
	}
	return nil
}

func (s *Server) removeCollaborator(c *call) (object, *refusal) {
	it, refused := s.openShared(c, edit)
	if refused != nil {
		return nil, refused
	}
	var named collaborator
	if len(c.body) > 0 && c.decode(&named) != nil {
		return nil, errValidation
	}
	named.MemberType = c.query.Get("member_type")
	named.ID = c.path("member")
	who := s.findCollaborator(it, named)
	switch {
	case who == nil:
		return nil, errPermParam
	case s.access(c.caller, it) < max(it.levelToShare(), it.grantedLevel(who)):
		return nil, errPermNoShare
	case who == it.owner:
		return nil, errPermNotAllowed
	}
	c.apply(func() { it.revoke(who) })
	return object{}, nil
}
