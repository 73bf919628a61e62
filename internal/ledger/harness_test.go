package ledger

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/secret"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	localfile "github.com/acceptcheck/acceptcheck/providers/file"
)

// TestMain doubles as the process that [writer] starts.
func TestMain(m *testing.M) {
	path := os.Getenv("LEDGER_TO_WRITE")
	if path == "" {
		os.Exit(m.Run())
	}
	count, _ := strconv.Atoi(os.Getenv("DELIVERIES"))
	for n := range count {
		if err := openAndDeliver(path, fmt.Sprintf("%d-%d", os.Getpid(), n)); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println("recorded")
	}
}

func openAndDeliver(path, name string) error {
	l, err := Open(context.Background(), path, Options{Create: true})
	if err != nil {
		return err
	}
	_, err = deliver(l, filepath.Join(filepath.Dir(path), name+".md"), "Report "+name, name)
	return errors.Join(err, l.Close())
}

// writer returns a process that records so many deliveries in a ledger, and prints a line after each.
func writer(path string, deliveries int) *exec.Cmd {
	process := exec.Command(os.Args[0])
	process.Env = append(os.Environ(), "LEDGER_TO_WRITE="+path, "DELIVERIES="+strconv.Itoa(deliveries), "GORACE=atexit_sleep_ms=0")
	process.Stderr = os.Stderr
	return process
}

// writeAtOnce has several processes record deliveries in one ledger, and waits for them all.
func writeAtOnce(t *testing.T, path string, processes, deliveriesEach int) {
	var running sync.WaitGroup
	for range processes {
		running.Go(func() {
			if err := writer(path, deliveriesEach).Run(); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
}

// deliver writes a file, and verifies it into the ledger.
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

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must is [check] for a call that also returns a value: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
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

func countReceipts(t *testing.T, l *Ledger) (count int) {
	t.Helper()
	check(t, l.Receipts(t.Context(), func(*receipt.Receipt) { count++ }))
	return count
}

// column returns the values of a query that has one column.
func column[T any](t *testing.T, l *Ledger, query string) []T {
	t.Helper()
	return must(queryAll(t.Context(), l.db, scanColumn[T], query))(t)
}

// storedJSON returns the JSON in a BLOB column, as another program would read it.
func storedJSON(t *testing.T, l *Ledger, query string) (texts [][]byte) {
	t.Helper()
	for _, packed := range column[[]byte](t, l, query) {
		reader := must(zlib.NewReader(bytes.NewReader(packed)))(t)
		texts = append(texts, must(io.ReadAll(reader))(t))
	}
	return texts
}
