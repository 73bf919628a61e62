package access

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// For finds a reader's route.
func (f *Facts) For(reader evidence.Reader) evidence.Access {
	party := f.Parties[reader.Who]
	s := search{Facts: f, level: reader.Can, name: reader.Who, party: party.Value}
	if answer, decided := s.byOwnToken(); decided {
		return answer
	}
	answer := s.run()
	if answer.Granted() {
		return answer
	}
	// Where nobody else has access, it does not matter who the reader is.
	if !party.Known() && !f.AnybodyElse().Denied() {
		identity := evidence.Doubt{About: evidence.TheIdentity, Subject: reader.Who, Problem: party.Why()}
		answer.Doubts = slices.Insert(answer.Doubts, 0, identity)
		return answer
	}
	if s.party.Kind == ToChat {
		return s.eachMember(answer)
	}
	return answer
}

// eachMember covers a chat that holds no grant of its own, but whose members all may. asChat is the answer for the chat itself.
func (s search) eachMember(asChat evidence.Access) evidence.Access {
	members, internal := s.Rosters[s.party.ID], s.inTenant()
	if members.State == evidence.Unreadable && members.Problem.Passing() {
		return either(asChat, unread(evidence.TheMembers, s.party.ID, members.Problem))
	}
	if !members.Known() || len(members.Value) == 0 {
		return asChat
	}
	all := evidence.Access{Route: evidence.ByEachMember}
	for _, member := range members.Value {
		s.party = Party{Kind: member.Kind, ID: member.Holder, InTenant: internal}
		own, decided := s.byOwnToken()
		if !decided {
			own = s.run()
		}
		if own.Denied() {
			return asChat
		}
		if !own.Granted() {
			all = own
		}
	}
	return all
}

// AnybodyElse says whether anybody but the identity that reads can open the document.
func (f *Facts) AnybodyElse() evidence.Access {
	return either(f.otherHolders(), f.openLink(), f.otherOwner(), f.unseenPlace())
}

func (f *Facts) otherHolders() (answer evidence.Access) {
	// The app may be listed among the collaborators, so with neither id known one holder proves nothing.
	knowsApp := f.Owner.Known() || f.App.Known()
	firstHolder := ""
	for _, list := range f.grantLists() {
		answer = either(answer, list.doubt())
		for _, grant := range list.grants.Value {
			if f.isAppOrOwner(grant) {
				continue
			}
			firstHolder = cmp.Or(firstHolder, grant.Holder)
			couldBeTheApp := grant.Kind == ByOpenID && grant.Holder == firstHolder
			if knowsApp || !couldBeTheApp {
				return evidence.Access{Route: list.route}
			}
			answer = either(answer, unread(evidence.TheOwner, "", f.Owner.Why()))
		}
	}
	return answer
}

func (f *Facts) isAppOrOwner(grant Grant) bool {
	return grant.Kind == ByApp || grant.Holder == f.Owner.Value || grant.Holder == f.App.Value
}

func (f *Facts) openLink() evidence.Access {
	switch {
	case !f.Link.Known():
		return unread(evidence.TheLinkSettings, "", f.Link.Why())
	case f.Link.Value.Reach != evidence.Closed:
		return evidence.Access{Route: evidence.ByLink}
	case !f.Link.Value.Inherits, f.Place.Value == InRoot:
		return evidence.Access{}
	case f.Space.State == evidence.Unreadable:
		return unread(evidence.TheSpace, "", f.Space.Problem)
	case f.Space.Value.Reach != evidence.Closed:
		return evidence.Access{Route: evidence.ByPublicSpace}
	}
	return evidence.Access{}
}

func (f *Facts) otherOwner() evidence.Access {
	knowsBoth := f.Owner.Known() && f.App.Known()
	switch {
	case f.AsUser, knowsBoth && f.Owner.Value != f.App.Value:
		return evidence.Access{Route: evidence.ByOwnership}
	case knowsBoth, f.Place.Value == InRoot: // what stands in the app's root is the app's
		return evidence.Access{}
	case !f.Owner.Known():
		return unread(evidence.TheOwner, "", f.Owner.Why())
	}
	return unread(evidence.TheOwner, "", f.App.Why())
}

