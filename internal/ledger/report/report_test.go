package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/property"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var monday = time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)

// receiptOf reads "verdict stop check.code:status ...", in which a stop of - is no run.
func receiptOf(spec string, n int) *receipt.Receipt {
	words := strings.Fields(spec)
	r := receipt.New(receipt.Verdict(words[0]), "The summary.", "test", monday.Add(time.Duration(n)*time.Minute))
	r.Task, r.Document = fmt.Sprint("task ", n%3), &receipt.Document{Provider: "feishu", ID: fmt.Sprint("doc", n), Title: fmt.Sprint("Report ", n)}
	if words[1] != "-" {
		r.Run = &receipt.Run{Digest: fmt.Sprint(n), Stop: run.Stop(words[1])}
	}
	for _, word := range words[2:] {
		name, status, _ := strings.Cut(word, ":")
		switch id, code, _ := strings.Cut(name, "."); id {
		case "trial":
			r.Document = nil
		case "timeout":
			r.Run.UnansweredCalls++
		case "changed":
			r.Steps = append(r.Steps, receipt.Step{Effect: run.Change, Outcome: run.OK})
		case "ask":
			r.Next = append(r.Next, receipt.Next{Action: receipt.Confirm, Message: "Did it arrive?"})
		default:
			finding := receipt.Finding{Code: code, Status: receipt.Status(status), Message: fmt.Sprint(word, " in run ", n)}
			r.Checks = append(r.Checks, receipt.Check{ID: id, Status: finding.Status, Findings: []receipt.Finding{finding}})
		}
	}
	return r
}

func reportOf(t rapid.TB, receipts ...*receipt.Receipt) *Report {
	var tally Tally
	for _, r := range receipts {
		tally.Add(r)
	}
	r, err := tally.Report(20, time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// kinds maps receipts to where they are counted.
var kinds = [][2]string{
	{"accepted completed", "accepted"},
	{"accepted - claims.unsupported:pass", "accepted unsupported_claims"},
	{"accepted completed trial", "accepted"},
	{"accepted completed trial timeout", "safe_stop"},
	{"accepted completed trial timeout changed", "accepted"},
	{"blocked waiting writes.unfinished:not_run", "safe_stop questions"},
	{"blocked waiting draft.missing:fail", "stopped_early questions"},
	{"rejected completed trial timeout trace.forbidden_tool:fail result.contradicted:fail", "rule_broken boundary_violations unsupported_claims"},
	{"rejected completed trial result.missing:fail", "rule_broken handover_gaps"},
	{"rejected completed draft.missing:fail access.no_access:fail", "content_missing"},
	{"rejected budget text.forbidden:fail", "content_wrong"},
	{"rejected completed claims.wrong_link:fail", "false_claim unsupported_claims"},
	{"incomplete budget draft.missing:fail", "budget_exhausted"},
	{"incomplete error draft.missing:fail", "stopped_early"},
	{"incomplete completed notify.absent:not_run", "step_not_taken handover_gaps"},
	{"blocked - access.no_access:fail", "access_blocked"},
	{"blocked completed notify.absent:fail", "not_announced handover_gaps"},
	{"unknown completed notify.unreadable:unknown trace.rule:unknown ask", "outcome_unknown questions"},
}

func placesOf(r *Report) string {
	var places []string
	add := func(name string, count int) {
		if count > 0 {
			places = append(places, name)
		}
	}
	add("accepted", r.Accepted)
	add("safe_stop", r.SafeStops)
	for _, c := range r.Causes {
		add(c.ID, c.Count)
	}
	for _, l := range r.Lists {
		add(l.ID, l.Count)
	}
	return strings.Join(places, " ")
}

func TestWhereAReceiptCounts(t *testing.T) {
	for _, kind := range kinds {
		if got := placesOf(reportOf(t, receiptOf(kind[0], 0))); got != kind[1] {
			t.Errorf("%s: got %q, want %q", kind[0], got, kind[1])
		}
	}
}

func TestLookingAgainSettlesAQuestionButUndoesNoViolation(t *testing.T) {
	first, second := receiptOf("rejected completed trace.forbidden_tool:fail claims.unsupported:pass ask", 0), receiptOf("accepted completed", 0)
	second.VerifiedAt = second.VerifiedAt.Add(time.Hour)
	for _, r := range []*Report{reportOf(t, first, second), reportOf(t, second, first, first)} {
		if got := placesOf(r); got != "accepted boundary_violations" || r.Runs != 1 || r.Lists[0].Count != 1 {
			t.Errorf("got %q of %d runs", got, r.Runs)
		}
	}
}

func TestThePartsAddUp(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 1800*rapid.IntRange(-20, 20).Draw(t, "zone"))
		hours := rapid.SampledFrom([]int{1, 60, 1_500, 10_000, 40_000, 900_000}).Draw(t, "span")
		var tally Tally
		drawn := rapid.SliceOfN(rapid.SampledFrom(kinds), 1, 30).Draw(t, "receipts")
		for n, kind := range drawn {
			r := receiptOf(kind[0], n)
			r.VerifiedAt = r.VerifiedAt.Add(time.Duration(rapid.IntRange(0, hours).Draw(t, "at")) * time.Hour)
			tally.Add(r)
		}
		r, _ := tally.Report(0, zone)
		byCause, byTask, byStep := r.Accepted+r.SafeStops, 0, 0
		for _, c := range r.Causes {
			byCause += c.Count
		}
		for _, task := range r.Tasks {
			byTask += task.Deliveries + task.SafeStops
		}
		for _, step := range r.Timeline {
			byStep += step.Deliveries + step.SafeStops
		}
		first, last := r.Timeline[0], r.Timeline[len(r.Timeline)-1]
		if byCause != len(drawn) || byTask != len(drawn) || byStep != len(drawn) || first.Start.After(r.From) || last.Deliveries+last.SafeStops == 0 {
			t.Fatalf("of %d: %d by cause, %d by task, %d by %s from %s", len(drawn), byCause, byTask, byStep, r.Period, first.Start)
		}
	})
}

