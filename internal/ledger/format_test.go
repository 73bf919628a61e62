package ledger

import (
	"bytes"
	"compress/zlib"
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers"
)

// copyFixture returns a ledger that version 1 wrote. Never write testdata/v1.db again: users have such files.
func copyFixture(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "ledger.db")
	must(0, os.WriteFile(path, must(os.ReadFile("testdata/v1.db"))(t), 0o600))(t)
	return path
}

// namedPlatform stands for the platform of a stored document, and reads nothing.
type namedPlatform struct {
	providers.Provider
	name string
}

func (p namedPlatform) Name() string { return p.name }

func TestVersion1ThatMayNotBeWrittenOpensForReading(t *testing.T) {
	path := copyFixture(t)
	before := must(os.ReadFile(path))(t)
	l := &Ledger{path: path, db: must(sql.Open("sqlite", "file:"+path+"?mode=ro"))(t)}
	defer l.Close()
	must(0, l.prepare(t.Context(), false, int64(len(before))))(t)
	watches := must(l.Watches(t.Context()))(t)
	if len(watches) != 1 || !bytes.Equal(before, must(os.ReadFile(path))(t)) {
		t.Fatalf("%d watches, or the file was changed", len(watches))
	}
	if err := l.Forget(t.Context(), watches[0].Document.ID); err == nil {
		t.Error("something was recorded in the copy, where it is lost")
	}
}

func TestVersion1Opens(t *testing.T) {
	l := open(t, copyFixture(t))
	watches := must(l.Watches(t.Context()))(t)
	if len(watches) != 1 || watches[0].Name() != "Weekly" || watches[0].Last.Verdict != receipt.Blocked {
		t.Fatalf("watches: %+v", watches)
	}
	w, v := watches[0], fileVerifier()
	v.Providers.Platforms = []providers.Provider{namedPlatform{name: w.Document.Provider}}
	request := must(must(l.Conditions(t.Context(), w))(t).Request(w.Document, v))(t)
	want := request.Criteria.Documents[0]
	if !want.Title.Is("Weekly") || want.DraftMode != criteria.Part || len(want.Readers) != 2 || want.Exposure == nil ||
		!slices.Equal(request.Skip, []string{"exposure"}) || !slices.Equal(request.AllowHosts, []string{"wiki.example.com"}) {
		t.Errorf("request: %+v, %+v", request, want)
	}
	if texts := must(l.Texts(t.Context(), w))(t); len(texts.Draft.Blocks) != 7 || len(texts.Content.Blocks) != 8 {
		t.Errorf("texts: %+v", texts)
	}
	if bound := must(l.bound(t.Context(), l.db, "acme/W01"))(t); len(bound) != 1 || bound[0] != w.Document.Ref() {
		t.Errorf("the intent is bound to %v", bound)
	}
	if events := must(l.Events(t.Context(), "export"))(t); len(events) != 6 || !events[5].Review.Accepted {
		t.Errorf("events: %+v", events)
	}
	must(deliver(l, filepath.Join(t.TempDir(), "new.md"), "A new delivery.", ""))(t)
}

// stored returns the JSON in a column.
func stored(t *testing.T, l *Ledger, query string) (texts [][]byte) {
	must(0, l.each(t.Context(), func(rows *sql.Rows) error {
		var packed []byte
		err := rows.Scan(&packed)
		texts = append(texts, must(io.ReadAll(must(zlib.NewReader(bytes.NewReader(packed)))(t)))(t))
		return err
	}, query))(t)
	return texts
}

func survives[T any](t *testing.T, l *Ledger, query string) {
	texts := stored(t, l, query)
	if len(texts) == 0 {
		t.Errorf("the fixture has nothing for %s", query)
	}
	var compare func(path string, was, is gjson.Result)
	compare = func(path string, was, is gjson.Result) {
		if was.Type != gjson.JSON {
			if was.Value() != is.Value() {
				t.Errorf("%s: %s was %s, and is read as %s", query, path, was.Raw, is.Raw)
			}
			return
		}
		was.ForEach(func(key, value gjson.Result) bool {
			compare(path+"."+key.String(), value, is.Get(gjson.Escape(key.String())))
			return true
		})
	}
	for _, text := range texts {
		var value T
		must(0, json.Unmarshal(text, &value))(t)
		compare("", gjson.ParseBytes(text), gjson.ParseBytes(must(json.Marshal(value))(t)))
	}
}

func TestEveryKeyOfVersion1IsStillRead(t *testing.T) {
	l := open(t, copyFixture(t))
	survives[receipt.Receipt](t, l, "SELECT receipt FROM receipts")
	survives[Acceptance](t, l, "SELECT acceptance FROM acceptances")
	survives[Conditions](t, l, "SELECT body FROM texts WHERE id IN (SELECT terms FROM acceptances)")
	survives[document.Document](t, l, "SELECT body FROM texts WHERE id NOT IN (SELECT terms FROM acceptances)")
	survives[Look](t, l, "SELECT look FROM looks")
	survives[Event](t, l, "SELECT event FROM plan_events")
}

func TestSecretsAreNotStored(t *testing.T) {
	const secret = "s3cret<&>value"
	folder := t.TempDir()
	l := open(t, filepath.Join(folder, "ledger.db"), secret, "x")
	must(deliver(l, filepath.Join(folder, "leak.md"), "# Key `"+secret+"`\n\nThe key is `"+secret+"`, next to x.", "task"))(t)
	for _, text := range stored(t, l, "SELECT receipt FROM receipts UNION ALL SELECT body FROM texts UNION ALL SELECT acceptance FROM acceptances") {
		if bytes.Contains(text, []byte("s3cret")) {
			t.Errorf("the ledger holds %s", text)
		}
	}
	w := must(l.Watches(t.Context()))(t)[0]
	if got := must(l.Texts(t.Context(), w))(t).Content.Blocks[1].String(); got != "The key is "+secret+", next to x." {
		t.Errorf("with the secret at hand, the text reads %q", got)
	}
}

func FuzzBlob(f *testing.F) {
	f.Add(must(blobOf(nil, &Look{Summary: "It is gone."}).Value())(f).([]byte))
	f.Fuzz(func(t *testing.T, packed []byte) {
		if err := blobOf(nil, new(Look)).Scan(packed); err != nil && !strings.Contains(err.Error(), "damaged") {
			t.Error(err)
		}
	})
}
