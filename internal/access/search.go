package access

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

var (
	ownerRoute       = phrase.Of("ownership")
	linkRoute        = phrase.Of("link sharing")
	publicSpaceRoute = phrase.Of("a public wiki space")
	linkSettings     = phrase.Of("the link settings")
)

// grantSource is one list of grants: what to call the list, and what to call a route through it.
type grantSource struct {
	list, route phrase.Phrase
	grants      evidence.Fact[[]evidence.Grant]
}

func grantSources(e *evidence.Evidence) []grantSource {
	sources := []grantSource{{phrase.Of("the collaborators"), phrase.Of("a collaborator's grant"), e.Sharing.Collaborators}}
	for _, inherited := range e.Sharing.Inherited {
		source := sources[0]
		switch source.grants = inherited.Grants; inherited.From {
		case evidence.InFolder, evidence.OwnsFolder:
			source.list, source.route = phrase.Of("the folder's collaborators"), phrase.Of("the folder")
		case evidence.InSpace:
			source.list, source.route = phrase.Of("the wiki space's members"), phrase.Of("the wiki space")
		case evidence.UnderPage:
			source.list, source.route = phrase.Of("a parent page's collaborators"), phrase.Of("a parent page")
		}
		sources = append(sources, source)
	}
	return sources
}

// Grants yields every grant that was read.
func Grants(e *evidence.Evidence) (all []evidence.Grant) {
	for _, source := range grantSources(e) {
		all = append(all, source.grants.Value...)
	}
	return all
}

// search looks for one party's route.
type search struct {
	e     *evidence.Evidence
	level evidence.Level
	name  string
	party evidence.Party
	// decided says that the person's own token gave the answer.
	decided bool
}

func (s *search) run() (answer Answer) {
	sharing := &s.e.Sharing
	for _, token := range sharing.Tokens {
		own := token.Value
		if token.Known() && (own.OpenID == s.party.ID || strings.EqualFold(own.Email, s.name) && s.party.ID == "") && own.Level.Known() {
			if s.decided = true; own.Level.Value >= s.level {
				answer.grant(phrase.Of("their own token"))
			}
			return answer
		}
	}

	switch {
	case s.party.Kind == evidence.ToChat:
	case s.e.Meta.Known() && s.e.Meta.Value.Owner == s.party.ID && s.party.ID != "":
		answer.grant(ownerRoute)
	case !s.e.Meta.Known() && (sharing.Place.Value != evidence.InRoot || s.e.Target.ReadAs == "user"):
		answer.doubt(phrase.Of("the owner"), s.e.Meta.Why())
	}
	for _, source := range grantSources(s.e) {
		if !source.grants.Known() {
			answer.doubt(source.list, source.grants.Why())
		}
		for _, grant := range source.grants.Value {
			s.tryGrant(&answer, grant, source.route)
		}
	}
	s.tryLink(&answer)
	switch sharing.Place.State {
	case evidence.Present:
	case evidence.Absent:
		answer.Doubts = append(answer.Doubts, Doubt{About: phrase.Of("the document's folder is out of sight, and may grant it"), NeedsParent: true})
	default:
		answer.doubt(phrase.Of("the document's place"), sharing.Place.Why())
	}
	return answer
}

func (s *search) tryGrant(answer *Answer, grant evidence.Grant, route phrase.Phrase) {
	if max(grant.Level, grant.AtMost) < s.level {
		return
	}
	switch holds := s.holds(grant, 0); {
	case !holds.Granted():
		answer.Doubts = append(answer.Doubts, holds.Doubts...)
	case grant.Level < s.level:
		answer.doubt(phrase.Of("the level that %s gives is a setting that cannot be read", route), nil)
	case grant.Holder == s.party.ID || !grant.Kind.HasMembers():
		answer.grant(route)
	default:
		answer.grant(phrase.Of("%s, as a member of %s", route, grant.Holder))
	}
}

// MaxNesting is how deep groups are followed: a space may hold a group that holds a department.
const MaxNesting = 3

