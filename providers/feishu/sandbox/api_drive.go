package sandbox

import (
	"cmp"
	"slices"
)

const (
	maxMetas = 200

	codeMetaDenied  = 970003
	codeMetaMissing = 970005
)

func (s *Server) metas(c *call) (object, *refusal) {
	type request struct {
		Token string `json:"doc_token"`
		Type  string `json:"doc_type"`
	}
	var body struct {
		Requests []request `json:"request_docs"`
		WithURL  bool      `json:"with_url"`
	}
	if c.decode(&body) != nil || len(body.Requests) == 0 || len(body.Requests) > maxMetas {
		return nil, errValidation
	}
	metas, failed := []object{}, []object{}
	for _, asked := range slices.Backward(body.Requests) { // the real order is not the request's either
		switch it := s.typed(asked.Token, asked.Type); {
		case it == nil || it.deleted:
			failed = append(failed, object{"token": asked.Token, "code": codeMetaMissing})
		case s.access(c.caller, it) < view:
			failed = append(failed, object{"token": asked.Token, "code": codeMetaDenied})
		default:
			metas = append(metas, object{
				"doc_token": it.id, "doc_type": it.kind, "title": it.title, "owner_id": c.idOf(it.owner),
				"create_time": seconds(it.created), "latest_modify_time": seconds(it.modified), "latest_modify_user": c.idOf(it.editor),
				"url": urlIf(body.WithURL, it), "request_doc_info": asked,
			})
		}
	}
	if len(failed) == 0 {
		return object{"metas": metas}, nil
	}
	return object{"metas": metas, "failed_list": failed}, nil
}

func urlIf(wanted bool, it *item) string {
	if wanted {
		return it.url()
	}
	return ""
}

func (s *Server) listFiles(c *call) (object, *refusal) {
	token := c.query.Get("folder_token")
	parent := s.typed(token, string(folder))
	switch {
	case token == "":
	case parent == nil:
		return nil, errFolderNotFound
	case parent.deleted:
		return nil, errFolderDeleted
	case s.access(c.caller, parent) < view:
		return nil, errFolderDenied
	}
	files := s.within(parent, c.caller)
	slices.SortStableFunc(files, func(a, b *item) int {
		if c.query.Get("order_by") == "CreatedTime" {
			return b.created.Compare(a.created)
		}
		return b.modified.Compare(a.modified)
	})
	if c.query.Get("direction") == "ASC" {
		slices.Reverse(files)
	}
	show := func(it *item) object {
		return object{
			"token": it.id, "name": it.title, "type": it.kind, "url": it.url(), "owner_id": c.idOf(it.owner),
			"parent_token": cmp.Or(token, Token("root of "+c.caller.id)),
			"created_time": seconds(it.created), "modified_time": seconds(it.modified),
		}
	}
	if parent == nil {
		return object{"files": mapped(files, show), "has_more": false}, nil
	}
	return page(s, c, paging{key: "files", size: 100, maxSize: 200, tokenKey: "next_page_token"}, files, show)
}

func (s *Server) deleteFile(c *call) (object, *refusal) {
	as := c.query.Get("type")
	if as == "" {
		return nil, errDriveParam
	}
	it := s.typed(c.path("id"), as)
	switch {
	case it == nil:
		return nil, errFolderNotFound
	case it.deleted:
		return nil, errFolderDeleted
	case !s.mayDelete(c.caller, it):
		return nil, errFolderDenied
	}
	c.apply(func() { s.delete(it) })
	if it.kind != folder {
		return object{}, nil
	}
	task := s.ids.next(numberStyle)
	s.tasks[task] = true
	return object{"task_id": task}, nil
}

// mayDelete reports whether who owns the item and can edit its folder, or else can manage that folder.
func (s *Server) mayDelete(who *party, it *item) bool {
	switch {
	case it.page != "": // a wiki page is in no folder
		return false
	case it.parent == nil:
		return who == it.owner
	case who == it.owner:
		return s.access(who, it.parent) >= edit
	}
	return s.access(who, it.parent) == manage
}

// checkTask reports on the deletion of a folder, which in the sandbox takes no time.
func (s *Server) checkTask(c *call) (object, *refusal) {
	if !s.tasks[c.query.Get("task_id")] {
		return nil, errDriveParam
	}
	return object{"status": "success"}, nil
}
