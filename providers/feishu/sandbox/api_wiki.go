package sandbox

import (
	"cmp"
	"slices"
)

func (s *Server) showNode(it *item) object {
	wiki := it.root().id
	return object{
		"space_id": wiki, "node_token": it.page, "parent_node_token": it.parent.page, "obj_token": it.id, "obj_type": it.kind,
		"node_type": "origin", "origin_node_token": it.page, "origin_space_id": wiki,
		"title": it.title, "owner": it.owner.id, "creator": it.owner.id,
		"has_child":       slices.ContainsFunc(s.items.all, func(child *item) bool { return child.parent == it && !child.deleted }),
		"obj_create_time": seconds(it.created), "node_create_time": seconds(it.created), "obj_edit_time": seconds(it.modified),
	}
}

func (s *Server) openNode(c *call, token, as string) (*item, *refusal) {
	switch it := s.typed(token, as); {
	case it == nil || it.page == "" || it.deleted:
		return nil, errWikiNotFound
	case s.access(c.caller, it) < view:
		return nil, errWikiDenied
	default:
		return it, nil
	}
}

func (s *Server) getNode(c *call) (object, *refusal) {
	it, refused := s.openNode(c, c.query.Get("token"), cmp.Or(c.query.Get("obj_type"), "wiki"))
	if refused != nil {
		return nil, refused
	}
	return object{"node": s.showNode(it)}, nil
}

func (s *Server) openSpace(c *call) (*item, *refusal) {
	switch it := s.items.byID[c.path("id")]; {
	case it == nil || it.kind != space || it.deleted:
		return nil, errWikiNotFound
	case s.access(c.caller, it) < view:
		return nil, errWikiDenied
	default:
		return it, nil
	}
}

func (s *Server) getSpace(c *call) (object, *refusal) {
	it, refused := s.openSpace(c)
	if refused != nil {
		return nil, refused
	}
	return object{"space": object{
		"space_id": it.id, "name": it.title, "space_type": "team",
		"visibility": either(it.linkLevel() >= view, "public", "private"), "open_sharing": either(it.external, "open", "closed"),
	}}, nil
}

func (s *Server) spaceMembers(c *call) (object, *refusal) {
	it, refused := s.openSpace(c)
	if refused != nil {
		return nil, refused
	}
	return page(s, c, paging{key: "members", size: 50, maxSize: 50}, it.grants, func(g grant) object {
		return object{"member_type": g.to.memberType(), "member_id": g.to.id, "type": g.to.kind, "member_role": either(g.level == manage, "admin", "member")}
	})
}

func (s *Server) spaceNodes(c *call) (object, *refusal) {
	parent, refused := s.openSpace(c)
	if token := c.query.Get("parent_node_token"); token != "" && refused != errWikiNotFound {
		parent, refused = s.openNode(c, token, "wiki")
	}
	if refused != nil {
		return nil, refused
	}
	visible := filter(s.within(parent, nil), func(it *item) bool { return s.access(c.caller, it) >= view })
	return page(s, c, paging{key: "items", size: 50, maxSize: 50}, visible, s.showNode)
}
