package checks

import (
	"time"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func asksForCitations(d *delivered) bool { return d.Want.Citations != nil }

func judgeCitations(d *delivered, r *report) {
	want, citations := d.Want.Citations, citation.Find(d.body, d.Parse.ID)
	if len(citations) < want.Min {
		message := phrase.Of("the document cites too few sources: %d, not %d", len(citations), want.Min)
		d.lacks(r, lack{code: "missing", message: message, hidden: hides(d.body, document.Paragraph)})
	}
	// Where a link came from is a fact of the moment of the run.
	if want.FromRun && !d.Again {
		judgeProvenance(d, r, citations)
	}
	var unread map[string]bool
	if want.Supported {
		unread = judgeSupport(d, r)
	}
	opened := 0
	for _, cited := range citations {
		opened += one(d.Sources.Pages[cited.URL].Known())
		judgeSource(d, r, cited.URL, unread[cited.URL])
	}
	r.saw(receipt.FromContent, phrase.Count(len(citations), "%d source is cited", "%d sources are cited"))
	if want.Reachable {
		r.saw(receipt.FromContent, phrase.Of("links that opened: %d of %d", opened, len(citations)))
	}
}

// judgeSource asks whether a source opened, and how old it is. lacksText says that a sentence rests on it, and its text was not read.
func judgeSource(d *delivered, r *report, address string, lacksText bool) {
	want, page, name := d.Want.Citations, d.Sources.Pages[address], sourceName(address)
	needsDate := want.PublishedWithin > 0 && !d.Again // its age too is a fact of the moment of the run
	lacksDate := needsDate && page.Value.Published.At.IsZero()
	switch {
	case !want.Reachable && !needsDate && !lacksText:
	case page.State == evidence.Absent:
		d.flaw(r, "dead", phrase.Of("%s is a dead link: %s", name, page.Why().Phrase()))
	case !page.Known():
		r.unreadable(name, page.Why())
	case !page.Value.Text.Known() && (lacksText || lacksDate):
		r.unreadable(phrase.Of("the text of %s", name), page.Value.Text.Why())
	case needsDate:
		judgeAge(d, r, name, page.Value.Published)
	}
}

// lastEndOfDay is how long after its start in UTC a day has ended in every time zone.
const lastEndOfDay = 36 * time.Hour

func judgeAge(d *delivered, r *report, name phrase.Phrase, published evidence.Date) {
	limit, day := d.Want.Citations.PublishedWithin, published.At.Format(time.DateOnly)
	age := d.Now.Sub(published.At)
	switch {
	case published.At.IsZero():
		r.unknown("undecided", phrase.Of("%s does not say when it was published", name))
	case age < -lastEndOfDay:
		r.unknown("undecided", phrase.Of("%s is dated %s, which is still to come", name, day))
	case age <= time.Duration(limit):
	case published.DayOnly && age-lastEndOfDay <= time.Duration(limit):
		r.unknown("undecided", phrase.Of("%s is dated %s with no time of day, so it may be older than %s", name, day, limit))
	default:
		d.flaw(r, "stale", phrase.Of("%s was published on %s, more than %s ago", name, day, limit))
	}
}

// sourceName is an address as a finding shows it.
func sourceName(address string) phrase.Phrase {
	return excerpt(address)
}
