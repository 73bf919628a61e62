package feishu

import (
	"context"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

func (r *reading) asksForAccess() bool { return len(r.want.Readers) > 0 || r.want.AnybodyElse }

// readDirectSharing reads what settles access in the usual case.
func (r *reading) readDirectSharing(ctx context.Context) {
	names, highest := []string{r.want.Owner}, evidence.NoAccess
	for _, reader := range r.want.Readers {
		names = append(names, reader.Who)
		highest = max(highest, reader.Can)
	}
	reads := []func(){func() { r.facts.Parties = r.identify(ctx, names) }}
	if r.asksForAccess() || r.want.Exposure != nil {
		reads = append(reads, func() { r.facts.Link = r.linkSharing(ctx, r.document) })
	}
	if r.asksForAccess() {
		reads = append(reads, func() { r.facts.Collaborators = r.grantsOn(ctx, r.document, "") })
	}
	if len(r.want.Readers) > 0 {
		tokens := r.client.service.config.ReaderTokens
		r.facts.Tokens = make([]evidence.Fact[access.OwnAccess], len(tokens))
		for i, token := range tokens {
			reads = append(reads, func() { r.facts.Tokens[i] = evidence.Of(r.readOwnAccess(ctx, token, highest)) })
		}
	}
	providers.AtOnce(reads...)
}

func (r *reading) readOwnAccess(ctx context.Context, token string, upTo evidence.Level) (access.OwnAccess, error) {
	return r.ownAccess.Ask(ownAccessQuestion{token: token, document: r.document.ID, upTo: upTo}, func() (access.OwnAccess, error) {
		return r.client.service.client(token).ownAccess(ctx, r.document, upTo)
	})
}

// readIndirectSharing follows groups and inheritance, for as long as somebody is left without a route.
func (r *reading) readIndirectSharing(ctx context.Context) {
	if r.want.Exposure != nil {
		r.readSpace(ctx)
		if r.facts.Space.Value.Reach > *r.want.Exposure {
			r.readPlace(ctx) // a page above may keep the space's setting from reaching this one
		}
	}
	owner := r.want.Owner
	if access.KindOfID(owner) == access.ByOpenID && owner != r.facts.Owner.Value {
		providers.ReadEach(&r.facts.Profiles, []string{owner}, func(id string) (access.Profile, error) { return r.profile(ctx, id, false) })
	}
	// The place brings further grants, whose groups are then followed too.
	for _, step := range []func(context.Context){r.readMemberships, r.readPlace, r.readMemberships} {
		lacksAnybody := r.want.AnybodyElse && !r.facts.AnybodyElse().Granted()
		if !lacksAnybody && len(r.readersWithoutRoute()) == 0 {
			return
		}
		step(ctx)
	}
}

func (r *reading) readersWithoutRoute() []evidence.Reader {
	return slices.DeleteFunc(slices.Clone(r.want.Readers), func(reader evidence.Reader) bool { return r.facts.For(reader).Granted() })
}

func (r *reading) readSpace(ctx context.Context) {
	switch {
	case r.facts.Space.Asked():
	case r.node.Known():
		id := r.node.Value.space
		r.facts.Space = evidence.Of(r.spaces.Ask(id, func() (access.Space, error) { return r.client.space(ctx, id) }))
	case r.node.State == evidence.Unreadable:
		r.facts.Space = evidence.Failed[access.Space](r.node.Problem)
	}
}

// readMemberships reads who is behind each grant, and where the readers belong.
func (r *reading) readMemberships(ctx context.Context) {
	waiting := r.readersWithoutRoute()
	if len(waiting) == 0 {
		return
	}
	holders := r.facts.Grants()
	var people, chats []string
	for _, reader := range waiting {
		party := r.facts.Parties[reader.Who].Value
		switch party.Kind {
		case access.ToChat:
			chats = append(chats, party.ID)
			holders = append(holders, access.Grant{Kind: party.Kind, Holder: party.ID})
		case access.ByOpenID:
			people = append(people, party.ID)
		}
	}
	kinds := r.readGroups(ctx, holders)
	unidentified := r.unidentifiedHolders(kinds)
	hasDepartment := slices.Contains(slices.Collect(maps.Values(kinds)), access.ToDepartment)
	people = r.needingProfiles(people, hasDepartment, len(unidentified) > 0)
	providers.AtOnce(
		func() { maps.Copy(r.facts.Parties, r.identify(ctx, unidentified)) },
		func() {
			providers.ReadEach(&r.facts.Internal, chats, func(id string) (bool, error) {
				return r.internal.Ask(id, func() (bool, error) { return r.client.isInternal(ctx, id) })
			})
		},
		func() {
			providers.ReadEach(&r.facts.Profiles, people, func(id string) (access.Profile, error) { return r.profile(ctx, id, hasDepartment) })
		},
	)
}

// readGroups reads the members of the groups among holders, and of the groups among those. It returns the kind of every holder that it met.
func (r *reading) readGroups(ctx context.Context, holders []access.Grant) map[string]access.HolderKind {
	kinds := map[string]access.HolderKind{}
	for range access.MaxNesting {
		var groups []string
		for _, grant := range holders {
			if kinds[grant.Holder] == "" && grant.Kind.HasMembers() {
				groups = append(groups, grant.Holder)
			}
			kinds[grant.Holder] = grant.Kind
		}
		providers.ReadEach(&r.facts.Rosters, groups, func(id string) ([]access.Grant, error) { return r.membersOf(ctx, kinds[id], id) })
		holders = nil
		for _, id := range groups {
			holders = append(holders, r.facts.Rosters[id].Value...)
		}
	}
	return kinds
}

// unidentifiedHolders picks the people whom a grant names by something other than an open id.
func (r *reading) unidentifiedHolders(kinds map[string]access.HolderKind) (holders []string) {
	for holder, kind := range kinds {
		isOtherID := kind == access.ByEmail || kind == access.ByUnionID || kind == access.ByUserID
		if isOtherID && !r.facts.Parties[holder].Asked() {
			holders = append(holders, holder)
		}
	}
	return holders
}

// needingProfiles picks the people whose directory entry could settle something.
func (r *reading) needingProfiles(people []string, hasDepartment, hasOtherIDs bool) []string {
	if hasDepartment {
		// A profile that was read without the departments above must be read again.
		maps.DeleteFunc(r.facts.Profiles, func(_ string, p evidence.Fact[access.Profile]) bool { return p.Known() && !p.Value.Above.Asked() })
		return people
	}
	if hasOtherIDs {
		return people
	}
	// Whoever was not named by their open id was found in the directory, and is known to be in the tenant.
	return slices.DeleteFunc(people, func(id string) bool { return !r.facts.Parties[id].Asked() })
}
