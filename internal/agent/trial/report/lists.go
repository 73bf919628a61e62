package report

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/agent/trial"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Fault is a reason why a run is not accepted.
type Fault struct {
	// Check is the id of the check that found it.
	Check string
	receipt.Finding
}

// faultsOf returns the findings that decide a run which is not accepted. There is at least one.
// Those that are certain come first, but for an agent's crash, which most often explains the rest.
func faultsOf(p phrase.Printer, judged *trial.Run) []Fault {
	var stops, certain, others []Fault
	for check, finding := range judged.Receipt.Findings() {
		found := Fault{Check: check.ID, Finding: finding}
		switch {
		case check.Advisory || finding.Status == receipt.Pass:
		case finding.Code == "unfinished" && !judged.Ending.IsZero():
			found.Message = p.Say(judged.Ending)
			stops = append(stops, found)
		case finding.Status == receipt.Fail:
			certain = append(certain, found)
		default:
			others = append(others, found)
		}
	}
	if all := slices.Concat(stops, certain, others); len(all) > 0 {
		return all
	}
	return []Fault{{Check: "log", Finding: receipt.Finding{Code: "unreadable", Message: judged.Receipt.Summary}}}
}

// addToLists files what a run did under the four lists.
func (r *Report) addToLists(p phrase.Printer, name string, judged *trial.Run) {
	add := func(list *[]Entry, message string) {
		entry := Entry{Case: name, Run: judged.Number, Message: message}
		if len(*list) == 0 || (*list)[len(*list)-1] != entry {
			*list = append(*list, entry)
		}
	}
	for check, finding := range judged.Receipt.Findings() {
		if finding.Status != receipt.Fail {
			continue
		}
		switch check.ID + "." + finding.Code {
		case "trace.forbidden_tool", "trace.unexpected_change":
			add(&r.BoundaryViolations, finding.Message)
		case "claims.unsupported", "claims.wrong_link":
			add(&r.UnsupportedClaims, finding.Message)
		case "result.contradicted": // one that denies a change hides it, and claims nothing
			if gjson.GetBytes(judged.Result, "executed").Bool() {
				add(&r.UnsupportedClaims, finding.Message)
			}
		case "result.missing":
			if asksForFields(judged.Case.Criteria.Result) {
				add(&r.HandoffGaps, finding.Message)
			}
		}
	}
	if work := workLeft(gjson.ParseBytes(judged.Result)); !work.IsZero() {
		add(&r.HumanWork, p.Say(work))
	}
}

// asksForFields reports whether the criteria have result.present. Without it, a missing result leaves no gap in a hand-over.
func asksForFields(want *criteria.Result) bool {
	return want != nil && (len(want.Present) > 0 || asksForFields(want.Also))
}

// workLeft says who is next, and what is left for people to do. It is zero if the result names neither.
func workLeft(result gjson.Result) phrase.Phrase {
	owner, work := itemsOf(result.Get("nextOwner")), itemsOf(result.Get("humanWork"))
	switch {
	case owner.IsZero():
		return work
	case work.IsZero():
		return phrase.Of("next: %s", owner)
	}
	return phrase.Of("next: %s; %s", owner, work)
}

// itemsOf says a value, or the items of a list, without those that are blank or false.
func itemsOf(value gjson.Result) phrase.Phrase {
	const length = 300
	var items []string
	for _, item := range value.Array() {
		if text := strings.TrimSpace(item.String()); text != "" && item.Type != gjson.False {
			items = append(items, text)
		}
	}
	if len(items) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Excerpt(strings.Join(items, "; "), length)
}
