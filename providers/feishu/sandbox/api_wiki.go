package sandbox

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

var (
	nodePaging        = paging{key: "items", size: 50, maxSize: 50}
	spaceMemberPaging = paging{key: "members", size: 50, maxSize: 50}
)

func (s *Server) showNode(it *item) object {
	spaceID := it.root().id
	isChild := func(other *item) bool { return other.parent == it && !other.deleted }
	return object{
		"space_id":          spaceID,
		"node_token":        it.page,
		"parent_node_token": it.parent.page,
		"obj_token":         it.id,
		"obj_type":          it.kind,
		"node_type":         "origin",
		"origin_node_token": it.page,
		"origin_space_id":   spaceID,
		"title":             it.title,
		"owner":             it.owner.id,
		"creator":           it.owner.id,
		"has_child":         slices.ContainsFunc(s.items.all, isChild),
		"obj_create_time":   seconds(it.created),
		"node_create_time":  seconds(it.created),
		"obj_edit_time":     seconds(it.modified),
	}
}

// openWiki returns the space or the wiki page, if it exists and the caller may do so much with it.
func (s *Server) openWiki(c *call, it *item, need level) (*item, *refusal) {
	if it == nil || it.deleted || it.root().kind != space {
		return nil, errWikiNotFound
	}
	if s.access(c.caller, it) < need {
		return nil, errWikiDenied
	}
	return it, nil
}

// spaceInPath returns the space in the path, or nil.
func (s *Server) spaceInPath(c *call) *item {
	it := s.items.byID[c.path("id")]
	if it == nil || it.kind != space {
		return nil
	}
	return it
}

// placeInSpace returns the page of the space in the path that has this token or, for no token, the space. Otherwise it returns nil.
func (s *Server) placeInSpace(c *call, pageToken string) *item {
	wiki := s.spaceInPath(c)
	if pageToken == "" {
		return wiki
	}
	it := s.itemOfType(pageToken, "wiki")
	if it == nil || it.root() != wiki {
		return nil
	}
	return it
}

func (s *Server) getNode(c *call) (object, *refusal) {
	named := s.itemOfType(c.query.Get("token"), cmp.Or(c.query.Get("obj_type"), "wiki"))
	it, refused := s.openWiki(c, named, view)
	if refused != nil {
		return nil, refused
	}
	return object{"node": s.showNode(it)}, nil
}

func (s *Server) getSpace(c *call) (object, *refusal) {
	it, refused := s.openWiki(c, s.spaceInPath(c), view)
	if refused != nil {
		return nil, refused
	}
	visibility := "private"
	if it.settings.linkLevel() >= view {
		visibility = "public"
	}
	return object{"space": object{
		"space_id":     it.id,
		"name":         it.title,
		"space_type":   "team",
		"visibility":   visibility,
		"open_sharing": it.settings[externalAccess],
	}}, nil
}

func (s *Server) spaceMembers(c *call) (object, *refusal) {
	it, refused := s.openWiki(c, s.spaceInPath(c), view)
	if refused != nil {
		return nil, refused
	}
	return page(s, c, spaceMemberPaging, it.grants, func(g grant) object {
		role := "member"
		if g.level == manage {
			role = "admin"
		}
		return object{"member_type": g.to.memberType(), "member_id": g.to.id, "type": g.to.kind, "member_role": role}
	})
}

func (s *Server) spaceNodes(c *call) (object, *refusal) {
	parent, refused := s.openWiki(c, s.placeInSpace(c, c.query.Get("parent_node_token")), view)
	if refused != nil {
		return nil, refused
	}
	visible := filter(s.childrenOf(parent, nil), func(it *item) bool { return s.access(c.caller, it) >= view })
	return page(s, c, nodePaging, visible, s.showNode)
}

// createNode makes an empty wiki page. The sandbox has no shortcuts, and no pages that hold anything but a document.
func (s *Server) createNode(c *call) (object, *refusal) {
	var body struct {
		ObjectType string `json:"obj_type"`
		NodeType   string `json:"node_type"`
		Parent     string `json:"parent_node_token"`
		Title      string
	}
	if c.decode(&body) != nil || body.ObjectType != string(docx) || body.NodeType != "origin" {
		return nil, errWikiParam
	}
	parent, refused := s.openWiki(c, s.placeInSpace(c, body.Parent), edit)
	if refused != nil {
		return nil, refused
	}
	return object{"node": s.showNode(s.create(c, parent, body.Title, nil))}, nil
}

func (s *Server) renameNode(c *call) (object, *refusal) {
	var body struct{ Title string }
	if c.decode(&body) != nil || body.Title == "" {
		return nil, errWikiParam
	}
	it, refused := s.openWiki(c, s.placeInSpace(c, c.path("node")), edit)
	if refused != nil {
		return nil, refused
	}
	c.apply(func() { s.revise(it, c.caller, blocks.NewPage(it.id, body.Title, it.latest().Children)) })
	return object{}, nil
}
