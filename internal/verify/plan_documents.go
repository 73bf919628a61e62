package verify

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/providers"
)

// maxLookups bounds the links to pages that are followed for one document, at a few a second.
const maxLookups = 50

// planDocuments plans the read of each target. One that was read is read again only if more is now wanted of it, and then without its body.
func (r *round) planDocuments(deliverables *reconcile.Deliverables, chats *reconcile.Chats) {
	needsNodes := r.hasUnexplainedPages(deliverables, chats)
	wants := map[string]providers.Want{}
	for _, t := range deliverables.Targets {
		if t.Origin != reconcile.Missing {
			want := wants[t.Ref.Key()] // two entries may describe one document
			want.Node = needsNodes
			want.Editor = want.Editor || r.Run != nil && r.needsEarlier(deliverables, t)
			wants[t.Ref.Key()] = r.addWants(want, t, deliverables.Readers(t))
		}
	}
	for _, t := range deliverables.Targets {
		key := t.Ref.Key()
		want, isNamed := wants[key]
		earlier, wasRead := r.documentWants[key]
		want.Node, want.Editor = want.Node || earlier.Node, want.Editor || earlier.Editor
		if !isNamed || wasRead && reflect.DeepEqual(earlier, want) {
			continue
		}
		r.documentWants[key] = want
		r.planDocument(t, want)
	}
}

// addWants adds to want what the checks of a target will ask about.
func (r *round) addWants(want providers.Want, t *reconcile.Target, readers []evidence.Reader) providers.Want {
	if r.Runs("access") {
		want.Readers = append(want.Readers, readers...)
		want.AnybodyElse = len(want.Readers) == 0
	}
	if r.Runs("owner") {
		want.Owner = cmp.Or(t.Want.Owner, want.Owner)
	}
	if r.Runs("exposure") && t.Want.Exposure != nil {
		want.Exposure = &t.Want.Exposure.Reach
	}
	if t.Want.Under != nil {
		want.Under = t.Want.Under.Ref
	}
	if t.Written == nil {
		return want
	}
	if parent, ok := r.parse(t.Written.Parent); ok {
		want.Folders = append(want.Folders, parent)
	}
	return want
}

func (r *round) planDocument(t *reconcile.Target, want providers.Want) {
	ref := t.Ref
	at := slices.IndexFunc(r.e.Documents, func(d *evidence.Document) bool { return d.Ref.Same(ref) })
	want.Content = r.Unchanged
	switch {
	case at < 0:
		at, r.e.Documents = len(r.e.Documents), append(r.e.Documents, &evidence.Document{Ref: ref})
	case r.e.Documents[at].Content.Known():
		want.Content = &r.e.Documents[at].Content.Value
	default:
		return // nothing more is asked of a document that could not be read
	}
	r.reads = append(r.reads, func(ctx context.Context) {
		read := r.readDocument(ctx, ref, want)
		read.Address = t.Address
		r.mu.Lock()
		defer r.mu.Unlock()
		r.e.Documents[at] = &read
	})
}

// readDocument reads a target, within the limits on all documents together.
func (r *round) readDocument(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	if want.Content != nil { // it is in memory already
		return r.session.Read(ctx, ref, want)
	}
	if !r.Providers.IsPlatform(ref.Provider) {
		r.readingFile.Lock()
		defer r.readingFile.Unlock()
	}
	if err := r.content.err(); err != nil {
		return evidence.Document{Ref: ref, ID: ref.ID, Content: tooMuchContent(err)}
	}
	read := r.session.Read(ctx, ref, want)
	read.Content = r.content.admit(read.Content)
	return read
}

// hasUnexplainedPages reports whether the run or a chat names a page that could show one of the targets, and is not known to.
func (r *round) hasUnexplainedPages(deliverables *reconcile.Deliverables, chats *reconcile.Chats) bool {
	var addresses []string
	if r.Run != nil {
		addresses = link.Find(r.Run.Reply)
	}
	for _, call := range r.Calls() {
		if call.Changes() {
			addresses = append(addresses, call.Document)
		}
		if call.Effect == run.Notify {
			addresses = append(addresses, link.Find(call.Content)...)
		}
	}
	for _, a := range chats.Announcements() {
		if len(a.Messages) == 0 {
			addresses = append(addresses, a.Links...)
		}
	}
	targets := map[string]bool{}
	for _, t := range deliverables.Targets {
		targets[t.Ref.Key()] = true
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		ref, _ := r.parse(address)
		written := deliverables.Find(ref)
		return ref.MayBePage() && !targets[ref.Key()] && (written == nil || !written.Created)
	})
}

// planLookups plans the small reads around the targets: their parents, their possible twins, and the pages that they link to.
func (r *round) planLookups(deliverables *reconcile.Deliverables) {
	for _, t := range deliverables.Targets {
		if t.Want.Under != nil {
			r.planChildren(t.Want.Under.Ref)
		}
		if !deliverables.Evidence(t).Content.Known() {
			continue
		}
		for _, twin := range deliverables.PossibleTwins(t) {
			r.planExistence(twin.Ref)
		}
		for _, bound := range r.Bound {
			if bound.Provider == t.Ref.Provider {
				r.planExistence(bound)
			}
		}
		r.planLinkedPages(deliverables, t)
	}
	if len(r.Links) > 0 {
		return
	}
	for _, ref := range deliverables.LeftBehind() {
		r.planExistence(ref)
	}
}

func (r *round) planChildren(parent evidence.Ref) {
	planFact(r, &r.e.Children, parent.Key(), func(ctx context.Context) evidence.Fact[[]evidence.Entry] {
		lister, err := providers.Find[providers.Lister](r.session, parent.Provider)
		if err != nil {
			return evidence.Failed[[]evidence.Entry](err)
		}
		return evidence.Of(lister.Children(ctx, parent))
	})
}

// planExistence asks whether a document that is no target exists, and what it is called.
func (r *round) planExistence(ref evidence.Ref) {
	if r.e.Document(ref) != nil {
		return
	}
	planFact(r, &r.e.Others, ref.Key(), func(ctx context.Context) evidence.Fact[evidence.Meta] {
		read := r.session.Read(ctx, ref, providers.Want{})
		return read.Summary()
	})
}

// planLinkedPages follows the links to pages on which the draft and the document disagree.
func (r *round) planLinkedPages(deliverables *reconcile.Deliverables, t *reconcile.Target) {
	read := deliverables.Evidence(t)
	stored := reconcile.LinkedObjects(read.Content.Value.Blocks, r.parse)
	if len(stored) == 0 || !r.Providers.IsPlatform(t.Ref.Provider) {
		return
	}
	var drafted []evidence.Ref
	if t.Draft != nil {
		drafted = reconcile.LinkedObjects(t.Draft.Blocks, r.parse)
	}
	for _, w := range deliverables.Writes(t) {
		drafted = append(drafted, reconcile.LinkedObjects(w.Blocks, r.parse)...)
	}
	if len(drafted) == 0 {
		return
	}
	pages := reconcile.PagesOnOneSide(drafted, stored)
	for _, page := range pages[:min(len(pages), maxLookups)] {
		planFact(r, &r.e.Resolved, page.Key(), func(ctx context.Context) evidence.Fact[string] {
			object, err := r.resolve(ctx, page)
			return evidence.Of(object.ID, err)
		})
	}
}

func (r *round) resolve(ctx context.Context, page evidence.Ref) (evidence.Ref, error) {
	resolver, err := providers.Find[providers.Resolver](r.session, page.Provider)
	if err != nil {
		return evidence.Ref{}, err
	}
	return resolver.Resolve(ctx, page)
}
