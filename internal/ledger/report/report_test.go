package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

// later returns a receipt as it would be an hour on.
func later(r *receipt.Receipt) *receipt.Receipt {
	r.VerifiedAt = r.VerifiedAt.Add(time.Hour)
	return r
}

func TestVerifyingAgainSettlesAQuestionButUndoesNoViolation(t *testing.T) {
	doubtful := rejected
	doubtful.findings, doubtful.next = "trace.forbidden_tool:fail claims.unsupported:pass", receipt.Confirm
	first, second := doubtful.receipt(0), later(accepted.receipt(0))
	for _, r := range []*Report{reportOf(t, first, second), reportOf(t, second, first, first)} {
		if got := placesOf(r); got != "accepted boundary_violations" {
			t.Errorf("got %q", got)
		}
		if r.Runs != 1 || r.Lists[0].Count != 1 {
			t.Errorf("%d runs and %d violations, want one of each", r.Runs, r.Lists[0].Count)
		}
	}
}

func TestAReplayIsNoDelivery(t *testing.T) {
	replay := later(accepted.receipt(0))
	replay.Replayed = true
	r := reportOf(t, rejected.receipt(0), replay)
	if r.Deliveries != 1 || r.Accepted != 0 || r.Replays != 1 {
		t.Errorf("got %+v, and %d replays", r.Counts, r.Replays)
	}
}

// delivering returns an accepted receipt with no run, whose deliverables have these ids.
func delivering(kind receipt.Kind, ids ...string) *receipt.Receipt {
	r := sample{verdict: receipt.Accepted, noDocument: true}.receipt(0)
	for _, id := range ids {
		r.Deliverables = append(r.Deliverables, receipt.Deliverable{Name: id, Kind: kind, ID: id, Title: "Title " + id, Verdict: r.Verdict})
	}
	if kind == receipt.KindDocument {
		r.Document = &receipt.Document{ID: ids[0]}
	}
	return r
}

func TestDeliveriesAreToldApartByAllTheirDeliverables(t *testing.T) {
	const document, message = receipt.KindDocument, receipt.KindMessage
	withoutDeliverables := delivering(document, "a")
	withoutDeliverables.Deliverables = nil
	for name, test := range map[string]struct {
		first, second *receipt.Receipt
		want          int
	}{
		"another order":           {first: delivering(document, "a", "b"), second: delivering(document, "b", "a"), want: 1},
		"another second document": {first: delivering(document, "a", "b"), second: delivering(document, "a", "c"), want: 2},
		"the same message":        {first: delivering(message, "a"), second: delivering(message, "a"), want: 1},
		"another message":         {first: delivering(message, "a"), second: delivering(message, "b"), want: 2},
		"an earlier release's":    {first: withoutDeliverables, second: delivering(document, "a"), want: 1},
	} {
		if got := reportOf(t, test.first, test.second).Deliveries; got != test.want {
			t.Errorf("%s: %d deliveries, want %d", name, got, test.want)
		}
	}
}

func TestAnEntryNamesTheDocumentThatItIsAbout(t *testing.T) {
	r := delivering(receipt.KindDocument, "a", "b", "c")
	r.Checks = []receipt.Check{checkWith("exposure.too_open:fail", "b"), checkWith("exposure.too_open:fail", "c")}
	entries := reportOf(t, r, r).Lists[0].Entries
	if len(entries) != 2 || entries[0].Subject != "Title b" || entries[1].Subject != "Title c" {
		t.Errorf("got %+v", entries)
	}
}

func TestAMessageThatWasNotReadBackIsJudgedByTheLogAlone(t *testing.T) {
	unread, read := delivering(receipt.KindMessage, "a"), delivering(receipt.KindMessage, "b")
	read.Checks = []receipt.Check{{ID: "actions", Evidence: []receipt.Evidence{{Source: receipt.FromTarget}}}}
	if got := reportOf(t, unread, read).Counts; got.Accepted != 2 || got.AcceptedUnread != 1 {
		t.Errorf("got %+v", got)
	}
}

// samples lists the keys of [places], in the same order every time.
func samples() []sample {
	return slices.SortedFunc(maps.Keys(places), func(a, b sample) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

func TestThePartsAddUp(t *testing.T) {
	const halfHour = 1800
	all := samples()
	property.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", halfHour*rapid.IntRange(-20, 20).Draw(t, "zone"))
		hours := rapid.SampledFrom([]int{1, 60, 1_500, 10_000, 40_000, 900_000}).Draw(t, "span")
		drawn := rapid.SliceOfN(rapid.SampledFrom(all), 1, 30).Draw(t, "receipts")
		var tally Tally
		for n, s := range drawn {
			r := s.receipt(n)
			r.VerifiedAt = r.VerifiedAt.Add(time.Duration(rapid.IntRange(0, hours).Draw(t, "at")) * time.Hour)
			tally.Add(r)
		}
		r, err := tally.Report(Limits{}, zone)
		if err != nil {
			t.Fatal(err)
		}
		for breakdown, total := range totalsOf(r) {
			if total != len(drawn) {
				t.Fatalf("%d of %d are counted by %s", total, len(drawn), breakdown)
			}
		}
		first, last := r.Timeline[0], r.Timeline[len(r.Timeline)-1]
		if first.Start.After(r.From) || last.Deliveries+last.SafeStops == 0 {
			t.Fatalf("the steps from %s to %s do not fit the span from %s to %s", first.Start, last.Start, r.From, r.To)
		}
	})
}

