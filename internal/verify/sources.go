package verify

import (
	"context"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/checks/citation/support"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// Limits on what a model is asked in one round, and on the passages of one question.
const (
	maxQuestions    = 200
	questionsAtOnce = 4
	passageBytes    = 12_000
)

// readSources reads what the documents cite, as far as the criteria need it.
func (r *round) readSources(ctx context.Context, deliverables *reconcile.Deliverables) error {
	var cited citedSources
	for _, t := range deliverables.Targets {
		content := deliverables.Evidence(t).Content
		if t.Want.Citations != nil && content.Known() && r.Runs("citations") {
			r.collectCitations(&cited, t.Want.Citations, content.Value.Blocks)
		}
	}
	if len(cited.requests) == 0 {
		return nil
	}
	if len(cited.claims) > 0 {
		if err := r.Model.Validate(); err != nil {
			return err
		}
	}
	r.report(phrase.Count(len(cited.requests), "Reading %d cited source.", "Reading %d cited sources."))
	r.e.Sources.Pages = r.readPages(ctx, cited.requests)
	if r.Model.BaseURL != "" && len(cited.claims) > 0 {
		r.e.Sources.Model, r.e.Sources.Opinions = r.Model.Name, r.askModel(ctx, cited.claims)
	}
	return nil
}

// citedSources is what all the documents need of their sources.
type citedSources struct {
	// claims are the sentences whose support is to be judged.
	claims   []citation.Claim
	requests []web.Request
	// index holds the place of each address's request.
	index map[string]int
}

func (c *citedSources) add(request web.Request) {
	if c.index == nil {
		c.index = map[string]int{}
	}
	at, isAsked := c.index[request.URL]
	if isAsked {
		c.requests[at].Text = c.requests[at].Text || request.Text
		return
	}
	c.index[request.URL], c.requests = len(c.requests), append(c.requests, request)
}

func (r *round) collectCitations(cited *citedSources, want *criteria.Citations, blocks []document.Block) {
	if want.Supported {
		claims := citation.Claims(blocks, r.parse.ID)
		cited.claims = append(cited.claims, claims...)
		for _, claim := range claims {
			for _, address := range claim.URLs {
				cited.add(web.Request{URL: address, Text: true})
			}
		}
	}
	needsDates := want.PublishedWithin > 0 && !r.Again
	if !want.Reachable && !needsDates {
		return
	}
	for _, source := range citation.Find(blocks, r.parse.ID) {
		_, isOnPlatform := r.parse(source.URL) // then its date is in its metadata
		cited.add(web.Request{URL: source.URL, Text: needsDates && !isOnPlatform})
	}
}

// readPages reads an object on a platform through its provider, since the host of its link shows only a sign-in page.
func (r *round) readPages(ctx context.Context, requests []web.Request) map[string]evidence.Fact[evidence.Page] {
	var onWeb []web.Request
	wantsText := map[string]bool{}
	for _, request := range requests {
		if _, isOnPlatform := r.parse(request.URL); isOnPlatform {
			wantsText[request.URL] = request.Text
		} else {
			onWeb = append(onWeb, request)
		}
	}
	options := r.Web
	options.AllowHosts = slices.Concat(options.AllowHosts, r.AllowHosts)
	var pages, objects map[string]evidence.Fact[evidence.Page]
	providers.AtOnce(
		func() { pages = web.New(options).Pages(ctx, onWeb) },
		func() {
			providers.ReadEach(&objects, slices.Collect(maps.Keys(wantsText)), func(address string) (evidence.Page, error) {
				ref, _ := r.parse(address)
				return r.readCitedObject(ctx, ref, wantsText[address])
			})
		},
	)
	maps.Copy(pages, objects)
	return pages
}

func (r *round) readCitedObject(ctx context.Context, ref evidence.Ref, wantsText bool) (page evidence.Page, err error) {
	if ref.Kind == evidence.KindPage {
		if ref, err = r.resolve(ctx, ref); err != nil {
			return page, err
		}
	}
	meta := r.readMeta(ctx, ref)
	if meta.State == evidence.Absent && ref.Kind == "" { // a bare id may be that of another kind of object
		return page, &evidence.Problem{Cause: evidence.Unsupported, Detail: "a mention without a link"}
	}
	if !meta.Known() {
		return page, meta.Why()
	}
	if wantsText {
		page, err = r.readCitedText(ctx, ref)
	}
	page.Published.At = meta.Value.Created
	return page, err
}

func (r *round) readMeta(ctx context.Context, ref evidence.Ref) evidence.Fact[evidence.Meta] {
	if reader, err := providers.Find[providers.MetaReader](r.session, ref.Provider); err == nil {
		return reader.Metas(ctx, []evidence.Ref{ref})[ref.ID]
	}
	read := r.session.Read(ctx, ref, providers.Want{Content: &evidence.Snapshot{}}) // with content given, the body is not read
	if !read.Meta.Asked() {
		return read.Summary()
	}
	return read.Meta
}

func (r *round) readCitedText(ctx context.Context, ref evidence.Ref) (evidence.Page, error) {
	if !ref.MayBeDocument() {
		return evidence.Page{Text: evidence.Failed[string](&evidence.Problem{Cause: evidence.Unsupported, Detail: string(ref.Kind)})}, nil
	}
	content := r.session.Read(ctx, ref, providers.Want{}).Content
	switch content.State {
	case evidence.Present:
		return web.PageOf(content.Value.Document), nil
	case evidence.Absent:
		return evidence.Page{}, content.Problem
	}
	return evidence.Page{Text: evidence.Failed[string](content.Why())}, nil
}

// askModel asks about each sentence and source that the words alone leave undecided.
func (r *round) askModel(ctx context.Context, claims []citation.Claim) map[string]map[string]evidence.Fact[evidence.Opinion] {
	opinions := map[string]map[string]evidence.Fact[evidence.Opinion]{}
	var mu sync.Mutex
	note := func(address, sentence string, opinion evidence.Opinion, err error) {
		mu.Lock()
		defer mu.Unlock()
		if opinions[address] == nil {
			opinions[address] = map[string]evidence.Fact[evidence.Opinion]{}
		}
		opinions[address][sentence] = evidence.Of(opinion, err)
	}

	var questions errgroup.Group
	questions.SetLimit(questionsAtOnce)
	library := support.NewLibrary(r.e.Sources)
	for i, question := range library.Questions(claims) {
		if i >= maxQuestions {
			note(question.URL, question.Sentence, evidence.Opinion{}, &evidence.Problem{Cause: evidence.TooLarge, Detail: "too many questions"})
			continue
		}
		passages := library.Passages(question, passageBytes)
		questions.Go(func() error {
			opinion, err := r.Model.Ask(ctx, question.Sentence, passages)
			note(question.URL, question.Sentence, opinion, err)
			return nil
		})
	}
	_ = questions.Wait() // a failure is noted as that question's answer
	return opinions
}
