package checks

import (
	"bytes"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// judgeReplyLink finds a link in the reply that came from nowhere.
func judgeReplyLink(t *task, r *report, address string) {
	id := t.Parse.ID(address)
	names := func(other string) bool { return t.Parse.SameObject(other, address) }
	returnedIt := func(c run.Call) bool {
		showsIt := names(c.Document) || bytes.Contains(c.Result, []byte(id))
		return slices.ContainsFunc(c.ResultLinks, names) || c.Outcome == run.OK && showsIt
	}
	isDelivered := slices.ContainsFunc(t.documents, func(d *delivered) bool { return d.isNamedBy(address) })
	if isDelivered || slices.ContainsFunc(t.Run.UserLinks, names) || slices.ContainsFunc(t.calls, returnedIt) {
		return
	}
	expected := ""
	if len(t.documents) == 1 {
		expected = t.documents[0].ID
	}
	message := phrase.Of("the reply links to another document, which no tool returned and the user did not name")
	mayBeDelivered := slices.ContainsFunc(t.documents, func(d *delivered) bool { return t.MayLeadTo([]string{address}, d.read) != nil })
	if !t.Run.Complete || mayBeDelivered {
		r.warn("wrong_link", message).shows(expected, id)
		return
	}
	r.fail("wrong_link", message).shows(expected, id).then(receipt.Repair, correctTheReply)
}
