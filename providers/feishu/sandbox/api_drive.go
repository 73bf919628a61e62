package sandbox

import (
	"slices"
)

const (
	maxMetas = 200

	// The codes in the failed_list of an answer that succeeds.
	codeMetaDenied  = 970003
	codeMetaMissing = 970005
)

var filePaging = paging{key: "files", size: 100, maxSize: 200, tokenKey: "next_page_token"}

type metaRequest struct {
	Token string `json:"doc_token"`
	Type  string `json:"doc_type"`
}

func (s *Server) metas(c *call) (object, *refusal) {
	var body struct {
		Requests []metaRequest `json:"request_docs"`
		WithURL  bool          `json:"with_url"`
	}
	if c.decode(&body) != nil || len(body.Requests) == 0 || len(body.Requests) > maxMetas {
		return nil, errValidation
	}
	metas := []object{}
	var failed []object
	for _, asked := range slices.Backward(body.Requests) { // a client must not count on the order
		it := s.itemOfType(asked.Token, asked.Type)
		switch {
		case it == nil || it.deleted:
			failed = append(failed, object{"token": asked.Token, "code": codeMetaMissing})
		case s.access(c.caller, it) < view:
			failed = append(failed, object{"token": asked.Token, "code": codeMetaDenied})
		default:
			metas = append(metas, showMeta(c, it, asked, body.WithURL))
		}
	}
	answer := object{"metas": metas}
	if len(failed) > 0 {
		answer["failed_list"] = failed
	}
	return answer, nil
}

func showMeta(c *call, it *item, asked metaRequest, withURL bool) object {
	shown := object{
		"doc_token":          it.id,
		"doc_type":           it.kind,
		"title":              it.title,
		"owner_id":           c.idOf(it.owner),
		"create_time":        seconds(it.created),
		"latest_modify_time": seconds(it.modified),
		"latest_modify_user": c.idOf(it.editor),
		"url":                "",
		"request_doc_info":   asked,
	}
	if withURL {
		shown["url"] = it.url()
	}
	return shown
}

// listFiles lists a folder or, with no token, the top of the caller's own drive. That has no pages.
func (s *Server) listFiles(c *call) (object, *refusal) {
	show := func(it *item) object { return showFile(c, it) }
	token := c.query.Get("folder_token")
	if token == "" {
		files := sortFiles(c, s.childrenOf(nil, c.caller))
		return object{"files": mapped(files, show), "has_more": false}, nil
	}
	parent := s.itemOfType(token, string(folder))
	switch {
	case parent == nil:
		return nil, errFolderNotFound
	case parent.deleted:
		return nil, errFolderDeleted
	case s.access(c.caller, parent) < view:
		return nil, errFolderDenied
	}
	return page(s, c, filePaging, sortFiles(c, s.childrenOf(parent, nil)), show)
}

// sortFiles puts the last edited first, unless the call asks for another order.
func sortFiles(c *call, files []*item) []*item {
	newestFirst := func(a, b *item) int { return b.modified.Compare(a.modified) }
	if c.query.Get("order_by") == "CreatedTime" {
		newestFirst = func(a, b *item) int { return b.created.Compare(a.created) }
	}
	slices.SortStableFunc(files, newestFirst)
	if c.query.Get("direction") == "ASC" {
		slices.Reverse(files)
	}
	return files
}

func showFile(c *call, it *item) object {
	parent := Token("root of " + it.owner.id)
	if it.parent != nil {
		parent = it.parent.id
	}
	return object{
		"token":         it.id,
		"name":          it.title,
		"type":          it.kind,
		"url":           it.url(),
		"owner_id":      c.idOf(it.owner),
		"parent_token":  parent,
		"created_time":  seconds(it.created),
		"modified_time": seconds(it.modified),
	}
}

func (s *Server) deleteFile(c *call) (object, *refusal) {
	claimed := c.query.Get("type")
	if claimed == "" {
		return nil, errDriveParam
	}
	it := s.itemOfType(c.path("id"), claimed)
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