// holds reports whether the party is a grant's holder, or one of its members.
func (s *search) holds(grant evidence.Grant, nesting int) (answer Answer) {
	yes := Answer{Route: ownerRoute}
	if grant.Holder == s.party.ID || grant.Kind == evidence.ByEmail && strings.EqualFold(grant.Holder, s.name) {
		return yes
	}
	if s.party.Kind == evidence.ToChat || s.party.ID == "" {
		return answer
	}
	profile := s.e.Sharing.Profiles[s.party.ID]
	switch {
	case grant.Kind == evidence.ByApp:
	case grant.Kind == evidence.ByOpenID:
		// An open id from another app matches nothing here, and so proves nothing.
		if !s.inTenant() && s.name == s.party.ID && s.party.Kind == evidence.ByOpenID {
			answer.doubt(phrase.Of("the identity of %s", s.name), profile.Why())
		}
	case grant.Kind.HasMembers() && nesting < MaxNesting:
		return s.isMember(grant, nesting)
	default:
		// The grant names a person by an id of another kind.
		holder := s.e.Parties[grant.Holder]
		if holder.Value.ID == s.party.ID || grant.Holder == profile.Value.UnionID || grant.Holder == profile.Value.UserID {
			return yes
		}
		if !holder.Known() {
			answer.doubt(phrase.Of("the identity of %s", grant.Holder), holder.Why())
		}
	}
	return answer
}

func (s *search) isMember(group evidence.Grant, nesting int) (answer Answer) {
	roster, profile := s.e.Sharing.Rosters[group.Holder], s.e.Sharing.Profiles[s.party.ID]
	if group.Kind == evidence.ToDepartment && slices.Contains(profile.Value.Departments.Value, group.Holder) {
		return Answer{Route: ownerRoute}
	}
	for _, member := range roster.Value {
		inner := s.holds(member, nesting+1)
		if inner.Granted() {
			return inner
		}
		if len(answer.Doubts) == 0 {
			answer.Doubts = inner.Doubts
		}
	}
	departments := phrase.Of("the departments of %s", s.name)
	switch {
	case !roster.Known():
		answer.doubt(phrase.Of("the members of %s", group.Holder), roster.Why())
	case group.Kind != evidence.ToDepartment:
	case !profile.Known():
		answer.doubt(departments, profile.Why())
	case !profile.Value.Departments.Known():
		answer.doubt(departments, profile.Value.Departments.Why())
	case !profile.Value.Above.Known():
		answer.doubt(departments, profile.Value.Above.Why())
	case slices.Contains(profile.Value.Above.Value, group.Holder):
		answer.doubt(phrase.Of("they are in a sub-department of %s, which its grant may or may not cover", group.Holder), nil)
	}
	return answer
}

func (s *search) inTenant() bool {
	return s.party.InTenant || s.party.Kind == evidence.ToDepartment || s.e.Sharing.Profiles[s.party.ID].Known() || s.e.Sharing.Internal[s.party.ID].Value
}

func (s *search) tryLink(answer *Answer) {
	sharing := &s.e.Sharing
	forTenant := func(route phrase.Phrase) {
		if s.inTenant() {
			answer.grant(route)
		} else {
			answer.doubt(phrase.Of("%s covers the tenant, and %s is not known to be in it", route, s.name), nil)
		}
	}
	switch link := sharing.Link.Value; {
	case !sharing.Link.Known():
		answer.doubt(linkSettings, sharing.Link.Why())
	case link.Level < s.level:
	case link.Reach == evidence.Tenant:
		forTenant(linkRoute)
	case link.Reach == evidence.Anyone && link.External == evidence.Anyone:
		answer.grant(linkRoute)
	default:
		answer.doubt(phrase.Of("the link is set for outsiders, and what it allows the tenant is not documented"), nil)
	}
	switch {
	case sharing.Place.Value != evidence.InWiki || !sharing.Link.Value.Inherits || s.level > evidence.View:
	case !sharing.Space.Known():
		answer.doubt(phrase.Of("the wiki space"), sharing.Space.Why())
	case sharing.Space.Value.Reach != evidence.Closed:
		forTenant(publicSpaceRoute)
	}
}
