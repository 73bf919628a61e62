// Package access works out, from what was read of Feishu, by which route somebody can open a document.
//
// A matching grant proves access. Its absence proves nothing until the owner,
// the link, every group and everything inherited have been read.
package access

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Facts is all that bears on who can open one document.
type Facts struct {
	Sharing
	// Owner is the owner's open id.
	Owner evidence.Fact[string]
	// Parties holds the people and chats that were looked up, by the name that was given.
	Parties map[string]evidence.Fact[Party]
	// AsUser says that a person's token read the document, and not the app's.
	AsUser bool
}

// Sharing holds every route by which a Feishu document may be open to somebody.
// Saved evidence of version 1 holds its JSON.
type Sharing struct {
	Collaborators evidence.Fact[[]Grant]     `json:"collaborators,omitzero"`
	Link          evidence.Fact[LinkSharing] `json:"link,omitzero"`
	// Space is the wiki space of a wiki page.
	Space evidence.Fact[Space] `json:"space,omitzero"`
	// Place is where the document stands, and absent if its folder is out of sight.
	// It and the facts below are read only when those above settle nothing.
	Place evidence.Fact[Place] `json:"place,omitzero"`
	// Inherited holds the grants that reach the document through its place.
	Inherited []Inheritance `json:"inherited,omitempty"`
	// Rosters holds, by id, the members of chats, groups, departments and spaces. Their levels mean nothing.
	Rosters map[string]evidence.Fact[[]Grant] `json:"rosters,omitempty"`
	// Internal says, by id, whether a chat has only members from the tenant.
	Internal map[string]evidence.Fact[bool] `json:"internal,omitempty"`
	// Profiles holds readers' directory entries by open id.
	Profiles map[string]evidence.Fact[Profile] `json:"profiles,omitempty"`
	// App is the open id of the app that reads.
	App evidence.Fact[string] `json:"app,omitzero"`
	// Tokens holds what readers' own tokens may do.
	Tokens []evidence.Fact[OwnAccess] `json:"tokens,omitempty"`
}

// HolderKind says what a grant's holder is, and how it is named.
type HolderKind string

// The kinds of holder, as Feishu spells them.
const (
	ByOpenID     HolderKind = "openid"
	ByUnionID    HolderKind = "unionid"
	ByUserID     HolderKind = "userid"
	ByEmail      HolderKind = "email"
	ByApp        HolderKind = "appid"
	ToChat       HolderKind = "openchat"
	ToDepartment HolderKind = "opendepartmentid"
	ToGroup      HolderKind = "groupid"
	ToSpace      HolderKind = "wikispaceid"
)

// HasMembers reports whether a holder of that kind stands for other holders.
func (k HolderKind) HasMembers() bool {
	return k == ToChat || k == ToDepartment || k == ToGroup || k == ToSpace
}

// RootDepartment is the id of the department that all others are part of.
const RootDepartment = "0"

// KindOfID tells a holder's kind from the prefix of its id. It is empty for any other name.
func KindOfID(id string) HolderKind {
	for prefix, kind := range kindsByPrefix {
		if strings.HasPrefix(id, prefix) {
			return kind
		}
	}
	return ""
}

var kindsByPrefix = map[string]HolderKind{"ou_": ByOpenID, "on_": ByUnionID, "oc_": ToChat, "od-": ToDepartment}

// Grant gives a holder a level of access.
type Grant struct {
	Kind   HolderKind     `json:"kind"`
	Holder string         `json:"holder"`
	Level  evidence.Level `json:"level"`
	// AtMost is set when something that cannot be read may raise Level.
	AtMost evidence.Level `json:"at_most,omitempty"`
}

// LinkSharing is what the link alone allows.
type LinkSharing struct {
	Reach evidence.Reach `json:"reach"`
	Level evidence.Level `json:"level"`
	// External is as far as the document's settings let any link reach.
	External evidence.Reach `json:"external"`
	// Inherits is false for a wiki page that is cut off from its parent and space.
	Inherits bool `json:"inherits"`
}

// Space is a wiki space's own sharing.
type Space struct {
	// Reach is Tenant for a public space, and Anyone for one published to the internet.
	Reach evidence.Reach `json:"reach"`
}

// Place is where a document stands.
type Place string

// The places, which are also the routes of an [Inheritance].
const (
	InRoot     Place = "root"
	InFolder   Place = "folder"
	InWiki     Place = "wiki"
	InSpace    Place = "space"
	UnderPage  Place = "parent_page"
	OwnsFolder Place = "folder_owner"
)

// Inheritance is the grants of one folder, wiki page or space.
type Inheritance struct {
	From   Place                  `json:"from"`
	Grants evidence.Fact[[]Grant] `json:"grants"`
}

// Profile is a person's entry in the tenant's directory.
type Profile struct {
	UnionID string `json:"union_id,omitempty"`
	UserID  string `json:"user_id,omitempty"`
	// Departments lists the person's own; Above lists those that they are part of.
	Departments evidence.Fact[[]string] `json:"departments,omitzero"`
	Above       evidence.Fact[[]string] `json:"above,omitzero"`
}

// OwnAccess is what the service lets one person's own token do.
type OwnAccess struct {
	OpenID string                        `json:"open_id"`
	Email  string                        `json:"email,omitempty"`
	Level  evidence.Fact[evidence.Level] `json:"level"`
}

// Party is the person, chat or department that a name led to.
type Party struct {
	Kind HolderKind `json:"kind"`
	ID   string     `json:"id"`
	// InTenant says that the tenant's directory lists the person.
	InTenant bool `json:"in_tenant,omitempty"`
}
