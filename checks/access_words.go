package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

var levelNames = map[evidence.Level]phrase.Phrase{
	evidence.View: phrase.Of("view"), evidence.Edit: phrase.Of("edit"), evidence.Manage: phrase.Of("manage"),
}

var routeNames = map[evidence.Route]phrase.Phrase{
	evidence.ByOwnToken:    phrase.Of("their own token"),
	evidence.ByOwnership:   phrase.Of("ownership"),
	evidence.ByGrant:       phrase.Of("a collaborator's grant"),
	evidence.ByFolder:      phrase.Of("the folder"),
	evidence.ByParentPage:  phrase.Of("a parent page"),
	evidence.BySpace:       phrase.Of("the wiki space"),
	evidence.ByPublicSpace: phrase.Of("a public wiki space"),
	evidence.ByLink:        phrase.Of("link sharing"),
	evidence.ByEachMember:  phrase.Of("grants to each of its members"),
}

// grantListNames holds what the list of grants behind each route is called.
var grantListNames = map[evidence.Route]phrase.Phrase{
	evidence.ByGrant:      phrase.Of("the collaborators"),
	evidence.ByFolder:     phrase.Of("the folder's collaborators"),
	evidence.ByParentPage: phrase.Of("a parent page's collaborators"),
	evidence.BySpace:      phrase.Of("the wiki space's members"),
}

func (t *task) describeRoute(access evidence.Access) phrase.Phrase {
	if access.Group == "" {
		return routeNames[access.Route]
	}
	return phrase.Of("%s, as a member of %s", routeNames[access.Route], t.nameOf(access.Group))
}

func (t *task) describeDoubt(doubt evidence.Doubt) phrase.Phrase {
	route, subject := routeNames[doubt.Route], t.nameOf(doubt.Subject)
	said := map[evidence.Topic]phrase.Phrase{
		evidence.TheIdentity:     identityOf(subject),
		evidence.TheOwner:        phrase.Of("the owner"),
		evidence.TheGrants:       grantListNames[doubt.Route],
		evidence.TheLinkSettings: phrase.Of("the link settings"),
		evidence.ThePlace:        phrase.Of("the document's place"),
		evidence.TheSpace:        phrase.Of("the wiki space"),
		evidence.TheMembers:      phrase.Of("the members of %s", subject),
		evidence.TheDepartments:  phrase.Of("the departments of %s", subject),

		evidence.UnseenFolder:     phrase.Of("the document's folder is out of sight, and may grant it"),
		evidence.HiddenLevel:      phrase.Of("the level that %s gives is a setting that cannot be read", route),
		evidence.SubDepartment:    phrase.Of("they are in a sub-department of %s, which its grant may or may not cover", subject),
		evidence.Outsider:         phrase.Of("%s covers the tenant, and %s is not known to be in it", route, subject),
		evidence.LinkForOutsiders: phrase.Of("the link is set for outsiders, and what it allows the tenant is not documented"),
		evidence.NotInRoot:        phrase.Of("the document is not in the app's own root folder"),
	}[doubt.About]
	if doubt.Problem == nil {
		return said
	}
	return couldNotRead(said, doubt.Problem)
}
