package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func (r *round) readFeishu(ctx context.Context) (err error) {
	e := r.e
	if e.Target.Address == "" && !r.canSearch() {
		return nil
	}
	if r.feishu, err = r.Client(r.anyLink(e.Target)); err != nil {
		return err
	}
	e.Target.ReadAs = r.feishu.Identity()
	r.findTarget(ctx)

	switch ref, _ := link.ParseOrToken(e.Target.Address); {
	case e.Target.Address == "":
	case ref.Kind == link.Wiki:
		r.readWikiPage(ctx, ref.Token)
	default:
		before := *e
		if r.readDocument(ctx, ref.Token); ref.Kind == "" && e.Document.State == evidence.Absent && !r.isKnownID(ref.Token) {
			// A bare token may be a wiki page's. If it is not, the document stays absent.
			if node := evidence.Of(r.shared().Node(ctx, link.Ref{Kind: link.Wiki, Token: ref.Token})); node.State != evidence.Absent {
				*e, e.Node = before, node
				r.readWikiPage(ctx, ref.Token)
			}
		}
	}
	for _, problem := range []*evidence.Problem{e.Document.Problem, e.Siblings.Problem} {
		if problem != nil && problem.Cause == evidence.Credentials && !e.Document.Known() {
			return fmt.Errorf("cannot sign in to Feishu: %w; check FEISHU_APP_ID and FEISHU_APP_SECRET (or FEISHU_USER_TOKEN), or run acceptcheck doctor", problem)
		}
	}
	return nil
}

// isKnownID reports whether a bare token is certain not to be a wiki page's.
func (r *round) isKnownID(token string) bool {
	return r.Again || slices.ContainsFunc(reconcile.Documents(r.Run), func(w reconcile.Written) bool { return w.Created && w.Ref.Token == token })
}

// findTarget settles what the log alone could not: which of several documents has the title
// or is the one that the reply links, or which one under the parent.
func (r *round) findTarget(ctx context.Context) {
	e, title := r.e, r.Criteria.Document.Title
	if e.Target.Address == "" {
		r.readSiblings(ctx)
		for _, entry := range e.Siblings.Value {
			if e.Siblings.Known() && !entry.Shortcut && title.Is(entry.Title) {
				e.Target.Address, e.Target.Searched = entry.ID, true
			}
		}
		return
	}
	written := reconcile.Documents(r.Run)
	if len(written) < 2 || r.Address != "" || r.Criteria.Document.URL != "" {
		return
	}
	var untitled, pages []string
	for _, w := range written[max(len(written)-maxLookups, 0):] {
		if title != nil && w.Title == "" {
			untitled = append(untitled, w.Ref.Token)
		}
	}
	for _, address := range reconcile.DocumentLinks(link.Find(r.Run.Reply)) {
		if ref, _ := link.Parse(address); ref.Kind == link.Wiki && len(pages) < maxLookups {
			pages = append(pages, ref.Token)
		}
	}
	atOnce(func() { r.readTitles(ctx, untitled) }, func() { r.resolve(ctx, pages) })
	for i, w := range written {
		written[i].Title = cmp.Or(w.Title, e.Others[w.Ref.Token].Value.Title)
	}
	e.Target.Address = reconcile.Choose(written, title, r.Run.Reply, e).Address
}

func (r *round) readTitles(ctx context.Context, ids []string) {
	readEach(&r.e.Others, ids, func(id string) (evidence.Meta, error) { return r.feishu.Title(ctx, id) })
}

// maxLookups bounds the other documents and wiki links that are looked up, at a few a second.
const maxLookups = 50

func (r *round) readWikiPage(ctx context.Context, token string) {
	e := r.e
	if e.Node.State == "" {
		e.Node = evidence.Of(r.shared().Node(ctx, link.Ref{Kind: link.Wiki, Token: token}))
	}
	switch object := e.Node.Value.Object; {
	case !e.Node.Known():
		e.Document = evidence.Of(evidence.Snapshot{}, e.Node.Problem)
	case object.Kind != link.Docx:
		e.Document = evidence.Of(evidence.Snapshot{}, &evidence.Problem{Cause: evidence.Unsupported, Detail: "the wiki page holds a " + string(object.Kind)})
	default:
		r.readDocument(ctx, object.Token)
	}
}

