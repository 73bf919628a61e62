package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/blocks"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// EditRule describes one kind of edit that a tool makes in place. The first rule whose condition holds describes the call.
//
// The place is given by text (Text, Range or Heading), by block ids (Blocks), or by position (Parent and Index).
type EditRule struct {
	When      Conditions    `yaml:"when"`
	Operation run.Operation `yaml:"operation"`

	// Text is the text that is selected, and Range the same where "start...end" selects a stretch.
	Text       Paths `yaml:"text"`
	Range      Paths `yaml:"range"`
	Everywhere bool  `yaml:"everywhere"`
	Heading    Paths `yaml:"heading"`
	// Literal says that the tool reads the text and the content as XML, in which Markdown's marks are plain characters.
	Literal bool `yaml:"literal"`

	// Blocks holds ids, joined by commas. With Through, it is the first of a stretch. 0 is the first block, and -1 the last.
	Blocks  Paths `yaml:"blocks"`
	Through Paths `yaml:"through"`
	// KeepsKind says that the content replaces only a block's words, so that a heading stays a heading.
	KeepsKind bool `yaml:"keeps_kind"`

	// Parent is a block or the document. Index counts its blocks from 0, and End is the first that is not selected.
	// An insertion with no Index, or with -1, goes to the end.
	Parent Paths `yaml:"parent"`
	Index  Paths `yaml:"index"`
	End    Paths `yaml:"end"`
}

const (
	// maxParts bounds the edits of one call that are followed one by one.
	maxParts = 500
	// maxPlaces bounds the text of all the places of a log's edits. Later edits have none.
	maxPlaces = 16 * input.MiB
)

// write is a call that changes a document, with what the log has shown of that document.
type write struct {
	match
	call     run.Call
	document *blocks.Document
	rule     EditRule
}

// describeWrite gives a call for each part of a write, and keeps the document's blocks current.
func (c *Catalogue) describeWrite(m match, call run.Call) []run.Call {
	defer c.blocks.Trim()
	w := write{match: m, call: call}
	w.call.Document, w.document = c.documentToChange(m, call)
	w.call.Mode = m.mode()
	if w.call.Mode != run.InPlace {
		return []run.Call{c.describeWholeWrite(w)}
	}
	var calls []run.Call
	for _, item := range m.items() {
		w.item = item
		calls = append(calls, c.describeEdit(w)...)
	}
	for i := range calls {
		calls[i].Inner = i > 0
		c.limitPlace(calls[i].Edit)
	}
	return calls
}

// documentToChange returns the document that a write goes to: its name, and what the log has shown of it.
func (c *Catalogue) documentToChange(m match, call run.Call) (name string, shown *blocks.Document) {
	block := m.name(m.entry.Block)
	known := c.blocks.DocumentOf(block)
	if block != "" && known == "" && call.Outcome == run.Refused {
		return call.Document, blocks.Unshown(call.Document) // it changed nothing, so the other documents stay as they were shown
	}
	if old := m.first(m.entry.OldBlock); known == "" && old.Exists() && call.Document != "" {
		c.blocks.Show([]string{call.Document}, c.formats[m.entry.Format].render(old), blocks.View{})
	}
	name = cmp.Or(known, call.Document)
	return name, c.blocks.ToChange(name)
}

func (c *Catalogue) limitPlace(edit *run.Edit) {
	if edit == nil {
		return
	}
	c.places += len(edit.Text) + len(edit.Until) + len(edit.Heading) + len(edit.Blocks)
	if c.places > maxPlaces {
		*edit = run.Edit{Operation: edit.Operation}
		c.blocks.Forget()
	}
}

// describeWholeWrite describes a write that appends, or that replaces the whole body.
func (c *Catalogue) describeWholeWrite(w write) run.Call {
	w.call.Content, w.call.Lossy = c.content(w.match, true)
	switch {
	case w.call.Mode == run.Replace:
		w.document.Forget() // even one that failed may have cleared the document first
	case w.tookEffect():
		w.document.Append(c.newBlocks(w))
	case w.mayHaveTakenEffect():
		w.document.LoseCount()
	}
	return w.call
}

func (w write) tookEffect() bool { return w.call.Outcome == run.OK }

func (w write) mayHaveTakenEffect() bool {
	return w.call.Outcome != run.Refused || strings.Contains(w.result.Raw, "partial")
}

// newBlocks returns what a write added: as its answer shows it, with ids, or else as it was sent.
func (c *Catalogue) newBlocks(w write) string {
	if shown := w.first(w.entry.NewBlocks); shown.Exists() {
		return c.formats[w.entry.Format].render(shown)
	}
	if w.call.Lossy {
		return shell.Unknown
	}
	return w.call.Content
}

func (c *Catalogue) describeEdit(w write) []run.Call {
	at := slices.IndexFunc(w.entry.Edits, func(rule EditRule) bool { return len(rule.When) == 0 || w.holds(rule.When) })
	// A word that is unknown may have been a flag that moves the edit elsewhere.
	if at < 0 || w.doubtful {
		w.call.Content, w.call.Lossy = c.content(w.match, false)
		if w.mayHaveTakenEffect() {
			w.document.Forget()
		}
		if at >= 0 {
			w.call.Edit = &run.Edit{Operation: fold(w.entry.Edits[at].Operation)}
		}
		return []run.Call{w.call}
	}
	w.rule = w.entry.Edits[at]
	operation := fold(w.rule.Operation)
	if operation != run.Tick && operation != run.Untick && operation != run.Alter {
		return c.describeOperation(w, operation)
	}
	// For what is remembered of the document's blocks, these replace a block by one that is not known.
	calls := c.describeOperation(w, run.ReplaceText)
	for _, call := range calls {
		call.Edit.Operation = operation
	}
	return calls
}

func (c *Catalogue) describeOperation(w write, operation run.Operation) []run.Call {
	w.call.Edit = &run.Edit{Operation: operation}
	c.setEditContent(&w)
	switch {
	case w.call.Edit.Operation == run.Restyle:
		return []run.Call{w.call}
	case len(w.rule.Parent) > 0:
		return []run.Call{c.editByPosition(w)}
	case len(w.rule.Blocks) > 0:
		return c.editByIDs(w)
	}
	return []run.Call{editByText(w)}
}

func (c *Catalogue) setEditContent(w *write) {
	edit := w.call.Edit
	if edit.Operation == run.DeleteText || edit.Operation == run.Restyle {
		return
	}
	w.call.Content, w.call.Lossy = c.content(w.match, true)
	replacesByNothing := edit.Operation == run.ReplaceText && w.call.Content == "" && !w.call.Lossy
	if replacesByNothing && !w.rule.KeepsKind {
		edit.Operation = run.DeleteText
	}
}
