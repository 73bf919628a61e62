package verify

import (
	"context"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/access"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func (r *round) checksAccess() bool {
	return r.Runs("access") && (!r.Again || len(r.Criteria.Document.Readers) > 0)
}

func (r *round) checksExposure() bool {
	return r.Criteria.Document.Exposure != nil && r.Runs("exposure")
}

func (r *round) namesToIdentify() []string {
	var names []string
	if r.Runs("owner") {
		names = append(names, r.Criteria.Document.Owner)
	}
	for _, reader := range r.Criteria.Document.Readers {
		if r.checksAccess() {
			names = append(names, reader.Who)
		}
	}
	for _, wanted := range r.notifications() {
		names = slices.Concat(names, []string{wanted.Chat, wanted.Person}, wanted.Mentions, wanted.ReadBy)
	}
	for _, call := range r.calls() {
		if call.Effect == run.Share && r.checksAccess() || call.Effect == run.Notify && len(r.notifications()) > 0 {
			names = append(names, call.Who, call.Chat)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

func (r *round) calls() []run.Call {
	if r.Run == nil {
		return nil
	}
	return r.Run.Calls
}

// directSharingReads are those that settle access in the usual case.
func (r *round) directSharingReads(ctx context.Context) (reads []func()) {
	sharing, target := &r.e.Sharing, link.Ref{Kind: link.Docx, Token: r.e.Target.ID}
	if r.checksAccess() || r.checksExposure() {
		reads = append(reads, func() { sharing.Link = evidence.Of(r.shared().LinkSharing(ctx, target)) })
	}
	if !r.checksAccess() {
		return reads
	}
	reads = append(reads, func() { sharing.Collaborators = evidence.Of(r.shared().Grants(ctx, target, "")) })
	readers := access.Readers(r.Criteria, r.Run, r.e)
	if len(readers) == 0 {
		return reads
	}
	highest := slices.MaxFunc(readers, func(a, b criteria.Reader) int { return int(a.Can - b.Can) }).Can
	sharing.Tokens = make([]evidence.Fact[evidence.OwnAccess], len(r.feishu.Readers()))
	for i, client := range r.feishu.Readers() {
		reads = append(reads, func() { sharing.Tokens[i] = evidence.Of(client.OwnAccess(ctx, target.Token, highest)) })
	}
	return reads
}

// readIndirectSharing follows groups and inheritance, for as long as somebody is left without a route.
func (r *round) readIndirectSharing(ctx context.Context) {
	e := r.e
	if r.checksExposure() {
		if r.readSpace(ctx); e.Sharing.Space.Value.Reach > r.Criteria.Document.Exposure.Reach {
			r.readPlace(ctx, nil) // a page above may keep the space's setting from reaching this one
		}
	}
	if owner := r.Criteria.Document.Owner; r.Runs("owner") && evidence.KindOfID(owner) == evidence.ByOpenID && owner != e.Meta.Value.Owner {
		readEach(&e.Sharing.Profiles, []string{owner}, func(id string) (evidence.Profile, error) { return r.feishu.Profile(ctx, id, false) })
	}
	if !r.checksAccess() {
		return
	}
	readers := access.Readers(r.Criteria, r.Run, e)
	for _, step := range []func(context.Context, []criteria.Reader){r.readMemberships, r.readPlace, r.readMemberships} {
		waiting := slices.DeleteFunc(slices.Clone(readers), func(reader criteria.Reader) bool { return access.For(e, reader).Granted() })
		if len(waiting) == 0 && (len(readers) > 0 || access.Others(e).Granted()) {
			return
		}
		step(ctx, waiting)
	}
}

func (r *round) readSpace(ctx context.Context) {
	switch e := r.e; {
	case e.Sharing.Space.State != "":
	case e.Node.Known():
		e.Sharing.Space = evidence.Of(r.shared().Space(ctx, e.Node.Value.Space))
	case e.Node.State == evidence.Unreadable:
		e.Sharing.Space = evidence.Of(evidence.Space{}, e.Node.Problem)
	}
}

// readMemberships reads who is behind each grant, and where the readers belong.
func (r *round) readMemberships(ctx context.Context, readers []criteria.Reader) {
	if len(readers) == 0 {
		return
	}
	e, holders := r.e, access.Grants(r.e)
	var people, chats []string
	for _, reader := range readers {
		switch party := e.Parties[reader.Who].Value; party.Kind {
		case evidence.ToChat:
			chats, holders = append(chats, party.ID), append(holders, evidence.Grant{Kind: party.Kind, Holder: party.ID})
		case evidence.ByOpenID:
			people = append(people, party.ID)
		}
	}

	kinds := map[string]evidence.HolderKind{}
	for range access.MaxNesting {
		var groups []string
		for _, grant := range holders {
			if _, seen := kinds[grant.Holder]; !seen && grant.Kind.HasMembers() {
				groups = append(groups, grant.Holder)
			}
			kinds[grant.Holder] = grant.Kind
		}
		readEach(&e.Sharing.Rosters, groups, func(id string) ([]evidence.Grant, error) { return r.shared().Roster(ctx, kinds[id], id) })
		holders = nil
		for _, id := range groups {
			holders = append(holders, e.Sharing.Rosters[id].Value...)
		}
	}

	var others []string // holders who are named by something other than an open id
	hasDepartment := false
	for holder, kind := range kinds {
		hasDepartment = hasDepartment || kind == evidence.ToDepartment
		if _, known := e.Parties[holder]; !known && (kind == evidence.ByEmail || kind == evidence.ByUnionID || kind == evidence.ByUserID) {
			others = append(others, holder)
		}
	}
	if hasDepartment {
		maps.DeleteFunc(e.Sharing.Profiles, func(_ string, p evidence.Fact[evidence.Profile]) bool { return p.Known() && p.Value.Above.State == "" })
	} else if len(others) == 0 {
		people = slices.DeleteFunc(people, func(id string) bool { _, byID := e.Parties[id]; return !byID }) // the rest are known to be in the tenant
	}
	atOnce(
		func() { maps.Copy(e.Parties, r.shared().Identify(ctx, others)) },
		func() {
			readEach(&e.Sharing.Internal, chats, func(id string) (bool, error) { return r.shared().IsInternal(ctx, id) })
		},
		func() {
			readEach(&e.Sharing.Profiles, people, func(id string) (evidence.Profile, error) { return r.shared().Profile(ctx, id, hasDepartment) })
		})
}
