package feishu

import (
	"context"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// reading is the read of one document. Calls that run at once each fill in their own part of it.
//
// The usual facts are asked for at once, beside the body. Groups, folders and wiki ancestors cost
// more, and are read only while somebody is left without a route.
type reading struct {
	*session
	want     providers.Want
	document evidence.Ref
	node     evidence.Fact[wikiNode]
	meta     evidence.Fact[evidence.Meta]
	content  evidence.Fact[evidence.Snapshot]
	facts    access.Facts
	// self is the id of the identity that reads. It is empty if that was not asked, or could not be read.
	self string
}

// Read reads a document by its own token, by its wiki page's, or by a bare one that could be either.
func (s *session) Read(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	r := &reading{session: s, want: want}
	if ref.Kind == evidence.KindPage {
		r.readPage(ctx, ref.ID)
		return r.result(ref)
	}
	r.readDocument(ctx, ref.ID)
	if ref.Kind == "" && r.content.State == evidence.Absent {
		asPage := &reading{session: s, want: want}
		asPage.readPage(ctx, ref.ID)
		if asPage.node.State != evidence.Absent {
			return asPage.result(ref)
		}
	}
	return r.result(ref)
}

func (r *reading) readPage(ctx context.Context, token string) {
	r.node = evidence.Of(r.session.node(ctx, refTo(evidence.KindPage, token)))
	object := r.node.Value.object
	switch {
	case !r.node.Known():
		r.content = evidence.Failed[evidence.Snapshot](r.node.Problem)
	case object.Kind != evidence.KindDocument:
		r.content = evidence.Failed[evidence.Snapshot](pageHolds(object.Kind))
	default:
		r.readDocument(ctx, object.ID)
	}
}

// pageHolds is the problem of a wiki page that shows another kind of object than was to be read.
func pageHolds(kind evidence.Kind) error {
	return &evidence.Problem{Cause: evidence.Unsupported, Detail: "the wiki page holds a " + string(kind)}
}

func (r *reading) readDocument(ctx context.Context, id string) {
	r.document = refTo(evidence.KindDocument, id)
	var body sync.WaitGroup
	defer body.Wait()
	body.Go(func() { r.readContent(ctx) })

	providers.AtOnce(
		func() { r.meta = r.session.meta(ctx, r.document) },
		func() { r.readNodeIfWanted(ctx) },
		func() { r.readDirectSharing(ctx) },
		func() { r.readSelfIfWanted(ctx) },
	)
	r.facts.AsUser = r.client.userToken != ""
	r.facts.Owner = evidence.Convert(r.meta, func(meta evidence.Meta) string { return meta.Owner })
	if r.meta.State == evidence.Absent {
		body.Wait()
		if !r.content.Known() {
			return // the rest would be asked of a document that is not there
		}
	}
	r.readIndirectSharing(ctx)
}

func (r *reading) readContent(ctx context.Context) {
	if r.want.Content != nil {
		r.content = evidence.Of(*r.want.Content, nil)
		return
	}
	r.content = evidence.Of(r.client.document(ctx, r.document.ID))
}

func (r *reading) readNodeIfWanted(ctx context.Context) {
	isWanted := r.want.Node || r.want.Exposure != nil
	if r.want.Under.Kind == evidence.KindPage && !isWanted {
		// In a batch, one listing places all the pages under a parent, so only a stray needs a read of its own.
		isWanted = !r.isBatch || !r.standsIn(ctx, r.want.Under).Value
	}
	if isWanted {
		r.readNode(ctx)
	}
}

// standsIn reports whether the listing of a folder or a page shows the document.
func (r *reading) standsIn(ctx context.Context, parent evidence.Ref) evidence.Fact[bool] {
	entries, err := r.Children(ctx, parent)
	if evidence.Lists(entries, r.document.ID) {
		return evidence.Of(true, nil)
	}
	return evidence.Of(false, err)
}

// readNode finds the document's wiki page. The service allows only 100 such reads a minute.
func (r *reading) readNode(ctx context.Context) {
	if !r.node.Asked() {
		r.node = evidence.Of(r.session.node(ctx, r.document))
	}
}

func (r *reading) result(asked evidence.Ref) evidence.Document {
	d := evidence.Document{
		Ref: asked, ID: r.document.ID, ReadAs: r.client.identity(), Losses: document.Converted,
		Content: r.content, Meta: r.meta, People: r.facts.People(),
	}
	d.EditedByOther = r.self != "" && r.meta.Value.Editor != "" && r.meta.Value.Editor != r.self
	d.Node = evidence.Convert(r.node, func(node wikiNode) evidence.Node { return evidence.Node{ID: node.token, Parent: node.parent} })
	_, d.HoldsRecords = holdersOfObjects[r.node.Value.object.Kind]
	if r.content.Problem != nil {
		d.Content.Problem = r.suggestUserToken(r.content.Problem)
	}
	if !r.content.Known() {
		return d
	}
	for _, reader := range r.want.Readers {
		d.Readers = append(d.Readers, evidence.ReaderAccess{Reader: reader, Access: r.facts.For(reader)})
	}
	if r.want.AnybodyElse {
		d.AnybodyElse = new(r.facts.AnybodyElse())
	}
	if r.want.Exposure != nil {
		d.Exposure = r.facts.Exposure(r.node.State)
	}
	if r.want.Owner != "" {
		d.People[r.want.Owner] = r.facts.Person(r.want.Owner)
	}
	return d
}
