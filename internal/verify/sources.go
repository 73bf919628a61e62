package verify

import (
	"context"
	"maps"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/checks/citation/support"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/web"
)

// Limits on what a model is asked in one round, and on the passages of one question.
const (
	maxQuestions    = 200
	questionsAtOnce = 4
	passageBytes    = 12_000
)

// readSources reads what the document cites, as far as the criteria need it.
func (r *round) readSources(ctx context.Context) error {
	want, blocks := r.Criteria.Document.Citations, r.e.Document.Value.Blocks
	var claims []citation.Claim
	if want.Supported {
		if err := r.Model.Validate(); err != nil {
			return err
		}
		claims = citation.Claims(blocks, evidence.ObjectID)
	}
	covers := map[string]bool{}
	for _, claim := range claims {
		for _, address := range claim.URLs {
			covers[address] = true
		}
	}
	var onWeb, onFeishu []web.Request
	for _, cited := range citation.Find(blocks, evidence.ObjectID) {
		request := web.Request{URL: cited.URL, Text: covers[cited.URL] || want.PublishedWithin > 0 && !r.Again}
		switch _, isFeishu := link.ParseOrToken(cited.URL); {
		case !request.Text && !want.Reachable:
		case isFeishu:
			request.Text = covers[cited.URL] // its date is in its metadata
			onFeishu = append(onFeishu, request)
		default:
			onWeb = append(onWeb, request)
		}
	}
	if len(onWeb)+len(onFeishu) == 0 {
		return nil
	}

	r.report(phrase.Count(len(onWeb)+len(onFeishu), "Reading %d cited source.", "Reading %d cited sources."))
	var documents map[string]evidence.Fact[evidence.Page]
	atOnce(
		func() { r.e.Sources.Pages = web.New(r.Web).Pages(ctx, onWeb) },
		func() { documents = r.readFeishuSources(ctx, onFeishu) },
	)
	maps.Copy(r.e.Sources.Pages, documents)
	if r.Model.BaseURL != "" && len(claims) > 0 {
		r.e.Sources.Model, r.e.Sources.Opinions = r.Model.Name, r.askModel(ctx, claims)
	}
	return nil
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
