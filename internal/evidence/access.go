package evidence

import "strings"

// Level is how much somebody may do with a document. Each includes those before it.
type Level int

// The levels.
const (
	NoAccess Level = iota
	View
	Edit
	Manage
)

// Reach is how far a document is open to people who were not named. Each is wider than those before it.
type Reach int

// The reaches.
const (
	Closed Reach = iota
	Tenant
	Partners
	Anyone
)

// Exposure is how far a document is open.
type Exposure struct {
	// Link is how far its own link opens it.
	Link Reach `json:"link"`
	// AtMost says that Link is only a bound. The platform does not tell whether the document is open less widely.
	AtMost bool `json:"at_most,omitempty"`
	// Space is how far the space that it stands in opens it. It is absent if no space does.
	Space Fact[Reach] `json:"space,omitzero"`
}

// Reader is a person or a chat that must be able to do something with a document.
type Reader struct {
	Who string `json:"who"`
	Can Level  `json:"can"`
}

// Collaborator is a person or a chat with whom a document was shared.
type Collaborator struct {
	// Who names them as criteria would. Name is what people call them, and may be empty.
	Who, Name string
}

// ReaderAccess is a provider's answer about one reader.
type ReaderAccess struct {
	Reader
	Access
}

// Access says whether somebody can open a document.
//
// One route proves that they can. The lack of one proves nothing while some way in could not be
// looked at, and each such way is a doubt. With neither a route nor a doubt, they certainly cannot.
type Access struct {
	Route Route `json:"route,omitempty"`
	// Group is the chat, department or other group through which the route leads, if any.
	Group  string  `json:"group,omitempty"`
	Doubts []Doubt `json:"doubts,omitempty"`
}

// Granted reports whether a route was found.
func (a Access) Granted() bool { return a.Route != "" }

// Denied reports whether there certainly is no route.
func (a Access) Denied() bool { return !a.Granted() && len(a.Doubts) == 0 }

// AccessOf returns the answer about a reader. An answer about another level counts where it settles this one.
func (d *Document) AccessOf(reader Reader) Access {
	answer := Access{Doubts: []Doubt{{About: TheGrants, Route: ByGrant, Problem: &Problem{Cause: NotRead}}}}
	for _, known := range d.Readers {
		if !strings.EqualFold(known.Who, reader.Who) {
			continue
		}
		mayDoMore := known.Can > reader.Can && known.Granted()
		mayNotDoLess := known.Can < reader.Can && known.Denied()
		if known.Can == reader.Can {
			return known.Access
		}
		if mayDoMore || mayNotDoLess {
			answer = known.Access
		}
	}
	return answer
}

// Route is a way in which somebody comes to have access.
type Route string

// The routes.
const (
	ByOwnToken    Route = "own_token"
	ByOwnership   Route = "ownership"
	ByGrant       Route = "grant"
	ByFolder      Route = "folder"
	ByParentPage  Route = "parent_page"
	BySpace       Route = "space"
	ByPublicSpace Route = "public_space"
	ByLink        Route = "link"
	// ByEachMember is the route of a chat that holds no grant, but whose members all have access.
	ByEachMember Route = "each_member"
)

// Doubt is a way in that could not be ruled out.
type Doubt struct {
	About Topic `json:"about"`
	// Subject is the person or the group that the doubt is about, and Route the route, where the topic has one.
	Subject string `json:"subject,omitempty"`
	Route   Route  `json:"route,omitempty"`
	// Problem is set where something could not be read.
	Problem *Problem `json:"problem,omitempty"`
}

// Topic is what a doubt is about.
type Topic string

// The things that could not be read.
const (
	TheIdentity     Topic = "identity"
	TheOwner        Topic = "owner"
	TheGrants       Topic = "grants"
	TheLinkSettings Topic = "link_settings"
	ThePlace        Topic = "place"
	TheSpace        Topic = "space"
	TheMembers      Topic = "members"
	TheDepartments  Topic = "departments"
)

// The things that the platform does not tell.
const (
	// UnseenFolder is a folder that was not named, and cannot be found from the document.
	UnseenFolder Topic = "unseen_folder"
	// HiddenLevel is a route whose level is a setting that cannot be read.
	HiddenLevel Topic = "hidden_level"
	// SubDepartment is a grant to a department above the reader's own.
	SubDepartment Topic = "sub_department"
	// Outsider is a route for the whole tenant, and a reader who is not known to be in it.
	Outsider Topic = "outsider"
	// LinkForOutsiders is a link that is set for people outside the tenant.
	LinkForOutsiders Topic = "link_for_outsiders"
	// NotInRoot is a document that may inherit grants from wherever it stands.
	NotInRoot Topic = "not_in_root"
)
