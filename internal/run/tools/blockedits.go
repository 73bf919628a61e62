package tools

import (
	"cmp"
	"html"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/blocks"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/shell"
)

// editByIDs describes an edit that names its blocks. Blocks that are not neighbours get a call each.
func (c *Catalogue) editByIDs(w write) []run.Call {
	named := strings.ReplaceAll(w.name(w.rule.Blocks), " ", "")
	ids := strings.Split(named, ",")
	switch {
	case w.rule.KeepsKind && named != "" && w.document.IsNamed(named):
		return []run.Call{w.asTitle()}
	case w.rule.KeepsKind:
		return []run.Call{w.editWords(w.document.Select(named, named))}
	case w.first(w.rule.Through).Exists():
		return []run.Call{c.editAt(w, w.document.Select(named, w.name(w.rule.Through)))}
	case len(ids) > maxParts:
		return []run.Call{c.editAt(w, w.document.Select("", ""))}
	}
	if all, areNeighbours := w.selectNeighbours(ids); areNeighbours {
		return []run.Call{c.editAt(w, all)}
	}
	var calls []run.Call
	for _, id := range ids {
		calls = append(calls, c.editAt(w, w.document.Select(id, id)))
		// New content takes the place of the first block, and the others are only removed.
		w.call.Edit, w.call.Content, w.call.Lossy = &run.Edit{Operation: run.DeleteText}, "", false
	}
	return calls
}

// selectNeighbours selects the blocks as one stretch, if they are one.
func (w write) selectNeighbours(ids []string) (all blocks.Selection, areNeighbours bool) {
	for i := 1; i < len(ids); i++ {
		if w.document.Select(ids[i-1], ids[i]).Len() != 2 {
			return all, false
		}
	}
	return w.document.Select(ids[0], ids[len(ids)-1]), true
}

// editByPosition describes an edit that counts the blocks of a parent.
func (c *Catalogue) editByPosition(w write) run.Call {
	parent := cmp.Or(w.first(w.rule.Parent).String(), w.call.Document)
	index, isKnown := w.number(w.rule.Index)
	if len(w.rule.End) > 0 {
		end, _ := w.number(w.rule.End)
		return c.editAt(w, w.document.Children(parent, index, end))
	}
	// Blocks that are put inside another are nested in a way that their own text does not show.
	if !isKnown || !w.isDocumentItself(parent) {
		return c.editAt(w, w.document.Select("", ""))
	}
	if index == -1 || index == w.document.Count() {
		w.call.Mode, w.call.Edit = run.Append, nil
		return c.describeWholeWrite(w)
	}
	return c.editAt(w, w.document.Children(parent, index, index+1))
}

// isDocumentItself reports whether a parent is the document, which a script may name twice by the same variable.
func (w write) isDocumentItself(parent string) bool {
	_, isCaptured := shell.Origin(parent)
	return w.document.IsNamed(parent) || isCaptured && parent == w.first(w.entry.Document).String()
}

// number returns a whole number, or -1 if there is none. It is not known if a value stands there that is no number.
func (f facts) number(paths Paths) (number int, isKnown bool) {
	value := f.first(paths)
	number, err := strconv.Atoi(value.String())
	if err != nil {
		return -1, !value.Exists()
	}
	return number, true
}

// editAt gives an edit its place, and then makes the edit in the blocks that are remembered.
func (c *Catalogue) editAt(w write, selection blocks.Selection) run.Call {
	operation := w.call.Edit.Operation
	w.call.Content = selection.Beside(w.call.Content)
	w.call.Edit = placed(operation, selection, selection.Text())
	switch {
	case !w.tookEffect():
		w.afterFailure()
	case operation == run.InsertBefore:
		selection.InsertBefore(c.newBlocks(w))
	case operation == run.InsertAfter:
		selection.InsertAfter(c.newBlocks(w))
	default:
		selection.Replace(c.newBlocks(w))
	}
	return w.call
}

// editWords describes an edit that gives one block new words.
func (w write) editWords(selection blocks.Selection) run.Call {
	words := shell.Unknown
	w.call.Edit = placed(run.ReplaceText, selection, selection.Words())
	if !w.call.Lossy {
		words = w.call.Content
		w.call.Content = selection.WithWords(words)
	}
	if w.tookEffect() {
		selection.ReplaceWords(words)
	} else {
		w.afterFailure()
	}
	return w.call
}

// afterFailure keeps the blocks' text as it was, so that a second try at the edit has the same place.
func (w write) afterFailure() {
	switch {
	case w.call.Unanswered():
		w.document.LoseCount()
	case w.mayHaveTakenEffect():
		w.document.Forget()
	}
}

// placed returns an edit at the selected blocks, whose text is given.
func placed(operation run.Operation, selection blocks.Selection, text string) *run.Edit {
	replaces := operation == run.ReplaceText || operation == run.DeleteText
	switch {
	case selection.IsBlank() && operation == run.DeleteText:
		return &run.Edit{Operation: run.Restyle}
	case selection.IsBlank():
		return &run.Edit{Operation: operation}
	case !selection.InTable():
		return &run.Edit{Operation: operation, Blocks: text}
	case replaces && selection.Len() == 1 && (strings.HasPrefix(text, "<p") || strings.HasPrefix(text, "<tr")):
		// In a draft a table is one block, so a row, or a paragraph in a cell, can only be named by its words.
		return &run.Edit{Operation: operation, Text: text}
	}
	return &run.Edit{Operation: operation}
}

// asTitle describes an edit of the document's own block, whose words are its title.
func (w write) asTitle() run.Call {
	if !strings.Contains(w.call.Content, "<") {
		w.call.Title = cmp.Or(w.call.Title, html.UnescapeString(w.call.Content))
	}
	w.call.Edit, w.call.Content, w.call.Lossy = &run.Edit{Operation: run.Restyle}, "", false
	return w.call
}
