package plan

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// looks holds each state's name, and the verdict whose colour it takes.
var looks = map[State]struct {
	name phrase.Phrase
	like receipt.Verdict
}{
	Unsubmitted: {name: phrase.Of("unsubmitted")},
	Unlocked:    {name: phrase.Of("unlocked")},
	InReview:    {phrase.Of("in review"), receipt.Blocked},
	Returned:    {phrase.Of("returned"), receipt.Rejected},
	Blocked:     {phrase.Of("blocked"), receipt.Blocked},
	Unknown:     {phrase.Of("unknown"), receipt.Blocked},
	Stale:       {phrase.Of("stale"), receipt.Rejected},
	Accepted:    {phrase.Of("accepted"), receipt.Accepted},
}

// ItemsText gives each item a line.
func ItemsText(style render.Style, items ...ItemStatus) string {
	table := render.Table{Style: style, Indent: "  "}
	for _, item := range items {
		look, reason := looks[item.State], item.Reason
		if len(item.WaitsFor) > 0 && item.State != Unsubmitted {
			reason = style.Sayf("%s; %s", reason, phrase.Of("waits for %s", strings.Join(item.WaitsFor, ", ")))
		}
		table.Row(render.Cell{Text: style.Say(look.name), Outcome: string(look.like)}, render.Cell{Text: item.ID}, render.Cell{Text: reason})
	}
	return table.String()
}

// Text lists the items. Given one of them, it adds whether its gate is open, and its history.
func (s *Status) Text(style render.Style, only *Item) string {
	text := receipt.Inert(style.Sayf("%s, revision %d", s.Plan, s.Revision)) + "\n\n" + ItemsText(style, s.Items...)
	if only == nil {
		return text
	}
	history := render.Table{Style: style, Indent: "  "}
	number := 0
	for _, event := range s.History {
		if event.Item != only.ID {
			continue
		}
		if event.Submission != nil {
			number++
		}
		at := event.At.Local().Format("2006-01-02 15:04")
		for _, line := range describe(style, event, number) {
			history.Line(at, style.Say(line))
			at = ""
		}
	}
	if lines := history.String(); lines != "" {
		text += "\n" + style.Sayf("History") + "\n" + lines
	}
	return text + "\n" + receipt.Inert(style.Say(s.explainGate(only))) + "\n"
}

func describe(style render.Style, event ledger.Event, number int) (lines []phrase.Phrase) {
	switch s, review := event.Submission, event.Review; {
	case s != nil:
		lines = append(lines, phrase.Of("submission %d by %s: %s", number, event.By, s.Scope))
		for _, limit := range s.Limits {
			lines = append(lines, phrase.Of("known limit: %s", limit))
		}
		if where := s.Document.Link(); s.Reading.Revision != "" {
			lines = append(lines, phrase.Of("%s, revision %s", where, s.Reading.Revision))
		} else if where != "" {
			lines = append(lines, phrase.Plain(where))
		}
		return append(lines, phrase.Of("%s: %s", style.Verdict(s.Verdict), s.Summary))
	case review != nil && review.Accepted && review.Note == "":
		return append(lines, phrase.Of("%s accepted submission %d", event.By, review.Submission))
	case review != nil && review.Accepted:
		return append(lines, phrase.Of("%s accepted submission %d: %s", event.By, review.Submission, review.Note))
	case review != nil:
		return append(lines, phrase.Of("%s asks for changes to submission %d: %s", event.By, review.Submission, review.Note))
	case event.Block != nil && event.Block.Awaiting != "":
		return append(lines, phrase.Of("%s awaits: %s", event.By, event.Block.Awaiting))
	case event.Block != nil:
		return append(lines, phrase.Of("%s ended the wait: %s", event.By, event.Block.Resolved))
	}
	return nil
}

func (s *Status) explainGate(item *Item) phrase.Phrase {
	if awaited := s.records[item.ID].awaited; len(awaited) > 0 {
		return phrase.Of("%s must wait for input (%s). When that has come, record it with plan block --resolved.", item.ID, strings.Join(awaited, "; "))
	}
	var obstacles []phrase.Phrase
	for _, id := range s.item(item.ID).WaitsFor {
		obstacles = append(obstacles, phrase.Of("%s (%s)", id, looks[s.item(id).State].name))
	}
	if len(obstacles) > 0 {
		return phrase.Of("%s must wait for %s.", item.ID, phrase.List(obstacles...))
	}
	return phrase.Of("All that %s needs is accepted.", item.ID)
}

// Mermaid draws the items as a flowchart, each after those that it needs.
func (s *Status) Mermaid(style render.Style) string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	nodes := map[string]int{}
	for n, item := range s.Items {
		nodes[item.ID] = n
		look := looks[item.State]
		fmt.Fprintf(&out, "  n%d[\"%s<br>%s\"]:::%s\n", n, label(cmp.Or(item.Title, item.ID)), label(style.Say(look.name)), cmp.Or(string(look.like), "open"))
		for _, need := range item.Needs {
			fmt.Fprintf(&out, "  n%d --> n%d\n", nodes[need], n)
		}
	}
	out.WriteString(`  classDef accepted fill:#dcf6e3,stroke:#17703a,color:#1f2328
  classDef rejected fill:#ffe9e7,stroke:#b9202b,color:#1f2328
  classDef blocked fill:#fff3cd,stroke:#845400,color:#1f2328
  classDef open fill:#f4f6f8,stroke:#59636e,color:#1f2328
`)
	return out.String()
}

// label writes all ASCII punctuation as Mermaid's entity codes, so that text can be nothing but text.
func label(text string) string {
	var out strings.Builder
	for _, r := range receipt.Inert(text) {
		if r > unicode.MaxASCII || r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

// Text gives the verdict, the goal's criteria, and the items.
func (a *Audit) Text(style render.Style) string {
	head := render.Table{Style: style}
	head.Row(render.Cell{Text: style.Verdict(a.Verdict), Outcome: string(a.Verdict)}, render.Cell{Text: a.Summary})
	head.Line("", a.Objective)
	criteria := render.Table{Style: style, Indent: "  "}
	for _, c := range a.Criteria {
		criteria.Row(render.Cell{Text: style.Status(c.Status), Outcome: string(c.Status)}, render.Cell{Text: c.ID}, render.Cell{Text: style.Sayf("%s (%s)", c.Text, c.Reason)})
		for _, limit := range c.Limits {
			criteria.Line("", "", style.Sayf("known limit: %s", limit))
		}
	}
	return head.String() + "\n" + style.Sayf("Goal") + "\n" + criteria.String() + "\n" + style.Sayf("Items") + "\n" + ItemsText(style, a.Items...)
}
