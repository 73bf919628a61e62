package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func TestOfTwoDeliveriesAtOnceOneIsTheSecond(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "ledger.db")
	l, other := open(t, path), open(t, path)
	slow := filepath.Join(folder, "slow.md")
	check(t, os.WriteFile(slow, []byte("The report."), 0o600))
	request := verify.NewRequest(slow)
	request.Intent = "W01"
	// The other delivery is recorded while this one is being read.
	overtaken := fileVerifier()
	overtaken.Progress = func(phrase.Phrase) { must(deliver(other, filepath.Join(folder, "fast.md"), "The report.", "W01"))(t) }

	r := must(l.Verify(t.Context(), overtaken, request, nil))(t).Receipt
	if r.Verdict != receipt.Rejected || r.Checks[0].Findings[0].Code != "duplicate_document" {
		t.Errorf("got %s: %s", r.Verdict, r.Summary)
	}
}

func TestAcceptanceWithLessToGoOnDoesNotWeakenAWatch(t *testing.T) {
	folder := t.TempDir()
	l := open(t, filepath.Join(folder, "ledger.db"))
	file := filepath.Join(folder, "report.md")
	for _, text := range []string{"The first version.", "The second version."} {
		check(t, os.WriteFile(file, []byte(text), 0o600))
		request := verify.NewRequest(file)
		request.Draft = new(must(markup.ParseFile(file))(t))
		must(l.Verify(t.Context(), fileVerifier(), request, nil))(t)
		must(deliver(l, file, "Something else.", ""))(t)

		watches := must(l.Watches(t.Context()))(t)
		draft := must(l.Texts(t.Context(), watches[0]))(t).Draft
		if len(watches) != 1 || draft == nil || draft.Blocks[0].String() != text {
			t.Errorf("%d watches, with the draft %v; want one with %q", len(watches), draft, text)
		}
	}
}

func TestADocumentIsWatchedUnderAllItsEntries(t *testing.T) {
	folder := t.TempDir()
	l, v, file := open(t, filepath.Join(folder, "ledger.db")), fileVerifier(), filepath.Join(folder, "report.md")
	check(t, os.WriteFile(file, []byte("The report."), 0o600))
	request := verify.NewRequest()
	entries := fmt.Sprintf("document: [{url: %[1]q, forbids: secret}, {url: %[1]q, forbids: draft}]", file)
	request.Criteria = must(criteria.Restore(entries, "sha256:01", v.Providers.Parse))(t)
	request.Criteria.Resolved = entries
	must(l.Verify(t.Context(), v, request, nil))(t)

	watch := must(l.Watches(t.Context()))(t)[0]
	again := must(must(l.Conditions(t.Context(), watch))(t).Request(watch.Document, v))(t)
	verdicts := map[string]receipt.Verdict{"Fine.": receipt.Accepted, "A secret.": receipt.Rejected, "A draft.": receipt.Rejected}
	for text, want := range verdicts {
		check(t, os.WriteFile(file, []byte(text), 0o600))
		if r := must(v.Verify(t.Context(), again))(t).Receipt; r.Verdict != want {
			t.Errorf("%q is %s: %s", text, r.Verdict, r.Summary)
		}
	}
}

func TestReceiptsComeInOrderAcrossPages(t *testing.T) {
	l := open(t, filepath.Join(t.TempDir(), "ledger.db"))
	tx := must(l.db.Begin())(t)
	for n := range 2*receiptsAtOnce + 1 {
		must(tx.Exec("INSERT INTO receipts (receipt) VALUES (?)", blobOf(l.secrets, &receipt.Receipt{Task: fmt.Sprint(n)})))(t)
	}
	check(t, tx.Commit())
	next := 0
	check(t, l.Receipts(t.Context(), func(r *receipt.Receipt) {
		if r.Task == fmt.Sprint(next) {
			next++
		}
	}))
	if next != 2*receiptsAtOnce+1 {
		t.Errorf("the order holds for %d receipts", next)
	}
}
