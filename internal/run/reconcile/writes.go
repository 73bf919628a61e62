package reconcile

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Write is a call that created or wrote the target.
type Write struct {
	run.Call
	// Index is the call's place in the run.
	Index  int
	Blocks []document.Block
	// bodyTitle is the title that its content carries in a tag.
	bodyTitle string
	// Opaque says that the log does not hold the text that the call sent.
	Opaque bool
	// Superseded says that the call failed or went unanswered, and a later write took its place:
	// it holds most of the same text, or edits the same place.
	Superseded bool
	// MayHaveMissed says that it is superseded only by its text. The later write may have been meant for another place.
	MayHaveMissed bool
}

// StartsOver reports whether the write leaves nothing of what was there before.
func (w Write) StartsOver() bool { return w.Effect == run.Create || w.Mode == run.Replace }

// TitlesInBody lists what an importer may take from the write's content for the document's title.
func (w Write) TitlesInBody() (titles []string) {
	if w.bodyTitle != "" {
		titles = append(titles, w.bodyTitle)
	}
	if at := slices.IndexFunc(w.Blocks, func(b document.Block) bool { return b.Kind == document.Heading && b.Level == 1 }); at >= 0 {
		titles = append(titles, w.Blocks[at].String())
	}
	return titles
}

// Writes lists the run's writes to a target, in order.
func (d *Deliverables) Writes(t *Target) []Write {
	var writes []Write
	for _, i := range d.indexesOfWrites(t) {
		w := newWrite(d.calls[i], i)
		// Into a document that is still empty, appending and replacing are the same.
		isStillEmpty := len(writes) == 1 && writes[0].Effect == run.Create && writes[0].Content == ""
		if w.Effect == run.Write && w.Mode == "" && isStillEmpty {
			w.Mode = run.Append
		}
		writes = append(writes, w)
	}
	markSuperseded(writes)
	return writes
}

func (d *Deliverables) indexesOfWrites(t *Target) (indexes []int) {
	if t.Written != nil {
		indexes = slices.Clone(t.Written.Calls)
	}
	for _, i := range d.unnamed {
		if d.isUnnamedWriteTo(d.calls[i], t) {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	return indexes
}

// isUnnamedWriteTo reports whether a write that names no platform's document was to a target all the same.
func (d *Deliverables) isUnnamedWriteTo(call run.Call, t *Target) bool {
	switch {
	case t.Address == "":
		return false
	case call.Document != "":
		return call.Document == t.Address
	case call.Effect == run.Create: // it never told its document's id
		hasItsTitle := document.Fold(call.Title) == document.Fold(d.Evidence(t).Content.Value.Title)
		return hasItsTitle && call.Outcome != run.Refused && (t.Written == nil || !t.Written.Created)
	case len(d.Written) == 0:
		return len(d.Targets) == 1
	}
	return len(d.Written) == 1 && d.Written[0] == t.Written
}

func newWrite(call run.Call, index int) Write {
	parsed, err := markup.ParseAs(call.Dialect, call.Content)
	// A create may leave a document empty, and an edit may only take something away. Any other write sends a text.
	mayBeEmpty := call.Effect == run.Create || call.Edit != nil
	isOpaque := err != nil || call.Lossy || call.Content == "" && !mayBeEmpty
	if call.Edit != nil && (call.Edit.Operation == run.Tick || call.Edit.Operation == run.Untick) {
		isOpaque = false // the operation says it all
	}
	return Write{Call: call, Index: index, Blocks: parsed.Blocks, bodyTitle: parsed.Title, Opaque: isOpaque}
}

func markSuperseded(writes []Write) {
	first := slices.IndexFunc(writes, func(w Write) bool { return w.Outcome != run.OK })
	laterText, laterPlaces := Shingles{}, []string{}
	for i := len(writes) - 1; first >= 0 && i >= first; i-- {
		w := &writes[i]
		place := placeOf(w.Edit)
		if w.Outcome != run.OK && w.Effect == run.Write {
			isPlaceEdited := w.takesAway() && isAmong(place, laterPlaces)
			w.Superseded = isPlaceEdited || laterText.Share(w.Blocks) > 0.5
			w.MayHaveMissed = w.Superseded && w.takesAway() && !isPlaceEdited
		}
		if w.Superseded {
			continue
		}
		laterText.add(w.Blocks)
		if place != "" && w.takesAway() {
			laterPlaces = append(laterPlaces, place)
		}
	}
}

// takesAway reports whether the write is an edit that removes what stands at a known place.
func (w Write) takesAway() bool {
	return placeOf(w.Edit) != "" && (w.Edit.Operation == run.ReplaceText || w.Edit.Operation == run.DeleteText)
}

// placeOf returns the letters of what an edit selects. It is empty for an edit without a place.
func placeOf(edit *run.Edit) string {
	if edit == nil {
		return ""
	}
	return document.Letters(edit.Text + edit.Heading + edit.Blocks)
}

// isAmong reports whether a place is one of the places that were edited soon after, or part of one, or more than one.
func isAmong(place string, later []string) bool {
	const soon = 100 // edits
	return place != "" && slices.ContainsFunc(later[max(len(later)-soon, 0):], func(other string) bool {
		return strings.Contains(other, place) || strings.Contains(place, other)
	})
}
