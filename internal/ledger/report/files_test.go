package report

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
)

func encode(t testing.TB, r *receipt.Receipt) string {
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// folderWith returns a folder whose only file holds the text.
func folderWith(t testing.TB, text string) string {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "R.JSON"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestReceiptsAreFoundInFiles(t *testing.T) {
	one := encode(t, accepted.receipt(1))
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(one)
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		text string
		want int
	}{
		"saved on Windows":  {text: "\ufeff" + one + "\r\n", want: 1},
		"UTF-16":            {text: inUTF16, want: 1},
		"one after another": {text: one + "\n\n" + encode(t, rejected.receipt(2)), want: 2},
		"empty":             {text: "", want: 0},
		"a list of calls":   {text: `[{"tool": "x"}]`, want: 0},
		"a run record":      {text: `{"version": 1, "task": 7, "calls": []}`, want: 0},
	} {
		var tally Tally
		err := tally.AddPath(t.Context(), folderWith(t, test.text))
		if err != nil || tally.receipts != test.want {
			t.Errorf("%s: %d receipts and %v, want %d", name, tally.receipts, err, test.want)
		}
	}
}

func TestAReceiptThatCannotBeReadIsAnError(t *testing.T) {
	one := encode(t, accepted.receipt(1))
	for want, text := range map[string]string{
		"receipt 2 cannot be read": one + one[:40],
		"newer than this program":  strings.Replace(one, `"version":1`, `"version":2`, 1),
		"a known verdict":          strings.Replace(one, "accepted", "fine", 1),
	} {
		err := new(Tally).AddPath(t.Context(), folderWith(t, text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(encode(f, rejected.receipt(1)))
	f.Fuzz(func(t *testing.T, text string) {
		var tally Tally
		_ = tally.AddPath(t.Context(), folderWith(t, text)) // what came before a fault must still be reportable
		r, err := tally.Report(Limits{Others: 1}, time.UTC)
		if err != nil {
			return
		}
		if err := r.HTML(io.Discard, render.Style{}); err != nil {
			t.Error(err)
		}
	})
}

func BenchmarkReport(b *testing.B) {
	all := samples()
	for _, count := range []int{10_000, 100_000} {
		var lines strings.Builder
		for n := range count {
			lines.WriteString(encode(b, all[n%len(all)].receipt(n)) + "\n")
		}
		folder := folderWith(b, lines.String())
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkFolder(b, folder, count) })
	}
}

func benchmarkFolder(b *testing.B, folder string, count int) {
	b.ReportAllocs()
	for b.Loop() {
		var tally Tally
		if err := tally.AddPath(b.Context(), folder); err != nil {
			b.Fatal(err)
		}
		r, err := tally.Report(Limits{}, time.UTC)
		if err != nil || r.Receipts != count {
			b.Fatalf("%+v, %v", r, err)
		}
	}
}
