package feishu

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// maxAncestors bounds the walk up a wiki, and the folders in which a document is looked for.
const maxAncestors = 20

// readPlace finds where the document stands, and reads what it inherits there.
func (r *reading) readPlace(ctx context.Context) {
	if r.facts.Place.Asked() {
		return
	}
	folders := r.likelyFolders()
	listed := make([]evidence.Fact[bool], len(folders))
	reads := []func(){func() { r.readNode(ctx) }}
	for i, folder := range folders {
		reads = append(reads, func() { listed[i] = r.standsIn(ctx, folder) })
	}
	if r.want.AnybodyElse {
		reads = append(reads, func() {
			r.facts.App = evidence.Of(r.appID.Ask(struct{}{}, func() (string, error) { return r.client.appID(ctx) }))
		})
	}
	providers.AtOnce(reads...)

	at := slices.IndexFunc(listed, func(isListed evidence.Fact[bool]) bool { return isListed.Value })
	unread := slices.IndexFunc(listed, func(isListed evidence.Fact[bool]) bool { return isListed.State == evidence.Unreadable })
	switch {
	case r.node.Known():
		r.facts.Place = evidence.Of(access.InWiki, nil)
		r.readWikiInheritance(ctx)
	case at >= 0 && folders[at].ID == rootFolder:
		r.facts.Place = evidence.Of(access.InRoot, nil)
	case at >= 0:
		r.facts.Place = evidence.Of(access.InFolder, nil)
		r.readFolderInheritance(ctx, folders[at])
	case unread >= 0 && folders[unread].ID == rootFolder && listed[unread].Problem.Cause == evidence.Denied:
		// An app may always list its own root, so this is no lasting limit on what it can see.
		r.facts.Place = evidence.Failed[access.Place](&evidence.Problem{Cause: evidence.Refused, Detail: listed[unread].Problem.Detail})
	case unread >= 0:
		r.facts.Place = evidence.Failed[access.Place](listed[unread].Problem)
	case r.node.State == evidence.Unreadable:
		r.facts.Place = evidence.Failed[access.Place](r.node.Problem)
	default:
		r.facts.Place = evidence.Fact[access.Place]{State: evidence.Absent}
	}
}

// likelyFolders lists the folders to look in, since no API tells a document's folder.
func (r *reading) likelyFolders() (folders []evidence.Ref) {
	if r.node.Known() {
		return nil
	}
	for _, parent := range slices.Concat([]evidence.Ref{r.want.Under}, r.want.Folders) {
		mayBeFolder := parent.ID != "" && parent.Kind != evidence.KindPage
		if mayBeFolder && len(folders) < maxAncestors {
			folders = append(folders, refTo(evidence.KindFolder, parent.ID))
		}
	}
	return append(folders, refTo(evidence.KindFolder, rootFolder))
}

func (r *reading) inherit(from access.Place, grants evidence.Fact[[]access.Grant]) {
	r.facts.Inherited = append(r.facts.Inherited, access.Inheritance{From: from, Grants: grants})
}

func (r *reading) readFolderInheritance(ctx context.Context, folder evidence.Ref) {
	var grants evidence.Fact[[]access.Grant]
	var meta evidence.Fact[evidence.Meta]
	providers.AtOnce(func() { grants = r.grantsOn(ctx, folder, "") }, func() { meta = r.session.meta(ctx, folder) })
	r.inherit(access.InFolder, grants)

	// A folder's owner is not among its collaborators.
	switch {
	case meta.Known():
		owner := access.Grant{Kind: access.ByOpenID, Holder: meta.Value.Owner, Level: evidence.Manage}
		r.inherit(access.OwnsFolder, evidence.Of([]access.Grant{owner}, nil))
	case meta.State == evidence.Unreadable && meta.Problem.Cause != evidence.Unsupported:
		r.inherit(access.OwnsFolder, evidence.Failed[[]access.Grant](meta.Problem))
	}
}

func (r *reading) readWikiInheritance(ctx context.Context) {
	page := refTo(evidence.KindPage, r.node.Value.token)
	var withSubPagesGrants, pageOnlyGrants evidence.Fact[[]access.Grant]
	providers.AtOnce(
		func() { withSubPagesGrants = r.grantsOn(ctx, page, withSubPages) },
		func() { pageOnlyGrants = r.grantsOn(ctx, page, pageOnly) },
		func() { r.readSpace(ctx) },
	)
	r.inherit(access.InWiki, withSubPagesGrants)
	r.inherit(access.InWiki, pageOnlyGrants)

	top, settings := r.climb(ctx)
	switch {
	case !settings.Known():
		r.inherit(access.InSpace, evidence.Failed[[]access.Grant](settings.Why()))
		r.facts.Space = evidence.Failed[access.Space](settings.Why())
	case !settings.Value.Inherits:
		r.facts.Space = evidence.Of(access.Space{}, nil) // however open it is, that stops above this page
	case !top.Known() || top.Value.parent != "":
		r.inherit(access.InSpace, evidence.Failed[[]access.Grant](top.Why()))
	default:
		r.inherit(access.InSpace, evidence.Of(r.membersOf(ctx, access.ToSpace, top.Value.space)))
	}
}

// climb collects the grants of each page above the document's, until a page stops inheriting.
// It returns the page at which it stopped, with its settings.
func (r *reading) climb(ctx context.Context) (node evidence.Fact[wikiNode], settings evidence.Fact[access.LinkSharing]) {
	node, settings = r.node, r.facts.Link
	for range maxAncestors {
		if !settings.Value.Inherits || node.Value.parent == "" {
			break
		}
		parent := refTo(evidence.KindPage, node.Value.parent)
		var grants evidence.Fact[[]access.Grant]
		providers.AtOnce(
			func() { node = evidence.Of(r.session.node(ctx, parent)) },
			func() { settings = r.linkSharing(ctx, parent) },
			func() { grants = r.grantsOn(ctx, parent, withSubPages) },
		)
		r.inherit(access.UnderPage, grants)
	}
	return node, settings
}
