package sandbox

import (
	"strings"
	"sync"
	"time"
)

// Endpoint names a route, for faults and request counts.
type Endpoint string

// The endpoints.
const (
	AnyEndpoint Endpoint = ""

	TenantToken Endpoint = "token"
	UserInfo    Endpoint = "user_info"
	BotInfo     Endpoint = "bot_info"

	GetDocument       Endpoint = "document"
	ListBlocks        Endpoint = "blocks"
	ListChildren      Endpoint = "children"
	CreateDocument    Endpoint = "create"
	Convert           Endpoint = "convert"
	CreateChildren    Endpoint = "create_children"
	CreateDescendants Endpoint = "create_descendants"
	DeleteChildren    Endpoint = "delete_children"
	SheetValues       Endpoint = "sheet_values"

	ListCollaborators Endpoint = "collaborators"
	CheckPermission   Endpoint = "permission"
	AddCollaborator   Endpoint = "share"
	PublicV1          Endpoint = "public_v1"
	PublicV2          Endpoint = "public_v2"
	Metas             Endpoint = "metas"
	ListFiles         Endpoint = "files"

	GetNode      Endpoint = "node"
	GetSpace     Endpoint = "space"
	SpaceMembers Endpoint = "space_members"
	SpaceNodes   Endpoint = "space_nodes"

	UserIDs           Endpoint = "user_ids"
	GetUser           Endpoint = "user"
	DepartmentUsers   Endpoint = "department_users"
	DepartmentParents Endpoint = "department_parents"
	GroupMembers      Endpoint = "group_members"

	ListChats    Endpoint = "chats"
	SearchChats  Endpoint = "search_chats"
	GetChat      Endpoint = "chat"
	ChatMembers  Endpoint = "chat_members"
	ListMessages Endpoint = "messages"
	GetMessage   Endpoint = "message"
	ReadUsers    Endpoint = "read_users"
	SendMessage  Endpoint = "send"
)

// Scopes that a route needs for only some of its answers.
const (
	scopeGroupMessages   = "im:message.group_msg"
	scopeUserDepartments = "contact:user.department:readonly"
)

type route struct {
	name    Endpoint
	pattern string
	scope   string
	limits  []limit
	// denied is how the endpoint refuses a caller without access.
	denied *refusal
	handle func(*Server, *call) (object, *refusal)
}

func (r route) throttled() *refusal {
	if strings.Contains(r.pattern, " /docx/") {
		return errDocThrottled
	}
	return errThrottled
}

// flat reports whether the answer stands beside code and msg, not under data.
func (r route) flat() bool { return r.name == TenantToken || r.name == BotInfo }