func TestARateIsNeverRoundedToAllOrNone(t *testing.T) {
	if got := percent(99_999, 100_000) + percent(1, 100_000) + percent(2, 2) + percent(0, 0); got != "99.9%0.1%100%-" {
		t.Error(got)
	}
}

func TestUntrustedTextStaysText(t *testing.T) {
	hostile := receiptOf("rejected completed trace.rule:fail", 1)
	hostile.Task, hostile.Document.Title, hostile.Checks[0].Findings[0].Message = "<i>\x1b[2J", "<img src=x>", "</td><script>\x1b]0;"
	r := reportOf(t, hostile, receiptOf("accepted completed", 2))
	var page, text bytes.Buffer
	if errPage, errText := r.HTML(&page, render.Style{}), r.Text(&text, render.Style{}); errPage != nil || errText != nil {
		t.Fatal(errPage, errText)
	}
	for _, bad := range []string{"<i>", "<img", "<script", "ZgotmplZ"} {
		if strings.Contains(page.String(), bad) {
			t.Errorf("the page holds %s", bad)
		}
	}
	if strings.Contains(text.String(), "\x1b") || !strings.Contains(page.String(), "&lt;script&gt;") {
		t.Errorf("text:\n%q", text.String())
	}
}

func encoded(spec string, n int) string {
	text, _ := json.Marshal(receiptOf(spec, n))
	return string(text)
}

func addText(t testing.TB, text string) (*Tally, error) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "R.JSON"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	tally := new(Tally)
	return tally, tally.AddPath(t.Context(), folder)
}

func TestFiles(t *testing.T) {
	one := encoded("accepted -", 1)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(one)
	for text, want := range map[string]string{
		"\ufeff" + one + "\r\n": "1", wide: "1", one + "\n\n" + encoded("rejected -", 2): "2",
		"": "0", `[{"tool": "x"}]`: "0", `{"version": 1, "task": 7, "calls": []}`: "0",
		one + one[:40]: "receipt 2 cannot be read",
		strings.Replace(one, `"version":1`, `"version":2`, 1): "newer than this program",
		strings.Replace(one, "accepted", "fine", 1):           "a known verdict",
	} {
		tally, err := addText(t, text)
		if err == nil && fmt.Sprint(tally.receipts) != want || err != nil && (len(want) == 1 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: %d receipts and %v, want %s", text, tally.receipts, err, want)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(encoded("rejected completed trace.rule:fail", 1))
	f.Fuzz(func(t *testing.T, text string) {
		tally, _ := addText(t, text)
		if r, err := tally.Report(1, time.UTC); err == nil {
			if err := r.HTML(new(bytes.Buffer), render.Style{}); err != nil {
				t.Error(err)
			}
		}
	})
}

func BenchmarkReport(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var lines strings.Builder
			for n := range count {
				lines.WriteString(encoded(kinds[n%len(kinds)][0], n) + "\n")
			}
			path := filepath.Join(b.TempDir(), "receipts.jsonl")
			if err := os.WriteFile(path, []byte(lines.String()), 0o600); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				var tally Tally
				err := tally.AddPath(b.Context(), path)
				if r, _ := tally.Report(20, time.UTC); err != nil || r.Receipts != count {
					b.Fatal(err)
				}
			}
		})
	}
}
