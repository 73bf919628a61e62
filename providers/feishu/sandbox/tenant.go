package sandbox

import (
	"go.yaml.in/yaml/v3"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// What a tenant has unless it says otherwise.
const (
	AppID     = "cli_sandbox"
	AppSecret = "sandbox-secret"
	// App is the name by which a tenant refers to the app, and AppOpenID is its bot's id.
	App       = "app"
	AppOpenID = "ou_sandboxapp0000000000000000000001"
	// DefaultPerson and DefaultChat exist in a tenant that lists neither people nor chats.
	DefaultPerson = "lead@example.com"
	DefaultChat   = "Team"
)

// Tenant describes what a sandbox starts with. The zero value is ready to use.
//
// People, chats, departments and groups are referred to by id, name, email or
// mobile number; folders, spaces and documents by id, name or title. A parent
// comes before its children. An id that is left out is made up, the same each time.
type Tenant struct {
	// AppID and AppSecret are the app's credentials. The defaults are the constants of those names.
	AppID     string `yaml:"app_id"`
	AppSecret string `yaml:"app_secret"`
	// MissingScopes are scopes that the app lacks. It has all others.
	MissingScopes input.List[string] `yaml:"missing_scopes"`
	// Unlimited switches the rate limits off.
	Unlimited bool
	// LinkSharing is the setting of a document that has none of its own. The default is closed.
	LinkSharing string `yaml:"link_sharing"`
	Quirks      input.List[Quirk]

	Departments []Department
	People      []Person
	Groups      []Group
	Chats       []Chat
	Folders     []Folder
	Spaces      []Space
	Documents   []Document
	Bases       []Base
	Faults      []Fault
}

// Quirk selects the other behaviour where Feishu's documentation leaves two open.
type Quirk string

// The quirks.
const (
	ListsOwner         Quirk = "lists_owner"         // the owner is among the collaborators
	ListsInherited     Quirk = "lists_inherited"     // so are those inherited from folders and parent pages
	NoFolderMembers    Quirk = "no_folder_members"   // the permission endpoints refuse type=folder
	ShallowDepartments Quirk = "shallow_departments" // a grant to a department leaves out its sub-departments
	EmptyLastToken     Quirk = "empty_last_token"    // the last page has page_token ""
	ListsCardMentions  Quirk = "lists_card_mentions" // those whom a card names in <at ids=a,b> are among its mentions
	NoExternalChats    Quirk = "no_external_chats"   // the app may neither read nor send in an external chat
)

// Department is a part of the organisation. Hidden puts it outside the app's contact scope.
type Department struct {
	ID, Name, Parent string
	Hidden           bool
}

// Person is a member of the tenant. Hidden puts them outside the app's contact scope.
type Person struct {
	// ID is the open id, and Token the person's own user access token.
	ID, Name, Email, Mobile, Token string
	Departments                    input.List[string]
	Hidden                         bool
}

// Group is a user group of people and departments. Hidden puts it outside the app's contact scope.
type Group struct {
	ID, Name string
	Members  input.List[string]
	Hidden   bool
}

// Chat is a group chat, or the app's direct chat with its one member.
type Chat struct {
	ID, Name string
	Members  input.List[string]
	// WithoutApp keeps the app out of the chat. By default it is a member.
	WithoutApp bool `yaml:"without_app"`
	// Direct makes it the app's chat with its one member.
	Direct bool
	// External says that people from outside the tenant may be in it.
	External bool
	Messages []Message
}

// Message is a message in a chat, from the app unless it says otherwise.
type Message struct {
	ID, From string
	// Text is a text message. Any other has a Type, and Content as it would be sent.
	Text, Type, Content string
	// File is the name of an attachment, which is then the whole message.
	File string
	// Mentions are people whom a text message mentions before its text.
	Mentions input.List[string]
	ReadBy   input.List[string] `yaml:"read_by"`
	// Age is how long ago it was sent.
	Age      input.Duration
	Recalled bool
	// Replies make the message the root of a thread.
	Replies []Message
}

// Folder is a drive folder, in its owner's root unless it is Under another.
type Folder struct {
	ID, Name, Owner, Under string
	Members                input.List[Grant]
}

// Space is a wiki space. Members who can manage are its administrators.
type Space struct {
	ID, Name string
	Members  input.List[Grant]
	// Public opens it to the tenant, and Published to the internet.
	Public, Published bool
}

// Document is a docx document. Under a space or a wiki page it is a wiki page.
type Document struct {
	ID, Title string
	// Body is Markdown. [Load] reads it from BodyFile.
	Body     string
	BodyFile string `yaml:"body_file"`
	Embeds   []Embed

	// Owner is a person. The default is the app.
	Owner string
	// Under is a folder, a space or a wiki page. The default is the top of the owner's own drive.
	Under string
	// Page is the token that a wiki page has beside its ID.
	Page string
	// Locked stops it from inheriting access from what it is under.
	Locked        bool
	Collaborators input.List[Grant]
	// LinkSharing is a setting such as closed or tenant_readable. The default is the tenant's.
	LinkSharing string `yaml:"link_sharing"`
	// ExternalAccess allows it to be shared outside the tenant.
	ExternalAccess bool `yaml:"external_access"`
	// HidesCollaborators shows the collaborators only to those who can manage.
	HidesCollaborators bool `yaml:"hides_collaborators"`

	// Age is how long ago it was created and last edited.
	Age     input.Duration
	Deleted bool
}

// Embed is a block whose content is kept elsewhere: a sheet, a synced block, or one of another type.
type Embed struct {
	// At is the text of the paragraph whose place it takes. By default it comes last.
	At string
	// Sheet holds a sheet's rows.
	Sheet [][]string
	// Synced is the Markdown of a block that is synced from another document.
	Synced string
	// BlockType is Feishu's number for any other block. The default is the one for a block that the API cannot describe.
	BlockType int `yaml:"block_type"`
	// Hidden keeps the app from reading the sheet or the synced block's source.
	Hidden bool
}

// Grant gives somebody access.
type Grant struct {
	// Who is a person, chat, department or group. On a wiki page it may also be the page's space.
	Who string
	// Group narrows a space to its viewers or its editors. The default is all its members.
	Group string
	// Can is view, edit or manage. The default is view.
	Can string
	// SinglePage keeps a grant on a wiki page from the pages below it.
	SinglePage bool `yaml:"single_page"`
}

// UnmarshalYAML lets a bare name stand for a grant to view.
func (g *Grant) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&g.Who)
	}
	type fields Grant // without this method, which would call itself
	return node.Decode((*fields)(g))
}