func (f *Facts) unseenPlace() evidence.Access {
	if f.Place.Value == InRoot {
		return evidence.Access{}
	}
	if f.Place.State == evidence.Unreadable {
		return unread(evidence.ThePlace, "", f.Place.Problem)
	}
	return doubting(evidence.Doubt{About: evidence.NotInRoot})
}

// Exposure says how far the link and the wiki space open the document. node is the state of the read of its wiki page.
func (f *Facts) Exposure(node evidence.State) evidence.Fact[evidence.Exposure] {
	if !f.Link.Known() {
		return evidence.Fact[evidence.Exposure]{State: f.Link.State, Problem: f.Link.Problem}
	}
	link := f.Link.Value
	exposure := evidence.Exposure{Link: min(link.Reach, link.External)}
	exposure.Space = evidence.Convert(f.Space, func(space Space) evidence.Reach { return space.Reach })
	if !link.Inherits || node == evidence.Absent {
		exposure.Space = evidence.Fact[evidence.Reach]{State: evidence.Absent}
	}
	return evidence.Of(exposure, nil)
}

// People returns the parties as checks see them.
func (f *Facts) People() evidence.Parties {
	people := evidence.Parties{}
	for name, party := range f.Parties {
		people[name] = evidence.Convert(party, func(p Party) evidence.Party { return evidence.Party{ID: p.ID, IsChat: p.Kind == ToChat} })
	}
	return people
}

// Person returns who a name stands for, to compare with the owner. An open id means something only
// to the app that issued it, so one that the directory does not know could be the owner's all the same.
func (f *Facts) Person(name string) evidence.Fact[evidence.Party] {
	party := f.Parties[name]
	person, profile := f.People()[name], f.Profiles[party.Value.ID]
	isConfirmed := party.Value.InTenant || profile.Known() || party.Value.ID == f.Owner.Value
	if party.Known() && !isConfirmed {
		person.State, person.Problem = evidence.Unreadable, profile.Why()
	}
	return person
}

// grantList is one list of grants, with the route that it stands for.
type grantList struct {
	route  evidence.Route
	grants evidence.Fact[[]Grant]
}

var routesByPlace = map[Place]evidence.Route{
	InWiki: evidence.ByGrant, InFolder: evidence.ByFolder, OwnsFolder: evidence.ByFolder,
	InSpace: evidence.BySpace, UnderPage: evidence.ByParentPage,
}

func (f *Facts) grantLists() []grantList {
	lists := []grantList{{route: evidence.ByGrant, grants: f.Collaborators}}
	for _, inherited := range f.Inherited {
		lists = append(lists, grantList{route: cmp.Or(routesByPlace[inherited.From], evidence.ByGrant), grants: inherited.Grants})
	}
	return lists
}

// doubt is what a list leaves open if it was not read whole.
func (l grantList) doubt() evidence.Access {
	if l.grants.Known() {
		return evidence.Access{}
	}
	return doubting(evidence.Doubt{About: evidence.TheGrants, Route: l.route, Problem: l.grants.Why()})
}

// Grants lists every grant that was read.
func (f *Facts) Grants() (all []Grant) {
	for _, list := range f.grantLists() {
		all = append(all, list.grants.Value...)
	}
	return all
}

// either returns the first answer that has a route. If none has, it returns the doubts of all.
func either(answers ...evidence.Access) (all evidence.Access) {
	for _, answer := range answers {
		if answer.Granted() {
			return answer
		}
		all.Doubts = append(all.Doubts, answer.Doubts...)
	}
	return all
}

func doubting(doubt evidence.Doubt) evidence.Access {
	return evidence.Access{Doubts: []evidence.Doubt{doubt}}
}

func unread(topic evidence.Topic, subject string, why *evidence.Problem) evidence.Access {
	return doubting(evidence.Doubt{About: topic, Subject: subject, Problem: why})
}