// totalsOf adds up each breakdown of a report.
func totalsOf(r *Report) map[string]int {
	totals := map[string]int{"cause": r.Accepted + r.SafeStops, "task": 0, "step": 0}
	for _, c := range r.Causes {
		totals["cause"] += c.Count
	}
	for _, task := range r.Tasks {
		totals["task"] += task.Deliveries + task.SafeStops
	}
	for _, step := range r.Timeline {
		totals["step"] += step.Deliveries + step.SafeStops
	}
	return totals
}

func TestARateIsNeverRoundedToAllOrNone(t *testing.T) {
	got := []string{percent(99_999, 100_000), percent(1, 100_000), percent(2, 2), percent(0, 0)}
	if want := []string{"99.9%", "0.1%", "100%", "-"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUntrustedTextStaysText(t *testing.T) {
	hostile := rejected.receipt(1)
	hostile.Task = "<i>\x1b[2J"
	hostile.Document.Title = "<img src=x>"
	hostile.Checks[0].Findings[0].Message = "</td><script>\x1b]0;"
	r := reportOf(t, hostile, accepted.receipt(2))

	var page, text strings.Builder
	if err := errors.Join(r.HTML(&page, render.Style{}), r.Text(&text, render.Style{})); err != nil {
		t.Fatal(err)
	}
	// The last is what html/template writes in place of a value that it refuses.
	for _, bad := range []string{"<i>", "<img", "<script", "\x1b", "ZgotmplZ"} {
		if strings.Contains(page.String(), bad) {
			t.Errorf("the page holds %q", bad)
		}
	}
	if !strings.Contains(page.String(), "&lt;script&gt;") {
		t.Error("the page lacks the message")
	}
	if strings.Contains(text.String(), "\x1b") {
		t.Errorf("the text holds a control character: %q", text.String())
	}
}

func TestRunsAreToldApartByPathAndStart(t *testing.T) {
	logged := func(path string, start time.Time, digest string, documents ...string) *receipt.Receipt {
		r := sample{verdict: receipt.Accepted, noDocument: true}.receipt(0)
		if len(documents) > 0 {
			r = delivering(receipt.KindDocument, documents...)
		}
		r.Run = &receipt.Run{Log: path, StartedAt: start, Digest: digest}
		return r
	}
	var never time.Time
	tuesday := monday.AddDate(0, 0, 1)
	for name, test := range map[string]struct {
		first, second    *receipt.Receipt
		runs, deliveries int
	}{
		"the same log":              {first: logged("/a", never, "1"), second: logged("/a", never, "1"), runs: 1, deliveries: 1},
		"another path":              {first: logged("/a", monday, "1"), second: logged("/b", monday, "1"), runs: 2, deliveries: 2},
		"another start":             {first: logged("/a", monday, "1"), second: logged("/a", tuesday, "1"), runs: 2, deliveries: 2},
		"a log that grew":           {first: logged("/a", monday, "1"), second: logged("/a", monday, "2"), runs: 1, deliveries: 1},
		"other bytes, and no start": {first: logged("/a", never, "1"), second: logged("/a", never, "2"), runs: 2, deliveries: 2},
		"a repair adds a document":  {first: logged("/a", monday, "1", "x"), second: logged("/a", monday, "2", "x", "y"), runs: 1, deliveries: 1},
		"verified link by link":     {first: logged("/a", monday, "1", "x"), second: logged("/a", monday, "1", "y"), runs: 1, deliveries: 2},
	} {
		second := later(test.second)
		for _, r := range []*Report{reportOf(t, test.first, second), reportOf(t, second, test.first)} {
			if r.Runs != test.runs || r.Deliveries != test.deliveries {
				t.Errorf("%s: got %+v", name, r.Counts)
			}
		}
	}
}

func TestEveryDeliveryThatWasNotAcceptedIsListed(t *testing.T) {
	var receipts []*receipt.Receipt
	for n := range 30 {
		receipts = append(receipts, rejected.receipt(2*n), accepted.receipt(2*n+1))
	}
	r := reportOf(t, receipts...)
	list := r.Lists[len(r.Lists)-1]
	latest := list.Entries[0]
	if len(list.Entries) != 30 || latest.Subject != "Report 58" || latest.Cause != ruleBroken.id || latest.Verdict != receipt.Rejected {
		t.Errorf("%d entries, of which the latest is %+v", len(list.Entries), latest)
	}
}

func TestAnIDIsShownAsItsTitle(t *testing.T) {
	gone := later(delivering(receipt.KindDocument, "doc1"))
	gone.Verdict, gone.Deliverables[0].Verdict = receipt.Rejected, receipt.Rejected
	gone.Deliverables[0].Title, gone.Deliverables[0].Revision = "", "gone"
	gone.Summary = "doc1 was deleted; see https://example.com/doc1, or javascript:alert(1)."
	r := reportOf(t, delivering(receipt.KindDocument, "doc1"), gone)

	var page, text strings.Builder
	if err := errors.Join(r.HTML(&page, render.Style{}), r.Text(&text, render.Style{})); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"· Title doc1 ·", `"Title doc1" was deleted; see https://example.com/doc1,`} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the text lacks %q:\n%s", want, &text)
		}
	}
	if strings.Count(page.String(), "href=") != 1 || !strings.Contains(page.String(), `<a href="https://example.com/doc1" rel="noreferrer">`) {
		t.Errorf("the page must have just that link:\n%s", &page)
	}
}
