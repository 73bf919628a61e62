package feishu

import (
	"net/http"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

const apiPrefix = "/open-apis/"

// The scopes that reads need. Broader ones do as well.
const (
	scopeDocuments      = "docx:document:readonly"
	scopeMetadata       = "drive:drive.metadata:readonly"
	scopeCollaborators  = "docs:permission.member:retrieve"
	scopeOwnAccess      = "docs:permission.member:auth"
	scopeSettings       = "docs:permission.setting:read"
	scopeFolders        = "drive:drive:readonly"
	scopeWiki           = "wiki:wiki:readonly"
	scopePeople         = "contact:user.id:readonly"
	scopeDirectory      = "contact:contact.base:readonly"
	scopeDepartments    = "contact:user.department:readonly"
	scopeGroups         = "contact:group:readonly"
	scopeChats          = "im:chat:readonly"
	scopeMessages       = "im:message:readonly"
	scopeGroupMessages  = "im:message.group_msg"
	scopeDirectMessages = "im:message.p2p_msg"
	scopeSheets         = "sheets:spreadsheet:readonly"
	scopeBases          = "bitable:app:readonly"
	scopeTasks          = "task:task:read"
	scopeTaskLists      = "task:tasklist:read"
	scopeCalendars      = "calendar:calendar:readonly"
)

// asUser ends the scopes for messages that a user's token needs.
const asUser = ":get_as_user"

// The documented rate limits. Each holds for one endpoint of one app.
var (
	docxRate   = []rest.Quota{{Requests: 5, Period: time.Second}}
	folderRate = []rest.Quota{{Requests: 20, Period: time.Second}}
	baseRate   = []rest.Quota{{Requests: 20, Period: time.Second}}
	valuesRate = []rest.Quota{{Requests: 100, Period: time.Second}}
	taskRate   = []rest.Quota{{Requests: 10, Period: time.Second}}
	slowRate   = []rest.Quota{{Requests: 100, Period: time.Minute}}
	usualRate  = []rest.Quota{{Requests: 50, Period: time.Second}, {Requests: 1000, Period: time.Minute}}
)

// endpoint is one read that may be sent.
type endpoint struct {
	pattern string
	// isPost marks a read that the service takes as a POST.
	isPost bool
	// holds is the JSON path of what a successful answer must have.
	holds string
	scope string
	rate  []rest.Quota
	// appOnly marks an endpoint that takes no user token.
	appOnly bool
}

const (
	tokenPath    = "auth/v3/tenant_access_token/internal"
	documentPath = "docx/v1/documents/*"
)

// endpoints is all that may be sent. The first that matches a request counts.
var endpoints = []endpoint{
	{pattern: tokenPath, isPost: true, holds: "tenant_access_token", rate: usualRate, appOnly: true},
	{pattern: "bot/v3/info", holds: "bot.open_id", rate: usualRate, appOnly: true},
	{pattern: "authen/v1/user_info", holds: "data.open_id", rate: usualRate},
	{pattern: documentPath, holds: "data.document.revision_id", scope: scopeDocuments, rate: docxRate},
	{pattern: "docx/v1/documents/*/blocks", holds: "data", scope: scopeDocuments, rate: docxRate},
	{pattern: "docx/v1/documents/*/blocks/*/children", holds: "data", scope: scopeDocuments, rate: docxRate},
	{pattern: "sheets/v2/spreadsheets/*/values/*", holds: "data.valueRange.values", scope: scopeSheets, rate: usualRate},
	{pattern: "drive/v1/metas/batch_query", isPost: true, holds: "data", scope: scopeMetadata, rate: usualRate},
	{pattern: "drive/v1/files", holds: "data", scope: scopeFolders, rate: folderRate},
	{pattern: "drive/v1/permissions/*/members", holds: "data", scope: scopeCollaborators, rate: usualRate},
	{pattern: "drive/v1/permissions/*/members/auth", holds: "data.auth_result", scope: scopeOwnAccess, rate: slowRate},
	{pattern: "drive/v2/permissions/*/public", holds: "data.permission_public", scope: scopeSettings, rate: usualRate},
	{pattern: "wiki/v2/spaces/get_node", holds: "data.node.obj_token", scope: scopeWiki, rate: slowRate},
	{pattern: "wiki/v2/spaces/*", holds: "data.space", scope: scopeWiki, rate: slowRate},
	{pattern: "wiki/v2/spaces/*/members", holds: "data", scope: scopeWiki, rate: slowRate},
	{pattern: "wiki/v2/spaces/*/nodes", holds: "data", scope: scopeWiki, rate: slowRate},
	{pattern: "contact/v3/users/batch_get_id", isPost: true, holds: "data", scope: scopePeople, rate: usualRate, appOnly: true},
	{pattern: "contact/v3/users/find_by_department", holds: "data", scope: scopeDirectory, rate: usualRate},
	{pattern: "contact/v3/users/*", holds: "data.user", scope: scopeDirectory, rate: usualRate},
	{pattern: "contact/v3/departments/parent", holds: "data", scope: scopeDirectory, rate: usualRate},
	{pattern: "contact/v3/group/*/member/simplelist", holds: "data", scope: scopeGroups, rate: usualRate, appOnly: true},
	{pattern: "im/v1/chats", holds: "data", scope: scopeChats, rate: usualRate},
	{pattern: "im/v1/chats/*", holds: "data", scope: scopeChats, rate: usualRate},
	{pattern: "im/v1/chats/*/members", holds: "data", scope: scopeChats, rate: usualRate},
	{pattern: "im/v1/messages", holds: "data", scope: scopeGroupMessages, rate: usualRate},
	{pattern: "im/v1/messages/*", holds: "data.items.0", scope: scopeGroupMessages, rate: usualRate},
	{pattern: "im/v1/messages/*/read_users", holds: "data", scope: scopeMessages, rate: usualRate, appOnly: true},
	{pattern: "bitable/v1/apps/*", holds: "data.app.is_advanced", scope: scopeBases, rate: baseRate},
	{pattern: "bitable/v1/apps/*/tables", holds: "data", scope: scopeBases, rate: baseRate},
	{pattern: "bitable/v1/apps/*/tables/*/fields", holds: "data", scope: scopeBases, rate: baseRate},
	{pattern: "bitable/v1/apps/*/tables/*/records/search", isPost: true, holds: "data", scope: scopeBases, rate: baseRate},
	{pattern: "bitable/v1/apps/*/tables/*/records/batch_get", isPost: true, holds: "data", scope: scopeBases, rate: baseRate},
	{pattern: "sheets/v3/spreadsheets/*/sheets/query", holds: "data.sheets", scope: scopeSheets, rate: slowRate},
	{pattern: "sheets/v2/spreadsheets/*/values_batch_get", holds: "data.valueRanges.0", scope: scopeSheets, rate: valuesRate},
	{pattern: "task/v2/tasks/*", holds: "data.task.guid", scope: scopeTasks, rate: taskRate},
	{pattern: "task/v2/tasklists/*/tasks", holds: "data", scope: scopeTaskLists, rate: taskRate},
	{pattern: "calendar/v4/calendars/*/events", holds: "data", scope: scopeCalendars, rate: usualRate},
	{pattern: "calendar/v4/calendars/*/events/*", holds: "data.event.event_id", scope: scopeCalendars, rate: usualRate},
	{pattern: "calendar/v4/calendars/*/events/*/attendees", holds: "data", scope: scopeCalendars, rate: usualRate},
	{pattern: "calendar/v4/calendars/*/events/*/attendees/*/chat_members", holds: "data", scope: scopeCalendars, rate: usualRate},
}

func allowedReads() []rest.Endpoint {
	return convert(endpoints, func(e endpoint) rest.Endpoint {
		allowed := rest.Endpoint{Method: http.MethodGet, Pattern: e.pattern, Quotas: e.rate}
		if e.isPost {
			allowed.Method = http.MethodPost
		}
		return allowed
	})
}

// endpointOf returns what else is known of one of the [allowedReads].
func endpointOf(allowed rest.Endpoint) endpoint {
	return endpoints[slices.IndexFunc(endpoints, func(e endpoint) bool { return e.pattern == allowed.Pattern })]
}
