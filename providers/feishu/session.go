package feishu

import (
	"context"
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// session is the provider for one round of reads. It remembers people, groups, parents and grants,
// so that documents which have them in common ask once. What it returns must not be changed.
type session struct {
	client  *client
	isBatch bool

	nodes      memo.Memory[evidence.Ref, wikiNode]
	children   memo.Memory[evidence.Ref, []evidence.Entry]
	grants     memo.Memory[grantQuestion, []access.Grant]
	links      memo.Memory[evidence.Ref, access.LinkSharing]
	spaces     memo.Memory[string, access.Space]
	members    memo.Memory[string, []access.Grant]
	internal   memo.Memory[string, bool]
	profiles   memo.Memory[profileQuestion, access.Profile]
	people     memo.Memory[string, records.Value]
	ownAccess  memo.Memory[ownAccessQuestion, access.OwnAccess]
	appID      memo.Memory[struct{}, string]
	selfID     memo.Memory[struct{}, string]
	identities batchMemory[access.Party]
	metas      batchMemory[evidence.Meta]
}

var (
	_ providers.Lister       = (*session)(nil)
	_ providers.Resolver     = (*session)(nil)
	_ providers.MetaReader   = (*session)(nil)
	_ providers.Historian    = (*session)(nil)
	_ providers.Messenger    = (*session)(nil)
	_ providers.ReadTracker  = (*session)(nil)
	_ providers.RecordReader = (*session)(nil)
	_ providers.Directory    = (*session)(nil)
	_ providers.Doctor       = (*session)(nil)
)

type grantQuestion struct {
	object evidence.Ref
	scope  grantScope
}

type profileQuestion struct {
	openID    string
	withAbove bool
}

type ownAccessQuestion struct {
	token, document string
	upTo            evidence.Level
}

func (*session) Name() string { return Name }

func (*session) Parse(address string) (evidence.Ref, bool) { return Parse(address) }

func (*session) ParseRecords(address string) (evidence.Ref, bool) { return ParseRecords(address) }

func (s *session) Children(ctx context.Context, parent evidence.Ref) ([]evidence.Entry, error) {
	return s.children.Ask(parent, func() ([]evidence.Entry, error) {
		if parent.Kind != evidence.KindPage {
			return s.client.documentsInFolder(ctx, parent.ID)
		}
		page, err := s.node(ctx, parent)
		if err != nil {
			return nil, err
		}
		return s.client.documentsUnderPage(ctx, page)
	})
}

func (s *session) Resolve(ctx context.Context, page evidence.Ref) (evidence.Ref, error) {
	node, err := s.node(ctx, refTo(evidence.KindPage, page.ID))
	return node.object, err
}

func (s *session) Metas(ctx context.Context, refs []evidence.Ref) map[string]evidence.Fact[evidence.Meta] {
	byID := make(map[string]evidence.Ref, len(refs))
	for _, ref := range refs {
		byID[ref.ID] = ref
	}
	return s.metas.ask(slices.Sorted(maps.Keys(byID)), func(ids []string) map[string]evidence.Fact[evidence.Meta] {
		fresh := make([]evidence.Ref, len(ids))
		for i, id := range ids {
			fresh[i] = byID[id]
		}
		return s.client.metas(ctx, fresh)
	})
}

func (s *session) meta(ctx context.Context, ref evidence.Ref) evidence.Fact[evidence.Meta] {
	return s.Metas(ctx, []evidence.Ref{ref})[ref.ID]
}

func (s *session) ReadRevision(ctx context.Context, ref evidence.Ref, revision string) (evidence.Snapshot, error) {
	return s.client.documentAt(ctx, ref.ID, revision)
}

func (s *session) ReadBy(ctx context.Context, message string) ([]string, error) {
	return s.client.readBy(ctx, message)
}

func (s *session) node(ctx context.Context, ref evidence.Ref) (wikiNode, error) {
	return s.nodes.Ask(ref, func() (wikiNode, error) { return s.client.node(ctx, ref) })
}

func (s *session) identify(ctx context.Context, names []string) parties {
	return s.identities.ask(names, func(fresh []string) parties { return s.client.identify(ctx, fresh) })
}

func (s *session) grantsOn(ctx context.Context, object evidence.Ref, scope grantScope) evidence.Fact[[]access.Grant] {
	question := grantQuestion{object: object, scope: scope}
	return evidence.Of(s.grants.Ask(question, func() ([]access.Grant, error) { return s.client.grants(ctx, object, scope) }))
}

func (s *session) linkSharing(ctx context.Context, object evidence.Ref) evidence.Fact[access.LinkSharing] {
	return evidence.Of(s.links.Ask(object, func() (access.LinkSharing, error) { return s.client.linkSharing(ctx, object) }))
}

func (s *session) membersOf(ctx context.Context, kind access.HolderKind, id string) ([]access.Grant, error) {
	return s.members.Ask(id, func() ([]access.Grant, error) { return s.client.members(ctx, kind, id) })
}

func (s *session) profile(ctx context.Context, openID string, withAbove bool) (access.Profile, error) {
	question := profileQuestion{openID: openID, withAbove: withAbove}
	return s.profiles.Ask(question, func() (access.Profile, error) { return s.client.profile(ctx, openID, withAbove) })
}
