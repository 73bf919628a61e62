package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// judgeReplyLinks finds the links in the closing reply that came from nowhere.
func judgeReplyLinks(t *task, r *report) {
	links := t.Parse.DocumentLinks(link.Find(t.Run.Reply))
	if len(links) == 0 {
		return
	}
	explained, searches := t.objectsInLog(), 0
	for _, address := range links {
		ref, _ := t.Parse(address)
		if explained[ref.Key()] {
			continue
		}
		explained[ref.Key()] = true
		// Each further link costs a search of the whole log.
		if searches++; searches > reconcile.MaxDeliverables {
			r.unknown("wrong_link", phrase.Of("the reply has too many links to trace"))
			return
		}
		isDelivered := slices.ContainsFunc(t.documents, func(d *delivered) bool { return d.isNamedBy(address) })
		returnsID := func(call run.Call) bool { return call.Outcome == run.OK && link.HoldsID(call.Result, ref.ID) }
		if !isDelivered && !slices.ContainsFunc(t.calls, returnsID) {
			reportWrongLink(t, r, address)
		}
	}
}

// objectsInLog returns the keys of the platforms' objects that the user named, or that a tool linked to or worked on.
func (t *task) objectsInLog() map[string]bool {
	keys := map[string]bool{}
	note := func(addresses ...string) {
		for _, address := range addresses {
			if ref, ok := t.Parse(address); ok {
				keys[ref.Key()] = true
			}
		}
	}
	note(t.Run.UserLinks...)
	for _, table := range t.Records { // a call may know a table by another id than its link has
		note(table.Value.URL)
	}
	for _, call := range t.calls {
		note(call.ResultLinks...)
		if call.Outcome == run.OK && call.Document != "" {
			note(call.Document)
		}
	}
	return keys
}

func reportWrongLink(t *task, r *report, address string) {
	expected := ""
	if len(t.documents) == 1 {
		expected = t.documents[0].ID
	}
	message := phrase.Of("the reply links to another document, which no tool returned and the user did not name")
	mayBeDelivered := slices.ContainsFunc(t.documents, func(d *delivered) bool { return t.MayLeadTo([]string{address}, d.read) != nil })
	if !t.Run.Complete || mayBeDelivered {
		r.warn("wrong_link", message).shows(expected, t.Parse.ID(address))
		return
	}
	r.fail("wrong_link", message).shows(expected, t.Parse.ID(address)).then(receipt.Repair, correctTheReply)
}
