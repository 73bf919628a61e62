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
	// Opaque says that the log does not tell what the call made of the document.
	Opaque bool
	// Superseded says that the call failed or went unanswered, and later writes hold most of its text.
	Superseded bool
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
	var indexes []int
	if t.Written != nil {
		indexes = slices.Clone(t.Written.Calls)
	}
	for _, i := range d.unnamed {
		if d.isUnnamedWriteTo(d.calls[i], t) {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)

	var writes []Write
	for _, i := range indexes {
		call := d.calls[i]
		parsed, err := markup.Parse(call.Content)
		w := Write{Call: call, Index: i, Blocks: parsed.Blocks, bodyTitle: parsed.Title}
		// Into a document that is still empty, appending and replacing are the same.
		if call.Mode == "" && len(writes) == 1 && writes[0].Effect == run.Create && writes[0].Content == "" {
			w.Mode = run.Append
		}
		w.Opaque = err != nil || call.Lossy || call.Effect == run.Write && (call.Content == "" || w.Mode != run.Append && w.Mode != run.Replace)
		writes = append(writes, w)
	}
	markSuperseded(writes)
	return writes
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

func markSuperseded(writes []Write) {
	first := slices.IndexFunc(writes, func(w Write) bool { return w.Outcome != run.OK })
	later := shingles{}
	for i := len(writes) - 1; first >= 0 && i >= first; i-- {
		w := &writes[i]
		w.Superseded = w.Outcome != run.OK && w.Effect == run.Write && later.share(w.Blocks) > 0.5
		if !w.Superseded {
			later.add(w.Blocks)
		}
	}
}

// Draft is what the run's writes add up to.
type Draft struct {
	document.Document
	// Part says that the run only appended to a document that it did not start.
	Part bool
	// Obstacle is the write that keeps the others from being replayed, if there is one.
	Obstacle *Write
}

// Rebuild replays the writes as they were intended, whatever came of them.
func Rebuild(writes []Write) Draft {
	draft := Draft{Part: true}
	sent := map[string]bool{}
	for i, w := range writes {
		if w.Superseded {
			continue
		}
		if w.StartsOver() {
			draft, sent = Draft{}, map[string]bool{}
		}
		if w.Opaque {
			draft.Obstacle = &writes[i]
		}
		if batch := strings.TrimSpace(w.Content); !sent[batch] {
			sent[batch] = true
			draft.Blocks = append(draft.Blocks, w.Blocks...)
		}
	}
	return draft
}

// Overwrite returns a replacing write that dropped most of what the run had written, or nil.
func Overwrite(writes []Write) *Write {
	var earlier []document.Block
	for i, w := range writes {
		if w.Outcome != run.OK {
			continue
		}
		if w.Mode == run.Replace && !w.Opaque && len(earlier) > 0 {
			kept := shingles{}
			if kept.add(w.Blocks); kept.share(earlier) < 0.5 {
				return &writes[i]
			}
		}
		if w.StartsOver() {
			earlier = nil
		}
		earlier = append(earlier, w.Blocks...)
	}
	return nil
}