var routes = sync.OnceValue(func() []route {
	perSecond := func(n int) []limit { return []limit{{n, time.Second}} }
	usual, slow := []limit{{50, time.Second}, {1000, time.Minute}}, []limit{{100, time.Minute}}
	const block, permissions = "/docx/v1/documents/{id}/blocks/{block}", "/drive/v1/permissions/{id}"

	return []route{
		{TenantToken, "POST /auth/v3/tenant_access_token/internal", "", nil, errWrongSecret, (*Server).tenantToken},
		{UserInfo, "GET /authen/v1/user_info", "", usual, errUserToken, (*Server).userInfo},
		{BotInfo, "GET /bot/v3/info", "", usual, errTenantToken, (*Server).botInfo},

		{GetDocument, "GET /docx/v1/documents/{id}", "docx:document:readonly", perSecond(5), errDocDenied, (*Server).getDocument},
		{ListBlocks, "GET /docx/v1/documents/{id}/blocks", "docx:document:readonly", perSecond(5), errDocDenied, (*Server).listBlocks},
		{ListChildren, "GET " + block + "/children", "docx:document:readonly", perSecond(5), errDocDenied, (*Server).listChildren},
		{CreateDocument, "POST /docx/v1/documents", "docx:document", perSecond(3), errDocFolder, (*Server).createDocument},
		{Convert, "POST /docx/v1/documents/blocks/convert", "docx:document.block:convert", nil, errDocDenied, (*Server).convert},
		{CreateChildren, "POST " + block + "/children", "docx:document", perSecond(3), errDocDenied, (*Server).createChildren},
		{CreateDescendants, "POST " + block + "/descendant", "docx:document", perSecond(3), errDocDenied, (*Server).createDescendants},
		{DeleteChildren, "DELETE " + block + "/children/batch_delete", "docx:document", perSecond(3), errDocDenied, (*Server).deleteChildren},
		{SheetValues, "GET /sheets/v2/spreadsheets/{id}/values/{range}", "sheets:spreadsheet:readonly", perSecond(100), errSheetDenied, (*Server).sheetValues},

		{ListCollaborators, "GET " + permissions + "/members", "docs:permission.member:retrieve", usual, errPermDenied, (*Server).listCollaborators},
		{CheckPermission, "GET " + permissions + "/members/auth", "docs:permission.member:auth", slow, errPermDenied, (*Server).checkPermission},
		{AddCollaborator, "POST " + permissions + "/members", "docs:permission.member:create", slow, errPermNoShare, (*Server).addCollaborator},
		{PublicV1, "GET " + permissions + "/public", "docs:permission.setting:read", usual, errPermDenied, (*Server).publicSettings},
		{PublicV2, "GET /drive/v2/permissions/{id}/public", "docs:permission.setting:read", usual, errPermDenied, (*Server).publicSettings},
		{Metas, "POST /drive/v1/metas/batch_query", "drive:drive.metadata:readonly", usual, errFolderDenied, (*Server).metas},
		{ListFiles, "GET /drive/v1/files", "space:document:retrieve", perSecond(20), errFolderDenied, (*Server).listFiles},

		{GetNode, "GET /wiki/v2/spaces/get_node", "wiki:node:read", slow, errWikiDenied, (*Server).getNode},
		{GetSpace, "GET /wiki/v2/spaces/{id}", "wiki:space:read", slow, errWikiDenied, (*Server).getSpace},
		{SpaceMembers, "GET /wiki/v2/spaces/{id}/members", "wiki:member:retrieve", slow, errWikiDenied, (*Server).spaceMembers},
		{SpaceNodes, "GET /wiki/v2/spaces/{id}/nodes", "wiki:node:retrieve", slow, errWikiDenied, (*Server).spaceNodes},

		{UserIDs, "POST /contact/v3/users/batch_get_id", "contact:user.id:readonly", usual, errUserScope, (*Server).userIDs},
		{GetUser, "GET /contact/v3/users/{id}", "contact:contact.base:readonly", usual, errUserScope, (*Server).getUser},
		{DepartmentUsers, "GET /contact/v3/users/find_by_department", "contact:contact.base:readonly", usual, errDepartmentScope, (*Server).departmentUsers},
		{DepartmentParents, "GET /contact/v3/departments/parent", "contact:contact.base:readonly", nil, errDepartmentScope, (*Server).departmentParents},
		{GroupMembers, "GET /contact/v3/group/{id}/member/simplelist", "contact:group:readonly", usual, errGroupScope, (*Server).groupMembers},

		{ListChats, "GET /im/v1/chats", "im:chat:read", usual, errCallerOutside, (*Server).listChats},
		{SearchChats, "GET /im/v1/chats/search", "im:chat:read", usual, errCallerOutside, (*Server).listChats},
		{GetChat, "GET /im/v1/chats/{id}", "im:chat:read", usual, errCallerOutside, (*Server).getChat},
		{ChatMembers, "GET /im/v1/chats/{id}/members", "im:chat.members:read", usual, errCallerOutside, (*Server).chatMembers},
		{ListMessages, "GET /im/v1/messages", "im:message:readonly", usual, errChatUnreadable, (*Server).listMessages},
		{GetMessage, "GET /im/v1/messages/{id}", "im:message:readonly", usual, errChatUnreadable, (*Server).getMessage},
		{ReadUsers, "GET /im/v1/messages/{id}/read_users", "im:message:readonly", usual, errNotOwnMessage, (*Server).readUsers},
		{SendMessage, "POST /im/v1/messages", "im:message:send_as_bot", usual, errBotOutside, (*Server).sendMessage},
	}
})
