package access

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// MaxNesting is how deep groups are followed: a space may hold a group that holds a department.
const MaxNesting = 3

// search looks for one party's route.
type search struct {
	*Facts
	level evidence.Level
	// name is how the party was given, and party what that led to. Its ID is empty if it led to nobody.
	name  string
	party Party
}

// byOwnToken gives the service's own answer, if the party's token was among those given.
func (s search) byOwnToken() (answer evidence.Access, decided bool) {
	for _, token := range s.Tokens {
		own := token.Value
		if !token.Known() || !own.Level.Known() {
			continue
		}
		hasTheirEmail := s.party.ID == "" && strings.EqualFold(own.Email, s.name)
		if own.OpenID != s.party.ID && !hasTheirEmail {
			continue
		}
		if own.Level.Value >= s.level {
			answer.Route = evidence.ByOwnToken
		}
		return answer, true
	}
	return answer, false
}

func (s search) run() evidence.Access {
	return either(s.byOwnership(), s.byGrants(), s.byLink(), s.byPublicSpace(), s.byUnseenPlace())
}

func (s search) byOwnership() evidence.Access {
	isTheApps := s.Place.Value == InRoot && !s.AsUser
	isTheirs := s.party.ID != "" && s.Owner.Value == s.party.ID
	switch {
	case s.party.Kind == ToChat: // a chat owns nothing
	case s.Owner.Known() && isTheirs:
		return evidence.Access{Route: evidence.ByOwnership}
	case !s.Owner.Known() && !isTheApps:
		return unread(evidence.TheOwner, "", s.Owner.Why())
	}
	return evidence.Access{}
}

func (s search) byGrants() (answer evidence.Access) {
	for _, list := range s.grantLists() {
		answer.Doubts = append(answer.Doubts, list.doubt().Doubts...)
		for _, grant := range list.grants.Value {
			through := s.byGrant(grant, list.route)
			if through.Granted() {
				return through
			}
			answer.Doubts = append(answer.Doubts, through.Doubts...)
		}
	}
	return answer
}

func (s search) byGrant(grant Grant, route evidence.Route) evidence.Access {
	if max(grant.Level, grant.AtMost) < s.level {
		return evidence.Access{}
	}
	holds, doubts := s.holds(grant, 0)
	switch {
	case !holds:
		return doubts
	case grant.Level < s.level:
		return doubting(evidence.Doubt{About: evidence.HiddenLevel, Route: route})
	case grant.Kind.HasMembers() && grant.Holder != s.party.ID:
		return evidence.Access{Route: route, Group: grant.Holder}
	}
	return evidence.Access{Route: route}
}

// holds reports whether the party is a grant's holder, or one of its members. If not, it returns what leaves that open.
func (s search) holds(grant Grant, nesting int) (bool, evidence.Access) {
	namesTheirEmail := grant.Kind == ByEmail && strings.EqualFold(grant.Holder, s.name)
	switch {
	case grant.Holder == s.party.ID, namesTheirEmail:
		return true, evidence.Access{}
	case s.party.Kind == ToChat, s.party.ID == "", grant.Kind == ByApp:
		return false, evidence.Access{}
	case grant.Kind == ByOpenID:
		return false, s.doubtOfOpenID()
	case grant.Kind.HasMembers() && nesting < MaxNesting:
		return s.isMember(grant, nesting)
	}
	// The grant names a person by an id of another kind.
	holder, profile := s.Parties[grant.Holder], s.Profiles[s.party.ID].Value
	isTheirOtherID := grant.Holder == profile.UnionID || grant.Holder == profile.UserID
	if holder.Value.ID == s.party.ID || isTheirOtherID {
		return true, evidence.Access{}
	}
	if !holder.Known() {
		return false, unread(evidence.TheIdentity, grant.Holder, holder.Why())
	}
	return false, evidence.Access{}
}

// doubtOfOpenID covers a reader who is named by an open id. One from another app matches nothing here, and so proves nothing.
func (s search) doubtOfOpenID() evidence.Access {
	isNamedByOpenID := s.party.Kind == ByOpenID && s.name == s.party.ID
	if isNamedByOpenID && !s.inTenant() {
		return unread(evidence.TheIdentity, s.name, s.Profiles[s.party.ID].Why())
	}
	return evidence.Access{}
}

func (s search) isMember(group Grant, nesting int) (bool, evidence.Access) {
	isDepartment := group.Kind == ToDepartment
	if isDepartment && slices.Contains(s.Profiles[s.party.ID].Value.Departments.Value, group.Holder) {
		return true, evidence.Access{}
	}
	var open evidence.Access
	members := s.Rosters[group.Holder]
	for _, member := range members.Value {
		holds, doubts := s.holds(member, nesting+1)
		if holds {
			return true, evidence.Access{}
		}
		if open.Denied() { // one member's doubts say enough
			open = doubts
		}
	}
	switch {
	case !members.Known():
		return false, either(open, unread(evidence.TheMembers, group.Holder, members.Why()))
	case isDepartment:
		return false, either(open, s.doubtOfDepartment(group.Holder))
	}
	return false, open
}

// doubtOfDepartment covers a department that does not list the party, who may yet be in one below it.
func (s search) doubtOfDepartment(department string) evidence.Access {
	profile := s.Profiles[s.party.ID]
	switch {
	case !profile.Known():
		return unread(evidence.TheDepartments, s.name, profile.Why())
	case !profile.Value.Departments.Known():
		return unread(evidence.TheDepartments, s.name, profile.Value.Departments.Why())
	case !profile.Value.Above.Known():
		return unread(evidence.TheDepartments, s.name, profile.Value.Above.Why())
	case slices.Contains(profile.Value.Above.Value, department):
		return doubting(evidence.Doubt{About: evidence.SubDepartment, Subject: department})
	}
	return evidence.Access{}
}

func (s search) inTenant() bool {
	if s.party.InTenant || s.party.Kind == ToDepartment {
		return true
	}
	return s.Profiles[s.party.ID].Known() || s.Internal[s.party.ID].Value
}

func (s search) forTheTenant(route evidence.Route) evidence.Access {
	if s.inTenant() {
		return evidence.Access{Route: route}
	}
	return doubting(evidence.Doubt{About: evidence.Outsider, Subject: s.name, Route: route})
}

func (s search) byLink() evidence.Access {
	link := s.Link.Value
	switch {
	case !s.Link.Known():
		return unread(evidence.TheLinkSettings, "", s.Link.Why())
	case link.Level < s.level:
		return evidence.Access{}
	case link.Reach == evidence.Tenant:
		return s.forTheTenant(evidence.ByLink)
	case link.Reach == evidence.Anyone && link.External == evidence.Anyone:
		return evidence.Access{Route: evidence.ByLink}
	}
	return doubting(evidence.Doubt{About: evidence.LinkForOutsiders})
}

func (s search) byPublicSpace() evidence.Access {
	inheritsFromSpace := s.Place.Value == InWiki && s.Link.Value.Inherits
	switch {
	case !inheritsFromSpace, s.level > evidence.View: // a public space lets people only view
	case !s.Space.Known():
		return unread(evidence.TheSpace, "", s.Space.Why())
	case s.Space.Value.Reach != evidence.Closed:
		return s.forTheTenant(evidence.ByPublicSpace)
	}
	return evidence.Access{}
}

func (s search) byUnseenPlace() evidence.Access {
	switch s.Place.State {
	case evidence.Present:
		return evidence.Access{}
	case evidence.Absent:
		return doubting(evidence.Doubt{About: evidence.UnseenFolder})
	}
	return unread(evidence.ThePlace, "", s.Place.Why())
}
