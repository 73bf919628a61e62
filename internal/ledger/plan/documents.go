package plan

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// documentsAtOnce is enough to reach the rate limit on reading bodies.
const documentsAtOnce = 8

// standing is the state in which one deliverable leaves its item, and why.
type standing struct {
	state State
	why   phrase.Phrase
	// isEdited says that it holds, but has had ordinary edits which no reviewer may have seen.
	isEdited bool
}

// holds is the standing of a deliverable that is as good as when it was submitted.
var holds = standing{state: Accepted}

// readDocuments fills in how the documents of some items stand now. It leaves out submissions that did not pass.
// An error is a fault in the set-up.
func (b Board) readDocuments(ctx context.Context, s *Status, items ...*Item) error {
	s.documents = map[string][]standing{}
	var reads errgroup.Group
	reads.SetLimit(documentsAtOnce)
	for _, item := range items {
		h := s.histories[item.ID]
		if h.latest == nil || h.latest.Submission.Verdict != receipt.Accepted {
			continue
		}
		documents := h.latest.Submission.Documents()
		standings := make([]standing, len(documents))
		s.documents[item.ID] = standings
		for i, submitted := range documents {
			reads.Go(func() (err error) {
				standings[i], err = documentCheck{board: b, history: h, submitted: submitted}.run(ctx)
				return err
			})
		}
	}
	return reads.Wait()
}

// documentCheck finds out whether one document of an item's latest submission still holds.
type documentCheck struct {
	board     Board
	history   itemHistory
	submitted ledger.Delivered
}

func (c documentCheck) run(ctx context.Context) (standing, error) {
	request := c.submitted.Document.Request()
	request.AllowHosts, request.Timeout = c.history.latest.Submission.AllowHosts, c.board.Timeout
	result, err := c.board.Verifier.Read(ctx, request)
	if err != nil {
		return standing{}, err
	}
	content := result.Outcome.Documents[0].Read.Content
	switch {
	case content.State == evidence.Absent:
		return c.stale(phrase.Of("its document was deleted")), nil
	case !content.Known():
		return c.unknown(content.Why().Phrase()), nil
	case ledger.ReadingOf(result, 0).Same(c.submitted.Reading):
		return holds, nil
	}
	return c.judgeEdit(ctx, content.Value)
}

// judgeEdit sets an edited document beside the text that was submitted.
func (c documentCheck) judgeEdit(ctx context.Context, now evidence.Snapshot) (standing, error) {
	l, v := c.board.Ledger, c.board.Verifier
	edited := c.stale(phrase.Of("its document was edited"))
	watch, err := l.WatchStartedBy(ctx, *c.history.latest, c.submitted.Document)
	if watch == nil {
		return edited, err
	}
	texts, err := l.Texts(ctx, *watch)
	if err != nil {
		return standing{}, err
	}
	// A review's signature covers the digest, so the stored text is trusted only if it has that digest.
	then := texts.Content
	if v.Digest(then) != c.submitted.Reading.Digest {
		return edited, nil
	}
	then.Title = c.submitted.Reading.Title

	drift := checks.FindDrift(then, now.Document, evidence.Parser(v.Providers.Parse).ID)
	switch {
	case drift.IsCertain():
		return c.stale(describeDrift(drift)), nil
	case !drift.IsRuledOut():
		return c.unknown(phrase.Of("some of its embedded content cannot be seen")), nil
	case v.Digest(now.Document) == c.submitted.Reading.Digest:
		return holds, nil
	}
	return c.judgeAdditions(ctx, *watch, now)
}

func describeDrift(drift checks.Drift) phrase.Phrase {
	const sectionLength = 40
	if drift.TitleChanged {
		return phrase.Of("the title of its document was changed")
	}
	section, _ := drift.Differences[0].Place()
	if section == "" {
		return phrase.Of("text of its document was lost or changed")
	}
	return phrase.Of("text of its document was lost or changed, in the section %q", phrase.Excerpt(section, sectionLength))
}

// judgeAdditions holds a document that has lost nothing to its criteria, since added text can break those too.
func (c documentCheck) judgeAdditions(ctx context.Context, watch ledger.Watch, now evidence.Snapshot) (standing, error) {
	conditions, err := c.board.Ledger.Conditions(ctx, watch)
	if err != nil {
		return standing{}, err
	}
	request, err := conditions.Request(c.submitted.Document, c.board.Verifier)
	if err != nil {
		return standing{}, err
	}
	request.Skip = slices.Concat(request.Skip, checksBeyondText())
	request.Unchanged, request.Timeout = &now, c.board.Timeout
	result, err := c.board.Verifier.Verify(ctx, request)
	if err != nil {
		return standing{}, err
	}
	switch result.Receipt.Verdict {
	case receipt.Accepted:
		return standing{state: Accepted, isEdited: true}, nil
	case receipt.Undetermined:
		return c.unknown(phrase.Of("it was edited, and %s cannot be decided", checksWith(receipt.Unknown, result))), nil
	}
	return c.stale(phrase.Of("its document was edited, and now fails %s", checksWith(receipt.Fail, result))), nil
}

// checksBeyondText lists the checks on which added text has no bearing. The draft is among them, since drift covers it.
func checksBeyondText() (ids []string) {
	for _, check := range checks.Table {
		isNeeded := check.ID == "target" || check.JudgesText
		if !isNeeded || check.ID == "draft" {
			ids = append(ids, check.ID)
		}
	}
	return ids
}

// checksWith names the checks that decided a verdict.
func checksWith(status receipt.Status, result verify.Result) string {
	var ids []string
	for _, check := range result.Receipt.Checks {
		if check.Status == status && !check.Advisory {
			ids = append(ids, check.ID)
		}
	}
	return strings.Join(slices.Compact(ids), ", ")
}

func (c documentCheck) stale(change phrase.Phrase) standing {
	return standing{state: Stale, why: c.history.submitAgain(change)}
}

func (c documentCheck) unknown(cause phrase.Phrase) standing {
	return standing{state: Unknown, why: phrase.Of("whether the document of submission %d still holds is not known: %s", c.history.number, cause)}
}
