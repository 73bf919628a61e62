package ledger

import (
	"bufio"
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// countWhole returns how many deliveries a ledger holds, each of which must have all its parts.
func countWhole(t *testing.T, path string) int {
	t.Helper()
	l := open(t, path)
	receipts := countReceipts(t, l)
	watches := must(l.Watches(t.Context()))(t)
	if len(watches) != receipts {
		t.Fatalf("%d acceptances for %d receipts", len(watches), receipts)
	}
	for _, w := range watches {
		bound := must(l.bound(t.Context(), l.db, w.Intent))(t)
		content := must(l.Texts(t.Context(), w))(t).Content
		if !slices.Equal(bound, []evidence.Ref{w.Document.Ref()}) || len(content.Blocks) != 1 {
			t.Fatalf("%s is not whole", w.Intent)
		}
	}
	return receipts
}

func TestTwentyProcessesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "..", "ledger?#%.db")
	writeAtOnce(t, path, 20, 3)
	if got := countWhole(t, path); got != 60 {
		t.Errorf("%d deliveries, want 60", got)
	}
	mode := must(os.Stat(path))(t).Mode().Perm()
	if mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the file's mode is %v", mode)
	}
	beside := must(filepath.Glob(filepath.Join(filepath.Dir(path), "*.db-*")))(t)
	if len(beside) > 0 {
		t.Errorf("the ledger is not one file: %v", beside)
	}
}

func TestAKillLeavesItWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.db")
	random := rand.New(rand.NewPCG(1, 2))
	acknowledged := 0
	for round := range 12 {
		process := writer(path, 1_000_000)
		lines := bufio.NewScanner(must(process.StdoutPipe())(t))
		check(t, process.Start())
		if round > 3 && lines.Scan() { // the first rounds strike while the file is being made
			acknowledged++
		}
		time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
		_ = process.Process.Kill()
		for lines.Scan() {
			acknowledged++
		}
		_ = process.Wait()
	}
	if got := countWhole(t, path); got < acknowledged || acknowledged < 8 {
		t.Errorf("%d deliveries are there, and %d were acknowledged", got, acknowledged)
	}
}

func TestBadFilesAreRefusedUntouched(t *testing.T) {
	good := must(os.ReadFile("testdata/v1.db"))(t)
	changed := func(at int, with ...byte) []byte {
		content := bytes.Clone(good)
		copy(content[at:], with)
		return content
	}
	const userVersion, application, page = 60, 68, 4096 // offsets in an SQLite file
	for name, c := range map[string]struct {
		content []byte
		want    string
	}{
		"newer":            {content: changed(userVersion, 0, 0, 0, Version+1), want: "which is newer"},
		"another database": {content: changed(application, 0, 0, 0, 0), want: "not a ledger"},
		"text":             {content: []byte(strings.Repeat("task: weekly\n", 100)), want: "not a ledger"},
		"one byte":         {content: []byte("\n"), want: "not a ledger"},
		"cut short":        {content: good[:len(good)/2], want: "damaged"},
		"a page of zeros":  {content: changed(len(good)-2*page, make([]byte, page)...), want: "damaged"},
	} {
		for _, create := range []bool{true, false} {
			path := filepath.Join(t.TempDir(), "ledger.db")
			check(t, os.WriteFile(path, c.content, 0o600))
			_, err := Open(t.Context(), path, Options{Create: create})
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
			if !bytes.Equal(must(os.ReadFile(path))(t), c.content) {
				t.Errorf("%s was changed", name)
			}
		}
	}
}

func TestAFlippedBitIsNoticed(t *testing.T) {
	path := copyFixture(t)
	packed := column[[]byte](t, open(t, path), "SELECT receipt FROM receipts")[0]
	content := must(os.ReadFile(path))(t)
	content[bytes.Index(content, packed)+len(packed)/2] ^= 1
	check(t, os.WriteFile(path, content, 0o600))
	err := open(t, path).Receipts(t.Context(), func(*receipt.Receipt) {})
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptyFileIsNoLedgerToTrust(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.db")
	check(t, os.WriteFile(path, nil, 0o644))
	if _, err := Open(t.Context(), path, Options{}); !errors.Is(err, ErrMissing) {
		t.Errorf("got %v", err)
	}
}

func TestNothingCanBeChangedOrRemoved(t *testing.T) {
	l := open(t, copyFixture(t))
	for _, table := range column[string](t, l, "SELECT name FROM sqlite_schema WHERE type = 'table'") {
		for _, change := range []string{"DELETE FROM " + table, "UPDATE " + table + " SET rowid = rowid"} {
			if _, err := l.db.Exec(change); err == nil || !strings.Contains(err.Error(), "append-only") {
				t.Errorf("%s: got %v", change, err)
			}
		}
	}
}
