package sandbox

import "fmt"

// refusal is an error as the API reports it. The status and the code are Feishu's. The wording need not be.
type refusal struct {
	status, code int
	msg          string
	// scope is the one that is missing, if that is the cause.
	scope string
	// limit and waitSeconds describe the rate limit that was hit, if that is the cause.
	limit, waitSeconds int
}

func refuse(status, code int, msg string) *refusal {
	return &refusal{status: status, code: code, msg: msg}
}

// refuseInBase refuses as a base mostly does, with HTTP 200.
func refuseInBase(code int, msg string) *refusal { return refuse(200, code, msg) }

const codeNoField = 1254045

var (
	errWrongSecret = refuse(200, 10014, "app secret invalid")
	errTokenParam  = refuse(400, 10003, "invalid param")
	errNoToken     = refuse(400, 99991661, "missing access token")
	errTenantToken = refuse(400, 99991663, "invalid tenant access token")
	errUserToken   = refuse(400, 99991668, "invalid user access token")
	errValidation  = refuse(400, 99992402, "field validation failed")
	errUnknownUser = refuse(400, 99992351, "no such user")

	errDocParam       = refuse(400, 1770001, "invalid param")
	errDocNotFound    = refuse(404, 1770002, "not found")
	errDocDeleted     = refuse(400, 1770003, "resource deleted")
	errDocTooDeep     = refuse(400, 1770005, "too deep")
	errDocColumns     = refuse(400, 1770010, "too many table columns")
	errDocCells       = refuse(400, 1770011, "too many table cells")
	errDocRelation    = refuse(400, 1770013, "relation mismatch")
	errDocTooOld      = refuse(400, 1770021, "revision too old")
	errDocPageToken   = refuse(400, 1770022, "invalid page token")
	errDocWrongType   = refuse(400, 1770025, "operation and block not match")
	errDocRowRange    = refuse(400, 1770026, "row operation over range")
	errDocColumnRange = refuse(400, 1770027, "column operation over range")
	errDocDenied      = refuse(403, 1770032, "forBidden")
	errDocNoResource  = refuse(400, 1770038, "resource not found")
	errDocNoFolder    = refuse(400, 1770039, "folder not found")
	errDocFolder      = refuse(403, 1770040, "no folder permission")
	errDocStructure   = refuse(400, 1770041, "invalid block structure")
	errDocThrottled   = refuse(400, 99991400, "request trigger frequency limit")
	errThrottled      = refuse(429, 99991400, "request trigger frequency limit")
	errSendThrottled  = refuse(400, 230020, "too many messages to this chat")

	errPermParam      = refuse(400, 1063001, "invalid parameter")
	errPermDenied     = refuse(403, 1063002, "permission denied")
	errPermNotAllowed = refuse(400, 1063003, "invalid operation")
	errPermNoShare    = refuse(403, 1063004, "no share permission")
	errPermDeleted    = refuse(404, 1063005, "resource is deleted")
	errDriveParam     = refuse(400, 1061002, "params error")
	errFolderNotFound = refuse(404, 1061003, "not found")
	errFolderDenied   = refuse(403, 1061004, "forbidden")
	errFolderDeleted  = refuse(404, 1061007, "file has been deleted")

	errMediaName       = refuse(400, 1061008, "invalid file name")
	errMediaTooLarge   = refuse(400, 1061043, "file size beyond limit")
	errMediaParent     = refuse(400, 1061044, "parent node not exist")
	errMediaChecksum   = refuse(400, 1062008, "invalid checksum")
	errMediaSize       = refuse(400, 1062009, "the size is not the declared one")
	errImportDenied    = refuse(403, 1069902, "no permission")
	errImportParam     = refuse(400, 1069904, "invalid param")
	errImportNoFile    = refuse(404, 1069907, "file token not found")
	errImportFolder    = refuse(403, 1069908, "mount point not found or no permission")
	errImportExtension = refuse(400, 1069910, "import file extension not match")
	errImportExpired   = refuse(400, 1069913, "import file token expired")

	errBoardParam    = refuse(400, 2890002, "invalid arg")
	errBoardNotFound = refuse(400, 2890003, "record missing")
	errBoardDenied   = refuse(403, 2890005, "forbidden")
	errWikiParam     = refuse(400, 131002, "param err")
	errWikiNotFound  = refuse(400, 131005, "not found")
	errWikiDenied    = refuse(400, 131006, "permission denied")
	errSheetDenied   = refuse(400, 1310213, "permission denied")
	errSheetNotFound = refuse(400, 1310214, "spreadsheet not found")

	errNoBase     = refuseInBase(1254040, "base not found")
	errNoTable    = refuseInBase(1254041, "table not found")
	errNoRow      = refuseInBase(1254043, "record not found")
	errRowFilter  = refuseInBase(1254018, "the sandbox neither filters nor sorts")
	errRoleDenied = refuseInBase(1254302, "the role has no permission")
	errBaseDenied = refuse(403, 91403, "forbidden")

	errDepartmentScope = refuse(403, 40004, "no department authority")
	errUserScope       = refuse(400, 41050, "no user authority")
	errGroupScope      = refuse(403, 42009, "no user group authority")

	errMessageParam    = refuse(400, 230001, "invalid request parameter")
	errBotOutside      = refuse(400, 230002, "the bot is not in the chat")
	errNotOwnMessage   = refuse(400, 230012, "the bot did not send this message")
	errUnavailable     = refuse(400, 230013, "the bot is not available to this user")
	errMessageTooOld   = refuse(400, 230033, "read status is kept for 7 days")
	errChatUnreadable  = refuse(400, 231203, "the chat does not allow its history to be read")
	errCallerOutside   = refuse(400, 232011, "the caller is not in the chat")
	errChatNotFound    = refuse(400, 232006, "invalid chat id")
	errRecalled        = refuse(400, 230011, "the message is recalled")
	errNotOwnUpload    = refuse(400, 230017, "the bot did not upload this file")
	errMessageTooLong  = refuse(400, 230025, "the content is too long")
	errCannotRecall    = refuse(400, 230026, "no permission to recall this message")
	errExternalChat    = refuse(400, 230027, "Lack of necessary permissions, ext=the app is not enabled for external chats")
	errUploadParam     = refuse(400, 234001, "invalid request param")
	errUploadDenied    = refuse(401, 234002, "unauthorized")
	errUploadTooLarge  = refuse(400, 234006, "the file is too large")
	errUploadEmpty     = refuse(400, 234010, "the file is empty")
	errMessageNotFound = refuse(400, 99992354, "no such message")
)

func missingScope(scope string) *refusal {
	refused := refuse(400, 99991672, fmt.Sprintf("Access denied. One of the following scopes is required: [%s]", scope))
	refused.scope = scope
	return refused
}

// missingMessageScope is the refusal for a scope that only some chats need.
func missingMessageScope(scope string) *refusal {
	return refuse(400, 230027, "Lack of necessary permissions, ext=need scope: "+scope)
}
