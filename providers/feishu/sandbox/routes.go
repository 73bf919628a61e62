package sandbox

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// route is one endpoint, with what Feishu's documentation says of it.
type route struct {
	name Endpoint
	// pattern is the method and the path under /open-apis, as [net/http.ServeMux] reads them.
	pattern string
	// handle carries a call out, once the caller is known to have the scope and to be within the limits.
	// It runs with the server locked, and returns either the answer's data or a refusal.
	handle func(*Server, *call) (object, *refusal)
	// scope is the one scope that the app needs. Feishu accepts any of several.
	scope string
	// limits are empty where Feishu publishes none.
	limits []limit
	// denied is how the endpoint refuses a caller without access.
	denied *refusal
}

// routes returns every endpoint that the sandbox serves.
var routes = sync.OnceValue(func() []route {
	return slices.Concat(
		signInRoutes(), documentRoutes(), driveRoutes(), permissionRoutes(),
		wikiRoutes(), contactRoutes(), chatRoutes(), messageRoutes(), baseRoutes(),
	)
})

// Scopes that a route needs for only some of its answers.
const (
	scopeGroupMessages        = "im:message.group_msg"
	scopeGroupMessagesAsUser  = "im:message.group_msg:get_as_user"
	scopeDirectMessagesAsUser = "im:message.p2p_msg:get_as_user"
	scopeUserDepartments      = "contact:user.department:readonly"
)

// scopes lists every scope that some answer needs.
func scopes() []string {
	all := []string{scopeGroupMessages, scopeGroupMessagesAsUser, scopeDirectMessagesAsUser, scopeUserDepartments}
	for _, route := range routes() {
		if route.scope != "" {
			all = append(all, route.scope)
		}
	}
	return all
}

// The two sets of limits that most endpoints have.
var (
	usualLimits = []limit{{requests: 50, per: time.Second}, {requests: 1000, per: time.Minute}}
	slowLimits  = []limit{{requests: 100, per: time.Minute}}
)

func perSecond(requests int) []limit { return []limit{{requests: requests, per: time.Second}} }

// throttled is how the endpoint refuses a caller who is past its limits.
func (r route) throttled() *refusal {
	if strings.Contains(r.pattern, " /docx/") {
		return errDocThrottled
	}
	return errThrottled
}

// flat reports whether the answer stands beside code and msg, not under data.
func (r route) flat() bool { return r.name == TenantToken || r.name == BotInfo }
