package starter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func noonOf(t testing.TB, day string) time.Time {
	t.Helper()
	at, err := time.ParseInLocation(time.DateOnly, day, time.Local)
	if err != nil {
		t.Fatal(err)
	}
	return at.Add(12 * time.Hour)
}

func criteriaFor(title string, made, now time.Time) string {
	return Criteria(Model{Document: document.Document{Title: title}, Dates: []time.Time{made}}, now, phrase.Printer{})
}

// fits reports whether criteria take a title on a day.
func fits(t *testing.T, text, title string, day time.Time) bool {
	t.Helper()
	path := filepath.Join(t.TempDir(), "criteria.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	noLinks := func(string) (evidence.Ref, bool) { return evidence.Ref{}, false }
	loaded, err := criteria.Load(path, criteria.Options{AsOf: day.Format(time.DateOnly), Parse: noLinks, ParseRecords: noLinks})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return loaded.Documents[0].Title.Is(title)
}

func TestTitleFitsNextWeek(t *testing.T) {
	for _, c := range []struct{ day, title, next string }{
		{day: "2027-01-02", title: "Weekly 2026-W53", next: "Weekly 2027-W01"},
		{day: "2027-01-02", title: "Week 53, 2026", next: "Week 1, 2027"},
		{day: "2027-01-02", title: "Week 53", next: "Week 01"},
		{day: "2027-01-02", title: "2026年第53周周报", next: "2027年第1周周报"},
		{day: "2027-03-05", title: "周报W9", next: "周报W10"},
		{day: "2027-01-29", title: "Notes 2027-01-29", next: "Notes 2027-02-05"},
		{day: "2027-01-29", title: "Notes 20270129", next: "Notes 20270205"},
		{day: "2027-01-29", title: "1月29日 例会", next: "2月5日 例会"},
		{day: "2027-01-29", title: "W04 (2027/1/25 - 2027/1/31)", next: "W05 (2027/2/1 - 2027/2/7)"},
		{day: "2027-01-29", title: "{{x}} {W04}", next: "{{x}} {W05}"},
	} {
		day := noonOf(t, c.day)
		text, nextWeek := criteriaFor(c.title, day, day), day.AddDate(0, 0, 7)
		if !fits(t, text, c.title, day) || !fits(t, text, c.next, nextWeek) {
			t.Errorf("%q or %q does not fit:\n%s", c.title, c.next, text)
		}
		if fits(t, text, c.title, nextWeek) {
			t.Errorf("%q still fits a week later:\n%s", c.title, text)
		}
	}
}

func TestOtherNumbersStay(t *testing.T) {
	day := noonOf(t, "2027-01-15") // in week 2
	for _, title := range []string{"Week 7 plan", "Roadmap 2027", "Review 2", "Launch 2027-03-01", "1月第2周", "Release 2027.1"} {
		if text := criteriaFor(title, day, day); !strings.Contains(text, "\n  title: "+plain(title)) {
			t.Errorf("%q was changed:\n%s", title, text)
		}
	}
}

func TestEarlierWeekPassesNow(t *testing.T) {
	made, now := noonOf(t, "2027-01-08"), noonOf(t, "2027-01-15")
	text := criteriaFor("Weekly 2027-W01", made, now)
	if !fits(t, text, "Weekly 2027-W01", now) || !strings.Contains(text, `# title: "Weekly {{week_year}}-W{{week}}"`) {
		t.Error(text)
	}
}

func TestEarlierDayOfThisWeek(t *testing.T) {
	made, now := noonOf(t, "2027-01-11"), noonOf(t, "2027-01-15")
	text := criteriaFor("W02 (2027-01-11)", made, now)
	if !fits(t, text, "W02 (2027-01-11)", now) || !fits(t, text, "W03 (2027-01-18)", now.AddDate(0, 0, 7)) {
		t.Error(text)
	}
}

func FuzzTitlePasses(f *testing.F) {
	for _, title := range []string{"Weekly 2027-W02", "第2周 1月15日", "W02 (2027/1/11) {a}"} {
		f.Add(title)
	}
	day := noonOf(f, "2027-01-15")
	f.Fuzz(func(t *testing.T, title string) {
		if document.Fold(title) == "" || !utf8.ValidString(title) || (phrase.Printer{}).Hide(title) != title {
			return
		}
		if text := criteriaFor(title, day, day); !fits(t, text, title, day) {
			t.Error(text)
		}
	})
}
