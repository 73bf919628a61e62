package plan

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// appearance is how a state is shown.
type appearance struct {
	name phrase.Phrase
	// color is the verdict whose colour it takes, if any.
	color receipt.Verdict
}

var appearances = map[State]appearance{
	Unsubmitted: {name: phrase.Of("unsubmitted")},
	Unlocked:    {name: phrase.Of("unlocked")},
	InReview:    {name: phrase.Of("in review"), color: receipt.Blocked},
	Returned:    {name: phrase.Of("returned"), color: receipt.Rejected},
	Blocked:     {name: phrase.Of("blocked"), color: receipt.Blocked},
	Unknown:     {name: phrase.Of("unknown"), color: receipt.Blocked},
	Stale:       {name: phrase.Of("stale"), color: receipt.Rejected},
	Accepted:    {name: phrase.Of("accepted"), color: receipt.Accepted},
}

// ItemsText gives each item a line.
func ItemsText(style render.Style, items ...ItemStatus) string {
	table := render.Table{Style: style, Indent: "  "}
	for _, item := range items {
		reason := item.Reason
		if len(item.WaitsFor) > 0 && item.State != Unsubmitted { // whose reason says so already
			reason = style.Sayf("%s; %s", reason, phrase.Of("waits for %s", strings.Join(item.WaitsFor, ", ")))
		}
		shown := appearances[item.State]
		table.Marked(render.Cell{Text: style.Say(shown.name), Outcome: string(shown.color)}, item.ID, reason)
	}
	return table.String()
}

// Text lists the items. Given one of them, it adds its history, and whether its gate is open.
func (s *Status) Text(style render.Style, only *Item) string {
	heading := receipt.Inert(style.Sayf("%s, revision %d", s.Plan, s.Revision))
	text := heading + "\n\n" + ItemsText(style, s.Items...)
	if only == nil {
		return text
	}
	if history := s.historyText(style, only); history != "" {
		text += "\n" + style.Sayf("History") + "\n" + history
	}
	return text + "\n" + receipt.Inert(style.Say(s.explainGate(only))) + "\n"
}

func (s *Status) historyText(style render.Style, item *Item) string {
	table := render.Table{Style: style, Indent: "  "}
	submissions := 0
	for _, event := range s.History {
		if event.Item != item.ID {
			continue
		}
		at := event.At.Local().Format("2006-01-02 15:04")
		switch {
		case event.Submission != nil:
			submissions++
			table.Line(at, style.Sayf("submission %d by %s: %s", submissions, event.By, event.Submission.Scope))
			for _, detail := range detailsOf(style, event.Submission) {
				table.Line("", detail)
			}
		case event.Review != nil:
			table.Line(at, style.Say(describeReview(event.By, event.Review)))
		case event.Block != nil:
			table.Line(at, style.Say(describeBlock(event.By, event.Block)))
		}
	}
	return table.String()
}

// detailsOf returns a line for each of a submission's limits and documents, and one for its verdict.
func detailsOf(style render.Style, s *ledger.Submission) (lines []string) {
	for _, limit := range s.Limits {
		lines = append(lines, style.Sayf("known limit: %s", limit))
	}
	for _, d := range s.Documents() {
		where := d.Document.Link()
		if d.Reading.Revision != "" {
			where = style.Sayf("%s, revision %s", where, d.Reading.Revision)
		}
		lines = append(lines, where)
	}
	return append(lines, style.Sayf("%s: %s", style.Verdict(s.Verdict), s.Summary))
}

func describeReview(by string, review *ledger.Review) phrase.Phrase {
	switch {
	case !review.Accepted:
		return phrase.Of("%s asks for changes to submission %d: %s", by, review.Submission, review.Note)
	case review.Note == "":
		return phrase.Of("%s accepted submission %d", by, review.Submission)
	}
	return phrase.Of("%s accepted submission %d: %s", by, review.Submission, review.Note)
}

func describeBlock(by string, block *ledger.Block) phrase.Phrase {
	if block.Awaiting != "" {
		return phrase.Of("%s awaits: %s", by, block.Awaiting)
	}
	return phrase.Of("%s ended the wait: %s", by, block.Resolved)
}

// Text gives the verdict, the goal's criteria, and the items.
func (a *Audit) Text(style render.Style) string {
	head := render.Table{Style: style}
	head.Marked(style.VerdictCell(a.Verdict), a.Summary)
	head.Line("", a.Objective)

	criteria := render.Table{Style: style, Indent: "  "}
	for _, c := range a.Criteria {
		criteria.Marked(style.StatusCell(c.Status), c.ID, style.Sayf("%s (%s)", c.Text, c.Reason))
		for _, limit := range c.Limits {
			criteria.Line("", "", style.Sayf("known limit: %s", limit))
		}
	}
	goal := style.Sayf("Goal") + "\n" + criteria.String()
	items := style.Sayf("Items") + "\n" + ItemsText(style, a.Items...)
	return head.String() + "\n" + goal + "\n" + items
}
