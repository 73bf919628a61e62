package report

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// subject is what an entry is about.
type subject struct {
	// name is what people know it by. It is empty for a document whose title was not read.
	name     string
	id, link string
}

func subjectFor(d receipt.Deliverable) subject {
	s := subject{name: cmp.Or(d.Title, d.To), id: cmp.Or(d.ID, d.Name), link: d.URL}
	if d.Name != d.ID {
		s.name = cmp.Or(s.name, d.Name) // the criteria gave it one
	}
	return s
}

// subjectOf returns the named deliverable. For anything else it returns the first that was not accepted, or else the first.
// A run that delivered nothing is known by its intent, or by the name of its log.
func subjectOf(r *receipt.Receipt, deliverable string) subject {
	all := describable(r)
	if len(all) == 0 {
		if r.Intent == "" && r.Run != nil && r.Run.Log != "" {
			return subject{name: filepath.Base(r.Run.Log)}
		}
		return subject{name: r.Intent}
	}
	at := slices.IndexFunc(all, func(d receipt.Deliverable) bool { return d.Name == deliverable })
	if at < 0 {
		at = slices.IndexFunc(all, func(d receipt.Deliverable) bool { return d.Verdict != receipt.Accepted })
	}
	return subjectFor(all[max(at, 0)])
}

// failedSubjectsOf returns the deliverables that were not accepted. If the fault is the whole task's, it returns what stands for that.
func failedSubjectsOf(r *receipt.Receipt) (failed []subject) {
	for _, d := range describable(r) {
		if d.Verdict != receipt.Accepted {
			failed = append(failed, subjectFor(d))
		}
	}
	if len(failed) == 0 {
		return []subject{subjectOf(r, "")}
	}
	return failed
}

// describable lists the deliverables by which people know a delivery. Messages count only where there is nothing else.
func describable(r *receipt.Receipt) []receipt.Deliverable {
	isMessage := func(d receipt.Deliverable) bool { return d.Kind == receipt.KindMessage }
	all := deliverablesOf(r)
	if others := slices.DeleteFunc(slices.Clone(all), isMessage); len(others) > 0 {
		return others
	}
	return slices.DeleteFunc(slices.Clone(all), func(d receipt.Deliverable) bool { return d.To == "" })
}

// titles holds documents' titles by their ids.
type titles map[string]string

// nameOf returns what people know a subject by, and its id only as a last resort.
func (t titles) nameOf(s subject) string { return cmp.Or(s.name, t[s.id], ledger.ShortID(s.id)) }

// linkOrWord matches a link whole, so that the id in it is left alone.
var linkOrWord = regexp.MustCompile(`https?://\S+|[\w-]+`)

// replaceIDs puts a document's title wherever a text has its bare id.
// The id of another document with the subject's own title is kept, since nothing else tells the two apart.
// So is an id that the text gives beside its title.
func (t titles) replaceIDs(text string, about subject) string {
	return linkOrWord.ReplaceAllStringFunc(text, func(word string) string {
		title := t[word]
		isNamesake := word != about.id && title == t.nameOf(about)
		if title == "" || isNamesake || strings.Contains(text, title) {
			return word
		}
		return `"` + title + `"`
	})
}
