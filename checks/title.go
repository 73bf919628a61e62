package checks

import (
	"path"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

var titleDiffers = phrase.Of("the title differs")

func asksForTitle(d *delivered) bool { return d.Want.Title != nil || d.loggedTitle() != "" }

// loggedTitle returns the title that the run last gave the document, or "".
func (d *delivered) loggedTitle() string {
	for _, w := range slices.Backward(d.writes) {
		if w.Title != "" && w.Outcome != run.Refused {
			return w.Title
		}
	}
	return ""
}

// isRename reports whether a call sets only a document's title.
func isRename(call run.Call) bool {
	return call.Title != "" && call.Edit != nil && call.Edit.Operation == run.Restyle
}

// lacksRename reports whether a write is a rename that failed, and that neither the read-back nor a later title makes good.
func (d *delivered) lacksRename(w reconcile.Write) bool {
	if !isRename(w.Call) || w.Outcome == run.OK || isSameTitle(w.Title, d.title) {
		return false
	}
	return !slices.ContainsFunc(d.writes, func(later reconcile.Write) bool { return later.Index > w.Index && later.Title != "" })
}

func judgeTitle(d *delivered, r *report) {
	if d.Want.Title != nil {
		if !d.Want.Title.Is(d.title) {
			d.flaw(r, "mismatch", titleDiffers).shows(d.Want.Title.Text, d.title)
		}
		return
	}
	if slices.ContainsFunc(d.possibleTitles(), func(title string) bool { return isSameTitle(title, d.title) }) {
		r.saw(receipt.FromLog, phrase.Of("the title is the one that the run gave it"))
		return
	}
	message := phrase.Of("the title is not the one that the run gave it")
	var finding *Finding
	switch {
	case isUntitled(d.title):
		finding = d.flaw(r, "mismatch", message)
	case d.lastUnseenWriter() >= 0:
		finding = r.unknown("mismatch", d.mayBeExplainedBy(message, d.lastUnseenWriter())).orElse(d.repair())
	case d.mayHaveTitleInUnseenText():
		finding = r.warn("mismatch", message)
	default:
		finding = d.flaw(r, "mismatch", message)
	}
	finding.shows(d.loggedTitle(), d.title)
}

// possibleTitles lists the last title that the run is known to have given, and those that its later writes may have set.
func (d *delivered) possibleTitles() (titles []string) {
	for _, w := range d.writes {
		if w.Outcome == run.Refused {
			continue
		}
		if w.Title != "" && w.Outcome == run.OK {
			titles = nil
		}
		if w.Title != "" {
			// An import is named for its file, without the extension.
			titles = append(titles, w.Title, strings.TrimSuffix(w.Title, path.Ext(w.Title)))
		}
		if w.StartsOver() {
			titles = append(titles, w.TitlesInBody()...)
		}
	}
	return titles
}

// mayHaveTitleInUnseenText reports whether a body that the log lacks may have set the title. A gap is unknown by itself.
func (d *delivered) mayHaveTitleInUnseenText() bool {
	replacedUnseen := slices.ContainsFunc(d.writes, func(w reconcile.Write) bool { return w.StartsOver() && w.Lossy })
	return replacedUnseen || d.hasGap()
}

func isUntitled(title string) bool {
	title = document.Fold(title)
	return title == "" || strings.HasPrefix(title, "untitled") || strings.HasPrefix(title, "未命名")
}
