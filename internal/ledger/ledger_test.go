package ledger

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"

	"bufio"
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	localfile "github.com/acceptcheck/acceptcheck/providers/file"
)

// TestMain doubles as a process that records so many deliveries in a ledger, and prints a line after each.
func TestMain(m *testing.M) {
	path := os.Getenv("LEDGER_TO_WRITE")
	if path == "" {
		os.Exit(m.Run())
	}
	count, _ := strconv.Atoi(os.Getenv("DELIVERIES"))
	for n := range count {
		l, err := Open(context.Background(), path, Options{Create: true})
		if err == nil {
			name := fmt.Sprintf("%d-%d", os.Getpid(), n)
			_, err = deliver(l, filepath.Join(filepath.Dir(path), name+".md"), "Report "+name, name)
			err = errors.Join(err, l.Close())
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println("recorded")
	}
}

func writer(path string, deliveries int) *exec.Cmd {
	process := exec.Command(os.Args[0])
	process.Env = append(os.Environ(), "LEDGER_TO_WRITE="+path, "DELIVERIES="+strconv.Itoa(deliveries), "GORACE=atexit_sleep_ms=0")
	process.Stderr = os.Stderr
	return process
}

func deliver(l *Ledger, file, text, intent string) (verify.Result, error) {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return verify.Result{}, err
	}
	request := verify.NewRequest(file)
	request.Intent = intent
	return l.Verify(context.Background(), fileVerifier(), request, nil)
}

func fileVerifier() *verify.Verifier {
	return &verify.Verifier{Providers: providers.Set{Others: []providers.Provider{localfile.Provider{}}}}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func open(t testing.TB, path string, secrets ...string) *Ledger {
	t.Helper()
	set := new(secret.Set)
	set.Add(secrets...)
	l := must(Open(t.Context(), path, Options{Create: true, Secrets: set}))(t)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

// countWhole returns how many deliveries a ledger holds, each of which must have all its parts.
func countWhole(t *testing.T, path string) (receipts int) {
	t.Helper()
	l := open(t, path)
	if err := l.Receipts(t.Context(), func(*receipt.Receipt) { receipts++ }); err != nil {
		t.Fatal(err)
	}
	watches := must(l.Watches(t.Context()))(t)
	if len(watches) != receipts {
		t.Fatalf("%d acceptances for %d receipts", len(watches), receipts)
	}
	for _, w := range watches {
		bound := must(l.bound(t.Context(), l.db, w.Intent))(t)
		if !slices.Equal(bound, []evidence.Ref{w.Document.Ref()}) || len(must(l.Texts(t.Context(), w))(t).Content.Blocks) != 1 {
			t.Fatalf("%s is not whole", w.Intent)
		}
	}
	return receipts
}

func TestTwentyProcessesLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "..", "ledger?#%.db")
	var processes sync.WaitGroup
	for range 20 {
		processes.Go(func() {
			if err := writer(path, 3).Run(); err != nil {
				t.Error(err)
			}
		})
	}
	processes.Wait()
	if got := countWhole(t, path); got != 60 {
		t.Errorf("%d deliveries, want 60", got)
	}
	if mode := must(os.Stat(path))(t).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the file's mode is %v", mode)
	}
	if beside := must(filepath.Glob(filepath.Join(filepath.Dir(path), "*.db-*")))(t); len(beside) > 0 {
		t.Errorf("the ledger is not one file: %v", beside)
	}
}

func TestAKillLeavesItWhole(t *testing.T) {
	path, random, acknowledged := filepath.Join(t.TempDir(), "ledger.db"), rand.New(rand.NewPCG(1, 2)), 0
	for round := range 12 {
		process := writer(path, 1_000_000)
		lines := bufio.NewScanner(must(process.StdoutPipe())(t))
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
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
		"newer":            {changed(userVersion, 0, 0, 0, 3), "version 3, which is newer"},
		"another database": {changed(application, 0, 0, 0, 0), "not a ledger"},
		"text":             {[]byte(strings.Repeat("task: weekly\n", 100)), "not a ledger"},
		"one byte":         {[]byte("\n"), "not a ledger"},
		"cut short":        {good[:len(good)/2], "damaged"},
		"a page of zeros":  {changed(len(good)-2*page, make([]byte, page)...), "damaged"},
	} {
		for _, create := range []bool{true, false} {
			path := filepath.Join(t.TempDir(), "ledger.db")
			must(0, os.WriteFile(path, c.content, 0o600))(t)
			if _, err := Open(t.Context(), path, Options{Create: create}); err == nil || !strings.Contains(err.Error(), c.want) {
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
	var packed []byte
	must(0, open(t, path).db.QueryRow("SELECT receipt FROM receipts").Scan(&packed))(t)
	content := must(os.ReadFile(path))(t)
	content[bytes.Index(content, packed)+len(packed)/2] ^= 1
	must(0, os.WriteFile(path, content, 0o600))(t)
	if err := open(t, path).Receipts(t.Context(), func(*receipt.Receipt) {}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptyFileIsNoLedgerToTrust(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.db")
	must(0, os.WriteFile(path, nil, 0o644))(t)
	if _, err := Open(t.Context(), path, Options{}); !errors.Is(err, ErrMissing) {
		t.Errorf("got %v", err)
	}
}

func TestNothingCanBeChangedOrRemoved(t *testing.T) {
	l := open(t, copyFixture(t))
	var tables []string
	must(0, l.each(t.Context(), func(rows *sql.Rows) error {
		tables = append(tables, "")
		return rows.Scan(&tables[len(tables)-1])
	}, "SELECT name FROM sqlite_schema WHERE type = 'table'"))(t)
	for _, table := range tables {
		for _, change := range []string{"DELETE FROM " + table, "UPDATE " + table + " SET rowid = rowid"} {
			if _, err := l.db.Exec(change); err == nil || !strings.Contains(err.Error(), "append-only") {
				t.Errorf("%s: got %v", change, err)
			}
		}
	}
}
