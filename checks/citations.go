package checks

import (
	"time"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

func judgeCitations(f *facts, r *report) {
	want, citations := f.want.Citations, citation.Find(f.body, evidence.ObjectID)
	if len(citations) < want.Min {
		message := phrase.Of("the document cites too few sources: %d, not %d", len(citations), want.Min)
		f.lacks(r, lack{code: "missing", message: message, hidden: hides(f.body, document.Paragraph), resumeAt: phrase.Of("where it stops")})
	}
	// Where a link came from, and how old its page was, are facts of the moment of the run.
	if want.FromRun && !f.Again {
		judgeProvenance(f, r, citations)
	}
	dated := want.PublishedWithin > 0 && !f.Again
	var unread map[string]bool
	if want.Supported {
		unread = judgeSupport(f, r)
	}

	opened := 0
	for _, cited := range citations {
		page, needsText := f.Sources.Pages[cited.URL], dated || unread[cited.URL]
		if page.Known() {
			opened++
		}
		switch name := sourceName(cited.URL); {
		case !want.Reachable && !needsText:
		case page.State == evidence.Absent:
			f.flaw(r, "dead", phrase.Of("%s is a dead link: %s", name, page.Why().Phrase()))
		case !page.Known():
			r.unreadable(name, page.Why())
		case !page.Value.Text.Known() && (unread[cited.URL] || dated && page.Value.Published.At.IsZero()):
			r.unreadable(phrase.Of("the text of %s", name), page.Value.Text.Why())
		case dated:
			judgeAge(f, r, name, page.Value.Published)
		}
	}
	r.saw(receipt.FromContent, phrase.Count(len(citations), "%d source is cited", "%d sources are cited"))
	if want.Reachable {
		r.saw(receipt.FromContent, phrase.Of("links that opened: %d of %d", opened, len(citations)))
	}
}

// lastEndOfDay is how long after its start in UTC a day has ended in every time zone.
const lastEndOfDay = 36 * time.Hour

func judgeAge(f *facts, r *report, name phrase.Phrase, published evidence.Date) {
	limit, day := f.want.Citations.PublishedWithin, published.At.Format(time.DateOnly)
	age := f.Now.Sub(published.At)
	switch {
	case published.At.IsZero():
		r.unknown("undecided", phrase.Of("%s does not say when it was published", name))
	case age < -lastEndOfDay:
		r.unknown("undecided", phrase.Of("%s is dated %s, which is still to come", name, day))
	case age <= time.Duration(limit):
	case published.DayOnly && age-lastEndOfDay <= time.Duration(limit):
		r.unknown("undecided", phrase.Of("%s is dated %s with no time of day, so it may be older than %s", name, day, limit))
	default:
		f.flaw(r, "stale", phrase.Of("%s was published on %s, more than %s ago", name, day, limit))
	}
}

// sourceName is an address as a finding shows it.
func sourceName(address string) phrase.Phrase {
	return excerpt(address)
}
