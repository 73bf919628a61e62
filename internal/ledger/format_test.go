package ledger

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers"
)

// copyFixture returns a ledger that version 1 wrote.
func copyFixture(t *testing.T) string { return copyOfVersion(t, 1) }

// copyOfVersion returns a ledger that an earlier version wrote. Never write those in testdata again: users have such files.
func copyOfVersion(t *testing.T, version int) string {
	path := filepath.Join(t.TempDir(), "ledger.db")
	check(t, os.WriteFile(path, must(os.ReadFile(fmt.Sprintf("testdata/v%d.db", version)))(t), 0o600))
	return path
}

// namedPlatform stands for the platform of a stored document, and reads nothing.
type namedPlatform struct {
	providers.Provider
	name string
}

func (p namedPlatform) Name() string { return p.name }

// The fixture holds two receipts. The document of the first was forgotten. That of the second is watched, is bound
// to an intent, and was blocked at the last look. Both were submitted to a plan.
const (
	fixtureReceipts = 2
	fixtureIntent   = "acme/W01"
	fixturePlan     = "export"
)

// requireFixture checks that all that the fixture held is there, and that so many deliveries were added to it.
func requireFixture(t *testing.T, l *Ledger, added int) {
	t.Helper()
	if got := countReceipts(t, l); got != fixtureReceipts+added {
		t.Errorf("%d receipts, want %d", got, fixtureReceipts+added)
	}
	watches := must(l.Watches(t.Context()))(t)
	if len(watches) != 1+added {
		t.Fatalf("watches: %+v", watches)
	}
	w := watches[0]
	if w.Name() != "Weekly" || w.Task != "weekly" || w.Last.Verdict != receipt.Blocked {
		t.Errorf("the watch is %+v", w)
	}
	texts := must(l.Texts(t.Context(), w))(t)
	if len(texts.Draft.Blocks) != 7 || len(texts.Content.Blocks) != 8 {
		t.Errorf("texts: %+v", texts)
	}
	bound := must(l.bound(t.Context(), l.db, fixtureIntent))(t)
	if !slices.Equal(bound, []evidence.Ref{w.Document.Ref()}) {
		t.Errorf("the intent is bound to %v", bound)
	}
	events := must(l.Events(t.Context(), fixturePlan))(t)
	if len(events) != 6 || !events[5].Review.Accepted {
		t.Fatalf("events: %+v", events)
	}
	submitted := events[4].Submission.Documents()
	if len(submitted) != 1 || submitted[0].Document != w.Document {
		t.Errorf("the last submission delivered %+v", submitted)
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	l := open(t, copyFixture(t))
	requireFixture(t, l, 0)
	must(deliver(l, filepath.Join(t.TempDir(), "new.md"), "A new delivery.", ""))(t)
	requireFixture(t, l, 1)
}

func TestVersion1IsMigratedByManyProcessesAtOnce(t *testing.T) {
	const processes = 8
	path := copyFixture(t)
	writeAtOnce(t, path, processes, 1)
	requireFixture(t, open(t, path), processes)
}

func TestVersion1ThatMayNotBeWrittenOpensForReading(t *testing.T) {
	path := copyFixture(t)
	before := must(os.ReadFile(path))(t)
	// A file's permissions do not bind every user, so it is SQLite that is told to refuse writes.
	l := &Ledger{path: path, db: must(sql.Open("sqlite", "file:"+path+"?mode=ro"))(t)}
	check(t, l.prepare(t.Context(), false, int64(len(before))))
	requireFixture(t, l, 0)
	if err := l.Forget(t.Context(), "any"); err == nil {
		t.Error("something was recorded in the copy, where it is lost")
	}
	check(t, l.Close())
	if !bytes.Equal(before, must(os.ReadFile(path))(t)) {
		t.Error("the file was changed")
	}
	if _, err := os.Stat(l.scratch); err == nil {
		t.Error("the copy was left behind")
	}
}

func TestConditionsOfVersion1StillApply(t *testing.T) {
	l := open(t, copyFixture(t))
	w := must(l.Watches(t.Context()))(t)[0]
	v := fileVerifier()
	v.Providers.Platforms = []providers.Provider{namedPlatform{name: w.Document.Provider}}
	conditions := must(l.Conditions(t.Context(), w))(t)
	request := must(conditions.Request(w.Document, v))(t)

	entry := request.Criteria.Documents[0]
	for what, holds := range map[string]bool{
		"title":        entry.Title.Is("Weekly"),
		"draft_mode":   entry.DraftMode == criteria.Part,
		"readers":      len(entry.Readers) == 2,
		"exposure":     entry.Exposure != nil,
		"--skip":       slices.Equal(request.Skip, []string{"exposure"}),
		"--allow-host": slices.Equal(request.AllowHosts, []string{"wiki.example.com"}),
	} {
		if !holds {
			t.Errorf("%s was lost: %+v, %+v", what, request, entry)
		}
	}
}

// The fixture of version 2 holds a delivery of two documents under one intent, and a third document that was forgotten.
// Both of the two then lost a block. The last look rejected the one that had a draft, and passed the other.
func TestVersion2OpensWhole(t *testing.T) {
	l := open(t, copyOfVersion(t, 2))
	watches := must(l.Watches(t.Context(), "launch"))(t)
	bound := must(l.bound(t.Context(), l.db, "acme/launch"))(t)
	if len(watches) != 2 || len(bound) != 2 || countReceipts(t, l) != 2 {
		t.Fatalf("watched: %+v; bound: %v", watches, bound)
	}
	withDraft, without := watches[0], watches[1]
	if withDraft.Last.Verdict != receipt.Rejected || withDraft.Latest.Verdict != receipt.Rejected || !withDraft.Until.IsZero() {
		t.Errorf("the first watch is %+v", withDraft)
	}
	if without.Last.Verdict != receipt.Accepted || without.Last.BodyPassed {
		t.Errorf("an edit that was never set beside the accepted text must be read again: %+v", without)
	}
	must(deliver(l, filepath.Join(t.TempDir(), "new.md"), "A new delivery.", ""))(t)
	if got := len(must(l.Watches(t.Context()))(t)); got != 3 {
		t.Errorf("%d watches after a new delivery", got)
	}
}

func TestEveryKeyOfEarlierVersionsIsStillRead(t *testing.T) {
	for version := 1; version < Version; version++ {
		requireEveryKey(t, open(t, copyOfVersion(t, version)))
	}
	requireRoundTrip[Event](t, open(t, copyFixture(t)), "SELECT event FROM plan_events")
}

func requireEveryKey(t *testing.T, l *Ledger) {
	requireRoundTrip[receipt.Receipt](t, l, "SELECT receipt FROM receipts")
	requireRoundTrip[Acceptance](t, l, "SELECT acceptance FROM acceptances")
	requireRoundTrip[Conditions](t, l, "SELECT body FROM texts WHERE id IN (SELECT terms FROM acceptances)")
	requireRoundTrip[document.Document](t, l, "SELECT body FROM texts WHERE id NOT IN (SELECT terms FROM acceptances)")
	requireRoundTrip[Look](t, l, "SELECT look FROM looks")
}

// requireRoundTrip checks that a T keeps every value of the JSON that a query returns.
func requireRoundTrip[T any](t *testing.T, l *Ledger, query string) {
	texts := storedJSON(t, l, query)
	if len(texts) == 0 {
		t.Errorf("the fixture has nothing for %s", query)
	}
	for _, stored := range texts {
		var value T
		check(t, json.Unmarshal(stored, &value))
		rewritten := must(json.Marshal(value))(t)
		requireContained(t, fmt.Sprintf("%T", value), gjson.ParseBytes(stored), gjson.ParseBytes(rewritten))
	}
}

func requireContained(t *testing.T, path string, was, is gjson.Result) {
	if was.Type != gjson.JSON {
		if was.Value() != is.Value() {
			t.Errorf("%s was %s, and is read as %s", path, was.Raw, is.Raw)
		}
		return
	}
	was.ForEach(func(key, value gjson.Result) bool {
		requireContained(t, path+"."+key.String(), value, is.Get(gjson.Escape(key.String())))
		return true
	})
}