// readDocument reads the body, and beside it all that does not depend on the body.
func (r *round) readDocument(ctx context.Context, id string) {
	e, want := r.e, r.Criteria.Document
	e.Target.ID = id
	var body sync.WaitGroup
	body.Go(func() {
		if r.Unchanged != nil {
			e.Document = evidence.Of(*r.Unchanged, nil)
		} else {
			e.Document = evidence.Of(r.feishu.Document(ctx, id))
		}
	})

	names := r.namesToIdentify()
	first := slices.Concat(r.directSharingReads(ctx), r.earlyTalkReads(ctx), []func(){
		func() { e.Parties = r.shared().Identify(ctx, names) },
		func() { r.readSiblings(ctx) },
		func() {
			if e.Meta = r.Meta; e.Meta.State == "" {
				e.Meta = r.feishu.Metas(ctx, link.Docx, id)[id]
			}
		},
	})
	underPage := want.Under != nil && want.Under.Kind == link.Wiki
	if underPage && r.Lookups == nil || r.checksExposure() || r.runNamesOtherTokens() {
		first = append(first, func() { r.readNode(ctx) })
	}
	atOnce(first...)
	// In a batch one listing places all the pages under a parent, so only a stray needs a read of its own.
	if underPage && !slices.ContainsFunc(e.Siblings.Value, func(entry evidence.Entry) bool { return entry.ID == id && !entry.Shortcut }) {
		r.readNode(ctx)
	}
	if e.Meta.State == evidence.Absent {
		if body.Wait(); !e.Document.Known() {
			return // the rest would be asked of a document that is not there
		}
	}
	r.readTalk(ctx)
	r.readIndirectSharing(ctx)

	if body.Wait(); e.Document.Known() {
		r.readOthers(ctx)
		r.resolveLinks(ctx)
	}
}

func (r *round) readSiblings(ctx context.Context) {
	if under := r.Criteria.Document.Under; under != nil && r.e.Siblings.State == "" {
		r.e.Siblings = evidence.Of(r.shared().Children(ctx, under.Ref))
	}
}

// readNode finds the target's wiki page. The service allows only 100 such reads a minute, so it is asked for only when needed.
func (r *round) readNode(ctx context.Context) {
	if r.e.Node.State == "" {
		r.e.Node = evidence.Of(r.shared().Node(ctx, link.Ref{Kind: link.Docx, Token: r.e.Target.ID}))
	}
}

// runNamesOtherTokens reports whether the run has a token that could be the target's wiki page.
func (r *round) runNamesOtherTokens() bool {
	if r.Run == nil {
		return false
	}
	named := link.Find(r.Run.Reply)
	for _, call := range r.Run.Calls {
		if call.Changes() {
			named = append(named, call.Document)
		}
	}
	return slices.ContainsFunc(named, r.mayBeTargetsPage)
}

func (r *round) mayBeTargetsPage(address string) bool {
	ref, ok := link.ParseOrToken(address)
	return ok && (ref.Kind == link.Wiki || ref.Kind == "") && !r.e.IsTarget(address)
}

// readOthers asks whether the documents that could be the target's twins still exist.
func (r *round) readOthers(ctx context.Context) {
	var tokens []string
	if _, isToken := link.ParseOrToken(r.Bound); isToken && r.Bound != r.e.Target.ID {
		tokens = append(tokens, r.Bound)
	}
	for _, other := range reconcile.Documents(r.Run) {
		if other.Created && !r.e.IsTarget(other.Address) && len(tokens) < maxLookups &&
			(other.Title == "" || document.Fold(other.Title) == document.Fold(r.e.Document.Value.Title)) {
			tokens = append(tokens, other.Ref.Token)
		}
	}
	r.readTitles(ctx, tokens)
}

// resolveLinks follows the wiki links on which the draft and the document disagree.
func (r *round) resolveLinks(ctx context.Context) {
	refsOf := func(blocks []document.Block) map[link.Ref]bool {
		refs := map[link.Ref]bool{}
		for span := range document.Links(blocks) {
			if ref, ok := link.ParseOrToken(span.Link); ok {
				refs[ref] = true
			}
		}
		return refs
	}
	stored := refsOf(r.e.Document.Value.Blocks)
	if len(stored) == 0 {
		return
	}
	draft := r.Draft
	if draft == nil {
		draft = new(reconcile.Rebuild(reconcile.Writes(r.Run, r.e)).Document)
	}
	drafted := refsOf(draft.Blocks)
	var tokens []string
	for _, ref := range slices.Concat(slices.Collect(maps.Keys(stored)), slices.Collect(maps.Keys(drafted))) {
		if ref.Kind == link.Wiki && stored[ref] != drafted[ref] && len(drafted) > 0 && len(tokens) < maxLookups {
			tokens = append(tokens, ref.Token)
		}
	}
	r.resolve(ctx, tokens)
}

func (r *round) resolve(ctx context.Context, wikiTokens []string) {
	readEach(&r.e.Resolved, wikiTokens, func(token string) (string, error) {
		node, err := r.shared().Node(ctx, link.Ref{Kind: link.Wiki, Token: token})
		return node.Object.Token, err
	})
}
