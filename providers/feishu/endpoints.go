package feishu

import (
	"net/http"
	"path"
	"time"
)

const apiPrefix = "/open-apis/"

// The scopes that reads need. Broader ones do as well.
const (
	ScopeDocuments     = "docx:document:readonly"
	ScopeMetadata      = "drive:drive.metadata:readonly"
	ScopeCollaborators = "docs:permission.member:retrieve"
	ScopeOwnAccess     = "docs:permission.member:auth"
	ScopeSettings      = "docs:permission.setting:read"
	ScopeFolders       = "drive:drive:readonly"
	ScopeWiki          = "wiki:wiki:readonly"
	ScopePeople        = "contact:user.id:readonly"
	ScopeDirectory     = "contact:contact.base:readonly"
	ScopeDepartments   = "contact:user.department:readonly"
	ScopeGroups        = "contact:group:readonly"
	ScopeChats         = "im:chat:readonly"
	ScopeMessages      = "im:message:readonly"
	ScopeGroupMessages = "im:message.group_msg"
	ScopeSheets        = "sheets:spreadsheet:readonly"
)

// quota is so many requests in any period of that length.
type quota struct {
	requests int
	period   time.Duration
}

var (
	docxRate   = []quota{{5, time.Second}}
	folderRate = []quota{{20, time.Second}}
	slowRate   = []quota{{100, time.Minute}}
	usualRate  = []quota{{50, time.Second}, {1000, time.Minute}}
)

// endpoint is one read that may be sent.
type endpoint struct {
	method, pattern string
	// holds is the JSON path of what a successful answer must have.
	holds string
	scope string
	rate  []quota
	// appOnly marks an endpoint that takes no user token.
	appOnly bool
}

const (
	tokenPath    = "auth/v3/tenant_access_token/internal"
	documentPath = "docx/v1/documents/*"
)

// endpoints is all that the transport lets through. Some reads are POSTs, so
// the guard goes by path; the first match counts.
var endpoints = []endpoint{
	{http.MethodPost, tokenPath, "tenant_access_token", "", usualRate, true},
	{http.MethodGet, "bot/v3/info", "bot.open_id", "", usualRate, true},
	{http.MethodGet, "authen/v1/user_info", "data.open_id", "", usualRate, false},
	{http.MethodGet, documentPath, "data.document.revision_id", ScopeDocuments, docxRate, false},
	{http.MethodGet, "docx/v1/documents/*/blocks", "data", ScopeDocuments, docxRate, false},
	{http.MethodGet, "docx/v1/documents/*/blocks/*/children", "data", ScopeDocuments, docxRate, false},
	{http.MethodGet, "sheets/v2/spreadsheets/*/values/*", "data.valueRange.values", ScopeSheets, usualRate, false},
	{http.MethodPost, "drive/v1/metas/batch_query", "data", ScopeMetadata, usualRate, false},
	{http.MethodGet, "drive/v1/files", "data", ScopeFolders, folderRate, false},
	{http.MethodGet, "drive/v1/permissions/*/members", "data", ScopeCollaborators, usualRate, false},
	{http.MethodGet, "drive/v1/permissions/*/members/auth", "data.auth_result", ScopeOwnAccess, slowRate, false},
	{http.MethodGet, "drive/v2/permissions/*/public", "data.permission_public", ScopeSettings, usualRate, false},
	{http.MethodGet, "wiki/v2/spaces/get_node", "data.node.obj_token", ScopeWiki, slowRate, false},
	{http.MethodGet, "wiki/v2/spaces/*", "data.space", ScopeWiki, slowRate, false},
	{http.MethodGet, "wiki/v2/spaces/*/members", "data", ScopeWiki, slowRate, false},
	{http.MethodGet, "wiki/v2/spaces/*/nodes", "data", ScopeWiki, slowRate, false},
	{http.MethodPost, "contact/v3/users/batch_get_id", "data", ScopePeople, usualRate, true},
	{http.MethodGet, "contact/v3/users/find_by_department", "data", ScopeDirectory, usualRate, false},
	{http.MethodGet, "contact/v3/users/*", "data.user", ScopeDirectory, usualRate, false},
	{http.MethodGet, "contact/v3/departments/parent", "data", ScopeDirectory, usualRate, false},
	{http.MethodGet, "contact/v3/group/*/member/simplelist", "data", ScopeGroups, usualRate, true},
	{http.MethodGet, "im/v1/chats", "data", ScopeChats, usualRate, false},
	{http.MethodGet, "im/v1/chats/*", "data", ScopeChats, usualRate, false},
	{http.MethodGet, "im/v1/chats/*/members", "data", ScopeChats, usualRate, false},
	{http.MethodGet, "im/v1/messages", "data", ScopeGroupMessages, usualRate, false},
	{http.MethodGet, "im/v1/messages/*", "data.items.0", ScopeMessages, usualRate, false},
	{http.MethodGet, "im/v1/messages/*/read_users", "data", ScopeMessages, usualRate, true},
}

// findEndpoint returns the index of the endpoint that a request is for, or -1.
func findEndpoint(method, requestPath string) int {
	for i, e := range endpoints {
		if matches, _ := path.Match(e.pattern, requestPath); matches && e.method == method && path.Clean(requestPath) == requestPath {
			return i
		}
	}
	return -1
}
