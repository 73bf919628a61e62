// Package access works out, from evidence alone, by which route somebody can open a document.
//
// A matching grant proves access. Its absence proves nothing until the owner,
// the link, every group and everything inherited have been read.
package access

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Answer says whether somebody has access. With neither a route nor a doubt, they certainly have not.
type Answer struct {
	Route  phrase.Phrase
	Doubts []Doubt
}

// Doubt is a route that might give access.
type Doubt struct {
	// About is a clause, or with a Problem the thing that could not be read.
	About   phrase.Phrase
	Problem *evidence.Problem
	// NeedsParent says that naming the document's folder would settle it.
	NeedsParent bool
}

// Granted reports whether a route was found.
func (a Answer) Granted() bool { return !a.Route.IsZero() }

// Denied reports whether there certainly is no route.
func (a Answer) Denied() bool { return !a.Granted() && len(a.Doubts) == 0 }

func (a *Answer) grant(route phrase.Phrase) {
	if !a.Granted() {
		a.Route = route
	}
}

func (a *Answer) doubt(about phrase.Phrase, problem *evidence.Problem) {
	a.Doubts = append(a.Doubts, Doubt{About: about, Problem: problem})
}

// Readers lists those in the criteria, and everyone with whom the run tried to share the target.
func Readers(c *criteria.Criteria, record *run.Record, e *evidence.Evidence) []criteria.Reader {
	readers := append([]criteria.Reader(nil), c.Document.Readers...)
	if record == nil {
		return readers
	}
	listed := map[string]bool{}
	for _, reader := range readers {
		listed[strings.ToLower(reader.Who)] = true
	}
	for _, call := range record.Calls {
		if call.Effect == run.Share && call.Who != "" && !listed[strings.ToLower(call.Who)] && (call.Document == "" || e.IsTarget(call.Document)) {
			listed[strings.ToLower(call.Who)] = true
			readers = append(readers, criteria.Reader{Who: call.Who, Can: evidence.View})
		}
	}
	return readers
}

// For finds a reader's route.
func For(e *evidence.Evidence, reader criteria.Reader) Answer {
	party := e.Parties[reader.Who]
	s := search{e: e, level: reader.Can, name: reader.Who, party: party.Value}
	answer := s.run()
	switch {
	case answer.Granted() || s.decided:
	case !party.Known() && !Others(e).Denied():
		answer.Doubts = append([]Doubt{{About: phrase.Of("the identity of %s", reader.Who), Problem: party.Why()}}, answer.Doubts...)
	case s.party.Kind == evidence.ToChat:
		return s.eachMember(answer)
	}
	return answer
}

// eachMember covers a chat that holds no grant of its own, but whose members all may.
func (s search) eachMember(asChat Answer) Answer {
	roster, internal := s.e.Sharing.Rosters[s.party.ID], s.inTenant()
	if !roster.Known() || len(roster.Value) == 0 {
		return asChat
	}
	all := Answer{Route: phrase.Of("grants to each of its members")}
	for _, member := range roster.Value {
		s.party = evidence.Party{Kind: member.Kind, ID: member.Holder, InTenant: internal}
		switch own := s.run(); {
		case own.Denied():
			return asChat
		case !own.Granted():
			all = own
		}
	}
	return all
}

// Others reports whether anybody but the identity that reads can open the document.
func Others(e *evidence.Evidence) Answer {
	var answer Answer
	sharing, owner := e.Sharing, e.Meta.Value.Owner
	for _, source := range grantSources(e) {
		if !source.grants.Known() {
			answer.doubt(source.list, source.grants.Why())
		}
		for _, grant := range source.grants.Value {
			if grant.Holder != owner && grant.Holder != sharing.App.Value && grant.Kind != evidence.ByApp {
				answer.grant(source.route)
			}
		}
	}
	switch {
	case !sharing.Link.Known():
		answer.doubt(linkSettings, sharing.Link.Why())
	case sharing.Link.Value.Reach != evidence.Closed:
		answer.grant(linkRoute)
	case sharing.Link.Value.Inherits && sharing.Space.Value.Reach != evidence.Closed:
		answer.grant(publicSpaceRoute)
	}
	if e.Target.ReadAs == "user" || e.Meta.Known() && sharing.App.Known() && owner != sharing.App.Value {
		answer.grant(ownerRoute)
	}
	if sharing.Place.Value != evidence.InRoot {
		answer.doubt(phrase.Of("the document is not in the app's own root folder"), nil)
	}
	return answer
}
