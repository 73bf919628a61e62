package ledger

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

func TestOfTwoDeliveriesAtOnceOneIsTheSecond(t *testing.T) {
	folder := t.TempDir()
	l, other := open(t, filepath.Join(folder, "ledger.db")), open(t, filepath.Join(folder, "ledger.db"))
	slow := filepath.Join(folder, "slow.md")
	must(0, os.WriteFile(slow, []byte("The report."), 0o600))(t)
	overtaken, request := fileVerifier(), verify.NewRequest(slow)
	request.Intent = "W01"
	overtaken.Progress = func(phrase.Phrase) { must(deliver(other, filepath.Join(folder, "fast.md"), "The report.", "W01"))(t) }

	result := must(l.Verify(t.Context(), overtaken, request, nil))(t)
	if r := result.Receipt; r.Verdict != receipt.Rejected || r.Checks[0].Findings[0].Code != "duplicate_document" {
		t.Errorf("got %s: %s", r.Verdict, r.Summary)
	}
}

func TestAcceptanceWithLessToGoOnDoesNotWeakenAWatch(t *testing.T) {
	folder := t.TempDir()
	l, file := open(t, filepath.Join(folder, "ledger.db")), filepath.Join(folder, "report.md")
	for _, text := range []string{"The first version.", "The second version."} {
		must(0, os.WriteFile(file, []byte(text), 0o600))(t)
		request := verify.NewRequest(file)
		request.Draft = new(must(markup.ParseFile(file))(t))
		must(l.Verify(t.Context(), fileVerifier(), request, nil))(t)
		must(deliver(l, file, "Something else.", ""))(t)

		watches := must(l.Watches(t.Context()))(t)
		if draft := must(l.Texts(t.Context(), watches[0]))(t).Draft; len(watches) != 1 || draft == nil || draft.Blocks[0].String() != text {
			t.Errorf("%d watches, with the draft %v; want one with %q", len(watches), draft, text)
		}
	}
}

func TestReceiptsComeInOrderAcrossPages(t *testing.T) {
	l := open(t, filepath.Join(t.TempDir(), "ledger.db"))
	tx := must(l.db.Begin())(t)
	for n := range 2*receiptsAtOnce + 1 {
		must(tx.Exec("INSERT INTO receipts (receipt) VALUES (?)", blobOf(l.secrets, &receipt.Receipt{Task: fmt.Sprint(n)})))(t)
	}
	must(0, tx.Commit())(t)
	next := 0
	must(0, l.Receipts(t.Context(), func(r *receipt.Receipt) {
		if r.Task == fmt.Sprint(next) {
			next++
		}
	}))(t)
	if next != 2*receiptsAtOnce+1 {
		t.Errorf("the order holds for %d receipts", next)
	}
}
