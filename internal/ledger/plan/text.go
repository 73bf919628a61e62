package plan

import (
	"cmp"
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
		if item.Review != nil {
			reason = style.Sayf("%s (%s)", reason, describeSignature(item.Review.Signed))
		}
		if item.Edited {
			reason = style.Sayf("%s; %s", reason, phrase.Of("it has had ordinary edits since it was submitted"))
		}
		if len(item.WaitsFor) > 0 && item.State != Unsubmitted { // whose reason says so already
			reason = style.Sayf("%s; %s", reason, phrase.Of("waits for %s", strings.Join(item.WaitsFor, ", ")))
		}
		shown := appearances[item.State]
		table.Marked(render.Cell{Text: style.Say(shown.name), Outcome: string(shown.color)}, item.ID, reason)
		for _, limit := range item.Limits {
			table.Line("", "", style.Sayf("known limit: %s", limit))
		}
	}
	return table.String()
}

// describeSignature says whether a review is signed with the key that the plan gives. Any other signature proves nothing.
func describeSignature(isSigned bool) phrase.Phrase {
	if isSigned {
		return phrase.Of("signed review")
	}
	return phrase.Of("unsigned review")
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
	var h itemHistory
	for _, event := range s.History {
		if event.Item != item.ID {
			continue
		}
		at := phrase.Minute(event.At.Local())
		switch {
		case event.Submission != nil:
			table.Line(at, style.Sayf("submission %d by %s: %s", h.number+1, event.By, event.Submission.Scope))
			for _, detail := range detailsOf(style, event.Submission) {
				table.Line("", detail)
			}
		case event.Review != nil:
			isSigned := review{Event: &event, plan: s.Plan, history: h.digest}.isSignedBy(item.Reviewer)
			table.Line(at, style.Sayf("%s (%s)", describeReview(event.By, event.Review), describeSignature(isSigned)))
		case event.Block != nil:
			table.Line(at, style.Say(describeBlock(event.By, event.Block)))
		}
		h.add(s.Plan, &event)
	}
	return table.String()
}

// detailsOf returns a line for each of a submission's limits and deliverables, and one for its verdict.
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
	for _, other := range s.Others {
		lines = append(lines, describeDeliverable(style, other))
	}
	if s.Verdict == "" {
		return lines
	}
	return append(lines, style.Sayf("%s: %s", style.Verdict(s.Verdict), s.Summary))
}

func describeDeliverable(style render.Style, d receipt.Deliverable) string {
	if d.Kind == receipt.KindMessage && d.To != "" {
		return style.Sayf("the message %s to %s", d.Name, d.To)
	}
	return cmp.Or(d.URL, d.Name)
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
		criteria.Marked(progressCell(style, c.Status), c.ID, style.Sayf("%s (%s)", c.Text, c.Reason))
	}
	goal := style.Sayf("Goal") + "\n" + criteria.String()
	items := style.Sayf("Items") + "\n" + ItemsText(style, a.Items...)
	return head.String() + "\n" + goal + "\n" + items
}

func progressCell(style render.Style, progress Progress) render.Cell {
	switch progress {
	case Met:
		return style.StatusCell(receipt.Pass)
	case Undecided:
		return style.StatusCell(receipt.Unknown)
	}
	return render.Cell{Text: style.Sayf("open")}
}
