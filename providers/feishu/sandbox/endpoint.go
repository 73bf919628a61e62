package sandbox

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
	GetBlock          Endpoint = "one_block"
	RawContent        Endpoint = "raw_content"
	CreateDocument    Endpoint = "create"
	Convert           Endpoint = "convert"
	CreateChildren    Endpoint = "create_children"
	CreateDescendants Endpoint = "create_descendants"
	DeleteChildren    Endpoint = "delete_children"
	UpdateBlock       Endpoint = "update_block"
	UpdateBlocks      Endpoint = "update_blocks"
	DrawDiagram       Endpoint = "diagram"
	SheetValues       Endpoint = "sheet_values"

	GetBase    Endpoint = "base"
	ListTables Endpoint = "tables"
	ListFields Endpoint = "fields"
	SearchRows Endpoint = "search_rows"
	GetRows    Endpoint = "get_rows"
	AddRow     Endpoint = "add_row"
	AddRows    Endpoint = "add_rows"
	UpdateRow  Endpoint = "update_row"
	DeleteRow  Endpoint = "delete_row"

	ListCollaborators  Endpoint = "collaborators"
	CheckPermission    Endpoint = "permission"
	AddCollaborator    Endpoint = "share"
	RemoveCollaborator Endpoint = "unshare"
	PublicV1           Endpoint = "public_v1"
	PublicV2           Endpoint = "public_v2"
	SetPublicV1        Endpoint = "set_public_v1"
	SetPublicV2        Endpoint = "set_public_v2"

	Metas        Endpoint = "metas"
	ListFiles    Endpoint = "files"
	DeleteFile   Endpoint = "delete"
	CheckTask    Endpoint = "task"
	UploadMedia  Endpoint = "upload_media"
	StartImport  Endpoint = "import"
	ImportResult Endpoint = "import_result"

	GetNode      Endpoint = "node"
	GetSpace     Endpoint = "space"
	SpaceMembers Endpoint = "space_members"
	SpaceNodes   Endpoint = "space_nodes"
	CreateNode   Endpoint = "create_node"
	RenameNode   Endpoint = "rename_node"

	UserIDs           Endpoint = "user_ids"
	GetUser           Endpoint = "user"
	DepartmentUsers   Endpoint = "department_users"
	DepartmentParents Endpoint = "department_parents"
	GroupMembers      Endpoint = "group_members"

	ListChats     Endpoint = "chats"
	SearchChats   Endpoint = "search_chats"
	GetChat       Endpoint = "chat"
	ChatMembers   Endpoint = "chat_members"
	ListMessages  Endpoint = "messages"
	GetMessage    Endpoint = "message"
	ReadUsers     Endpoint = "read_users"
	SendMessage   Endpoint = "send"
	ReplyMessage  Endpoint = "reply"
	RecallMessage Endpoint = "recall"
	UploadFile    Endpoint = "upload_file"
	UploadImage   Endpoint = "upload_image"
)
