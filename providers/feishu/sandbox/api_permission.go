package sandbox

import (
	"cmp"
	"slices"
	"strings"
)

// typed returns the item that a token names, if it is of the type that the caller says.
func (s *Server) typed(token, as string) *item {
	it := s.items.byID[token]
	if it != nil && it.kind != space && (token == it.page && as == "wiki" || token == it.id && as == string(it.kind)) {
		return it
	}
	return nil
}

// openShared returns the item in the path, if the caller may do so much with it.
func (s *Server) openShared(c *call, need level) (*item, *refusal) {
	as := c.query.Get("type")
	switch it := s.typed(c.path("id"), as); {
	case as == "" || as == string(folder) && s.has(NoFolderMembers):
		return nil, errValidation
	case it == nil:
		return nil, errPermParam
	case it.deleted:
		return nil, errPermDeleted
	case s.access(c.caller, it) < need:
		return nil, c.route.denied
	default:
		return it, nil
	}
}

// sharingLevel is what it takes to see or change the collaborators.
func (it *item) sharingLevel(usual level) level {
	if it.hidesGrants {
		return manage
	}
	return usual
}

func (g grant) permType() string {
	if g.singlePage {
		return "single_page"
	}
	return "container"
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
	if s.access(c.caller, it) < it.sharingLevel(view) {
		return nil, errPermDenied
	}
	grants := slices.Clone(it.grants)
	if s.has(ListsOwner) {
		grants = append(grants, grant{to: it.owner, level: manage})
	}
	if s.has(ListsInherited) {
		grants = append(grants, it.inherited()...)
	}
	if it.page != "" {
		grants = filter(grants, func(g grant) bool { return g.permType() == cmp.Or(c.query.Get("perm_type"), "container") })
	}
	return object{"items": mapped(grants, func(g grant) object { return g.show(strings.Split(c.query.Get("fields"), ",")) })}, nil
}

func (s *Server) checkPermission(c *call) (object, *refusal) {
	it, refused := s.openShared(c, noAccess)
	if refused != nil {
		return nil, refused
	}
	need, ok := map[string]level{
		"view": view, "comment": view, "export": view, "copy": view, "print": view,
		"edit": edit, "share": it.sharingLevel(edit), "manage_public": manage,
	}[c.query.Get("action")]
	if !ok {
		return nil, errValidation
	}
	return object{"auth_result": s.access(c.caller, it) >= need}, nil
}

var memberKinds = map[string]partyKind{
	"openid": user, "unionid": user, "userid": user, "email": user, "openchat": chat, "opendepartmentid": department, "groupid": group,
}

// member returns who a call names as a collaborator of the item, or nil. The kind matters only for a wiki space.
func (s *Server) member(it *item, memberType, id string, kind partyKind) *party {
	if memberType == "wikispaceid" {
		return it.ownSpaceGroup(id, kind)
	}
	return s.partyByID(id, memberKinds[memberType])
}

func (s *Server) addCollaborator(c *call) (object, *refusal) {
	it, refused := s.openShared(c, edit)
	if refused != nil {
		return nil, refused
	}
	var body struct {
		Type     string    `json:"member_type"`
		ID       string    `json:"member_id"`
		Kind     partyKind `json:"type"`
		Perm     string
		PermType string `json:"perm_type"`
	}
	if c.decode(&body) != nil {
		return nil, errValidation
	}
	g := grant{s.member(it, body.Type, body.ID, body.Kind), level(slices.Index(permNames, body.Perm)), it.page != "" && body.PermType == "single_page"}
	switch {
	case g.to == nil || g.level < view || g.to.kind == department && c.caller == s.app:
		return nil, errPermParam
	case s.access(c.caller, it) < max(it.sharingLevel(edit), g.level):
		return nil, errPermNoShare
	case g.to == it.owner || slices.ContainsFunc(it.grants, func(old grant) bool { return old.to == g.to && old.level > g.level }):
		return nil, errPermNotAllowed
	}
	c.apply(func() { it.grant(g) })
	return object{"member": object{"member_type": body.Type, "member_id": body.ID, "perm": body.Perm, "perm_type": g.permType(), "type": g.to.kind}}, nil
}

func (s *Server) publicSettings(c *call) (object, *refusal) {
	it, refused := s.openShared(c, view)
	if refused != nil {
		return nil, refused
	}
	settings := object{
		"link_share_entity": it.linkSharing, "lock_switch": it.locked,
		"share_entity": "anyone", "security_entity": "anyone_can_view", "comment_entity": "anyone_can_view",
	}
	if c.route.name == PublicV1 {
		settings["external_access"], settings["invite_external"] = it.external, it.external
	} else {
		settings["external_access_entity"] = either(it.external, "open", "closed")
		settings["manage_collaborator_entity"] = either(it.hidesGrants, "collaborator_full_access", "collaborator_can_edit")
		settings["copy_entity"] = "anyone_can_view"
	}
	return object{"permission_public": settings}, nil
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
