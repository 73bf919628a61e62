package sandbox

func signInRoutes() []route {
	return []route{
		{
			name: TenantToken, pattern: "POST /auth/v3/tenant_access_token/internal", handle: (*Server).tenantToken,
			denied: errWrongSecret,
		},
		{
			name: UserInfo, pattern: "GET /authen/v1/user_info", handle: (*Server).userInfo,
			limits: usualLimits, denied: errUserToken,
		},
		{
			name: BotInfo, pattern: "GET /bot/v3/info", handle: (*Server).botInfo,
			limits: usualLimits, denied: errTenantToken,
		},
	}
}

func contactRoutes() []route {
	return []route{
		{
			name: UserIDs, pattern: "POST /contact/v3/users/batch_get_id", handle: (*Server).userIDs,
			scope: "contact:user.id:readonly", limits: usualLimits, denied: errUserScope,
		},
		{
			name: GetUser, pattern: "GET /contact/v3/users/{id}", handle: (*Server).getUser,
			scope: "contact:contact.base:readonly", limits: usualLimits, denied: errUserScope,
		},
		{
			name: DepartmentUsers, pattern: "GET /contact/v3/users/find_by_department", handle: (*Server).departmentUsers,
			scope: "contact:contact.base:readonly", limits: usualLimits, denied: errDepartmentScope,
		},
		{
			name: DepartmentParents, pattern: "GET /contact/v3/departments/parent", handle: (*Server).departmentParents,
			scope: "contact:contact.base:readonly", denied: errDepartmentScope,
		},
		{
			name: GroupMembers, pattern: "GET /contact/v3/group/{id}/member/simplelist", handle: (*Server).groupMembers,
			scope: "contact:group:readonly", limits: usualLimits, denied: errGroupScope,
		},
	}
}

func chatRoutes() []route {
	return []route{
		{
			name: ListChats, pattern: "GET /im/v1/chats", handle: (*Server).listChats,
			scope: "im:chat:read", limits: usualLimits, denied: errCallerOutside,
		},
		{
			name: SearchChats, pattern: "GET /im/v1/chats/search", handle: (*Server).listChats,
			scope: "im:chat:read", limits: usualLimits, denied: errCallerOutside,
		},
		{
			name: GetChat, pattern: "GET /im/v1/chats/{id}", handle: (*Server).getChat,
			scope: "im:chat:read", limits: usualLimits, denied: errCallerOutside,
		},
		{
			name: ChatMembers, pattern: "GET /im/v1/chats/{id}/members", handle: (*Server).chatMembers,
			scope: "im:chat.members:read", limits: usualLimits, denied: errCallerOutside,
		},
	}
}

func messageRoutes() []route {
	return []route{
		{
			name: ListMessages, pattern: "GET /im/v1/messages", handle: (*Server).listMessages,
			scope: "im:message:readonly", limits: usualLimits, denied: errChatUnreadable,
		},
		{
			name: GetMessage, pattern: "GET /im/v1/messages/{id}", handle: (*Server).getMessage,
			scope: "im:message:readonly", limits: usualLimits, denied: errChatUnreadable,
		},
		{
			name: ReadUsers, pattern: "GET /im/v1/messages/{id}/read_users", handle: (*Server).readUsers,
			scope: "im:message:readonly", limits: usualLimits, denied: errNotOwnMessage,
		},
		{
			name: SendMessage, pattern: "POST /im/v1/messages", handle: (*Server).sendMessage,
			scope: "im:message:send_as_bot", limits: usualLimits, denied: errBotOutside,
		},
		{
			name: ReplyMessage, pattern: "POST /im/v1/messages/{id}/reply", handle: (*Server).replyToMessage,
			scope: "im:message:send_as_bot", limits: usualLimits, denied: errBotOutside,
		},
		{
			name: RecallMessage, pattern: "DELETE /im/v1/messages/{id}", handle: (*Server).recallMessage,
			scope: "im:message:recall", limits: usualLimits, denied: errCannotRecall,
		},
		{
			name: UploadFile, pattern: "POST /im/v1/files", handle: (*Server).uploadFile,
			scope: "im:resource", limits: usualLimits, denied: errUploadDenied,
		},
		{
			name: UploadImage, pattern: "POST /im/v1/images", handle: (*Server).uploadImage,
			scope: "im:resource", limits: usualLimits, denied: errUploadDenied,
		},
	}
}
