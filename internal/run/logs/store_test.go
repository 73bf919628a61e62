package logs

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestOpenClawStore(t *testing.T) {
	path := filepath.Join(t.TempDir(), "an agent?.sqlite")
	store, err := sql.Open("sqlite", "file:"+strings.ReplaceAll(filepath.ToSlash(path), "?", "%3F"))
	if err != nil {
		t.Fatal(err)
	}
	exec := func(query string, args ...any) {
		if _, err := store.Exec(query, args...); err != nil {
			t.Fatal(err)
		}
	}
	exec("PRAGMA journal_mode = wal; CREATE TABLE other (n)")
	if _, err := Load(path, nil, Options{}); err == nil || !strings.Contains(err.Error(), "OpenClaw's store") {
		t.Errorf("another database gave %v", err)
	}
	exec("CREATE TABLE transcript_events (session_id TEXT, seq INTEGER, event_json TEXT, created_at INTEGER)")
	const insert = "INSERT INTO transcript_events VALUES (?, ?, ?, ?)"
	for seq, line := range slices.Backward(slices.Collect(strings.Lines(fixture(t, "openclaw.jsonl")))) {
		exec(insert, "a", seq, line, 100+seq)
	}
	exec(insert, "b", 0, `{"type":"message","timestamp":"2027-01-01T00:00:00Z",
		"message":{"role":"assistant","content":[{"type":"toolCall","id":"9","name":"older"}]}}`, 1)
	expect(t, load(t, path, Options{LastRequest: true}), "openclaw-sqlite completed "+openClawCalls)

	store.Close()
	expect(t, load(t, path, Options{}), "openclaw-sqlite completed "+strings.Replace(openClawCalls, " | ", " | older pending | ", 1))
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("reading left files behind: %v", files)
	}
}

// newStore returns the path of a database that these statements have filled.
func newStore(t *testing.T, statements string, args ...any) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "store.sqlite")
	store, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if _, err := store.Exec(statements, args...); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPackedRows(t *testing.T) {
	packer, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	rows := slices.Collect(strings.Lines(fixture(t, "openclaw-tool-search.jsonl")))
	asked, call, result, reply := rows[0], packer.EncodeAll([]byte(rows[1]), nil), rows[2], rows[len(rows)-1]
	const statements = `CREATE TABLE transcript_events (session_id, created_at, seq, event_json, event_zstd);
		INSERT INTO transcript_events VALUES ('a', 0, 0, ?, NULL), ('a', 0, 1, NULL, ?), ('a', 0, 2, ?, NULL), ('a', 0, 3, ?, NULL)`
	for _, test := range []struct {
		packed []byte
		want   string
	}{
		{packed: call, want: "completed"},
		{packed: call[:len(call)/2], want: "completed incomplete packed_row@2"},
		{packed: nil, want: "completed incomplete packed_row@2"},
		{packed: packer.EncodeAll([]byte(`{"type":`), nil), want: "completed incomplete torn_line@2"},
	} {
		record := load(t, newStore(t, statements, asked, test.packed, result, reply), Options{})
		expect(t, record, "openclaw-sqlite "+test.want+" Published. | feishu_doc ok create DOC Notes")
	}
}

func TestOpencodesDatabaseIsRefusedByName(t *testing.T) {
	_, err := Load(newStore(t, "CREATE TABLE part (id, message_id)"), nil, Options{})
	if err == nil || !strings.Contains(err.Error(), "give the output of opencode export") {
		t.Errorf("got %v", err)
	}
}
