package verify

import (
	"context"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
)

// Lookups remembers people, groups, parents and grants, so that verifications made
// together read each once. It never forgets: use a new one for each batch.
type Lookups struct{ answers sync.Map }

// sharedReader reads through a request's [Lookups], if it has any. What it returns must not be changed.
type sharedReader struct {
	client *feishu.Client
	known  *Lookups
}

func (r *round) shared() sharedReader { return sharedReader{r.feishu, r.Lookups} }

type question struct {
	about  string
	object link.Ref
	client *feishu.Client
}

func ask[T any](s sharedReader, about string, object link.Ref, read func() (T, error)) (T, error) {
	if s.known == nil {
		return read()
	}
	answer, _ := s.known.answers.LoadOrStore(question{about, object, s.client}, sync.OnceValues(read))
	return answer.(func() (T, error))()
}

func (s sharedReader) Identify(ctx context.Context, names []string) map[string]evidence.Fact[evidence.Party] {
	if s.known == nil {
		return s.client.Identify(ctx, names) // in one call
	}
	parties := map[string]evidence.Fact[evidence.Party]{}
	for _, name := range names {
		parties[name], _ = ask(s, "party", link.Ref{Token: name}, func() (evidence.Fact[evidence.Party], error) {
			return s.client.Identify(ctx, []string{name})[name], nil
		})
	}
	return parties
}

func (s sharedReader) Meta(ctx context.Context, object link.Ref) evidence.Fact[evidence.Meta] {
	meta, _ := ask(s, "metadata", object, func() (evidence.Fact[evidence.Meta], error) {
		return s.client.Metas(ctx, object.Kind, object.Token)[object.Token], nil
	})
	return meta
}

func (s sharedReader) Children(ctx context.Context, parent link.Ref) ([]evidence.Entry, error) {
	return ask(s, "children", parent, func() ([]evidence.Entry, error) { return s.client.Children(ctx, parent) })
}

func (s sharedReader) Node(ctx context.Context, ref link.Ref) (evidence.Node, error) {
	return ask(s, "node", ref, func() (evidence.Node, error) { return s.client.Node(ctx, ref) })
}

func (s sharedReader) Grants(ctx context.Context, object link.Ref, scope feishu.GrantScope) ([]evidence.Grant, error) {
	return ask(s, "grants "+string(scope), object, func() ([]evidence.Grant, error) { return s.client.Grants(ctx, object, scope) })
}

func (s sharedReader) LinkSharing(ctx context.Context, object link.Ref) (evidence.LinkSharing, error) {
	return ask(s, "link", object, func() (evidence.LinkSharing, error) { return s.client.LinkSharing(ctx, object) })
}

func (s sharedReader) Space(ctx context.Context, id string) (evidence.Space, error) {
	return ask(s, "space", link.Ref{Token: id}, func() (evidence.Space, error) { return s.client.Space(ctx, id) })
}

func (s sharedReader) Roster(ctx context.Context, kind evidence.HolderKind, id string) ([]evidence.Grant, error) {
	return ask(s, "roster "+string(kind), link.Ref{Token: id}, func() ([]evidence.Grant, error) { return s.client.Roster(ctx, kind, id) })
}

func (s sharedReader) IsInternal(ctx context.Context, chat string) (bool, error) {
	return ask(s, "internal", link.Ref{Token: chat}, func() (bool, error) { return s.client.IsInternal(ctx, chat) })
}

func (s sharedReader) Profile(ctx context.Context, openID string, above bool) (evidence.Profile, error) {
	about := "profile"
	if above {
		about = "profile and departments above"
	}
	return ask(s, about, link.Ref{Token: openID}, func() (evidence.Profile, error) { return s.client.Profile(ctx, openID, above) })
}
