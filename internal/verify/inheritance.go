package verify

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
)

// maxAncestors bounds the walk up a wiki.
const maxAncestors = 20

// readPlace finds where the document stands, and reads what it inherits there.
func (r *round) readPlace(ctx context.Context, readers []criteria.Reader) {
	e, sharing := r.e, &r.e.Sharing
	if sharing.Place.State != "" {
		return
	}
	folders := []string{feishu.RootFolder}
	for _, call := range r.calls() {
		if ref, ok := link.ParseOrToken(call.Parent); ok && ref.Kind != link.Wiki && call.Effect == run.Create && len(folders) < maxAncestors {
			folders = append(folders, ref.Token)
		}
	}
	listings := map[string]evidence.Fact[[]evidence.Entry]{}
	if under := r.Criteria.Document.Under; under != nil && under.Kind == link.Folder {
		folders, listings[under.Token] = append(folders, under.Token), e.Siblings
	}
	isPage := e.Node.Known()
	atOnce(func() { r.readNode(ctx) }, func() {
		if len(readers) == 0 {
			sharing.App = evidence.Of(r.feishu.AppID(ctx))
		}
	}, func() {
		if !isPage {
			readEach(&listings, folders, func(token string) ([]evidence.Entry, error) {
				return r.shared().Children(ctx, link.Ref{Kind: link.Folder, Token: token})
			})
		}
	})

	sharing.Place = evidence.Fact[evidence.Place]{State: evidence.Absent}
	if e.Node.Known() {
		sharing.Place = evidence.Of(evidence.InWiki, nil)
		r.readWikiInheritance(ctx)
		return
	}
	for _, folder := range slices.Backward(folders) {
		switch listing := listings[folder]; {
		case !slices.ContainsFunc(listing.Value, func(entry evidence.Entry) bool { return entry.ID == e.Target.ID && !entry.Shortcut }):
			if listing.State == evidence.Unreadable {
				sharing.Place = evidence.Of(evidence.Place(""), listing.Problem)
			}
		case folder == feishu.RootFolder:
			sharing.Place = evidence.Of(evidence.InRoot, nil)
			return
		default:
			sharing.Place = evidence.Of(evidence.InFolder, nil)
			r.readFolderInheritance(ctx, link.Ref{Kind: link.Folder, Token: folder})
			return
		}
	}
	if e.Node.State == evidence.Unreadable && sharing.Place.State == evidence.Absent {
		sharing.Place = evidence.Of(evidence.Place(""), e.Node.Problem)
	}
}

func (r *round) readFolderInheritance(ctx context.Context, folder link.Ref) {
	var grants evidence.Fact[[]evidence.Grant]
	var meta evidence.Fact[evidence.Meta]
	atOnce(func() { grants = evidence.Of(r.shared().Grants(ctx, folder, "")) }, func() { meta = r.shared().Meta(ctx, folder) })
	r.inherit(evidence.InFolder, grants)
	// A folder's owner is not among its collaborators.
	if meta.Known() {
		r.inherit(evidence.OwnsFolder, evidence.Of([]evidence.Grant{{Kind: evidence.ByOpenID, Holder: meta.Value.Owner, Level: evidence.Manage}}, nil))
	} else if meta.State == evidence.Unreadable && meta.Why().Cause != evidence.Unsupported {
		r.inherit(evidence.OwnsFolder, evidence.Of([]evidence.Grant(nil), meta.Problem))
	}
}

func (r *round) inherit(from evidence.Place, grants evidence.Fact[[]evidence.Grant]) {
	r.e.Sharing.Inherited = append(r.e.Sharing.Inherited, evidence.Inheritance{From: from, Grants: grants})
}

func (r *round) readWikiInheritance(ctx context.Context) {
	e, node := r.e, r.e.Node
	page := link.Ref{Kind: link.Wiki, Token: node.Value.Token}
	var withSubPages, alone evidence.Fact[[]evidence.Grant]
	atOnce(
		func() { withSubPages = evidence.Of(r.shared().Grants(ctx, page, feishu.WithSubPages)) },
		func() { alone = evidence.Of(r.shared().Grants(ctx, page, feishu.PageOnly)) },
		func() { r.readSpace(ctx) })
	r.inherit(evidence.InWiki, withSubPages)
	r.inherit(evidence.InWiki, alone)

	// Grants come down from each page above, and from the space, until a page stops inheriting.
	settings := e.Sharing.Link
	for steps := 0; settings.Known() && settings.Value.Inherits && node.Known() && node.Value.Parent != "" && steps < maxAncestors; steps++ {
		page.Token = node.Value.Parent
		atOnce(
			func() { node = evidence.Of(r.shared().Node(ctx, page)) },
			func() { settings = evidence.Of(r.shared().LinkSharing(ctx, page)) },
			func() { withSubPages = evidence.Of(r.shared().Grants(ctx, page, feishu.WithSubPages)) })
		r.inherit(evidence.UnderPage, withSubPages)
	}
	switch {
	case !settings.Known():
		r.inherit(evidence.InSpace, evidence.Of([]evidence.Grant(nil), settings.Why()))
		e.Sharing.Space = evidence.Of(evidence.Space{}, settings.Why())
	case !settings.Value.Inherits:
		e.Sharing.Space = evidence.Of(evidence.Space{}, nil) // however open it is, that stops above this page
	case !node.Known() || node.Value.Parent != "":
		r.inherit(evidence.InSpace, evidence.Of([]evidence.Grant(nil), node.Why()))
	default:
		r.inherit(evidence.InSpace, evidence.Of(r.shared().Roster(ctx, evidence.ToSpace, node.Value.Space)))
	}
}
