package logs

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	_ "modernc.org/sqlite" // the driver

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

const sqliteMagic = "SQLite format 3\x00"

// readStore reads OpenClaw's SQLite store, whose rows are the lines of its older logs.
func (s source) readStore(log io.Reader, rec *recorder.Recorder) (*run.Record, error) {
	if s.path == "" {
		return nil, &input.Error{Cause: phrase.Of("an SQLite store cannot be read as a stream"), Remedy: phrase.Of("give the path of the file")}
	}
	if _, err := io.Copy(io.Discard, log); err != nil { // for the digest
		return nil, err
	}
	store, journalModified, err := openStore(s.path)
	if err != nil {
		return nil, err
	}
	defer store.Close()

	if hasColumn(store, "part", "message_id") {
		return nil, &input.Error{
			Cause:  phrase.Of("this is opencode's database, whose tables change"),
			Remedy: phrase.Of("give the output of opencode export"),
		}
	}
	unpacker, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(scan.MaxEntry))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()

	parser := formats.NewStoreParser(rec)
	rows := rowReader{store: store, parser: parser, rec: rec, unpacker: unpacker}
	if err := rows.readSessions(); err != nil {
		return nil, storeError(err)
	}
	record, err := parser.Finish()
	if err != nil {
		return nil, err
	}
	record.Modified = journalModified
	return record, nil
}

// openStore opens a database to be read. If it is in use, its newest rows are in a journal, whose time is returned too.
func openStore(path string) (store *sql.DB, journalModified time.Time, err error) {
	path, err = filepath.Abs(path)
	if err != nil {
		return nil, time.Time{}, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=ro&_pragma=busy_timeout(2000)",
	}
	if journal, err := os.Stat(path + "-wal"); err == nil {
		journalModified = journal.ModTime()
	} else {
		address.RawQuery += "&immutable=1" // or SQLite would leave files beside it
	}
	store, err = sql.Open("sqlite", address.String())
	return store, journalModified, err
}

func storeError(err error) error {
	if _, ok := errors.AsType[*input.Error](err); ok {
		return err
	}
	return &input.Error{
		Cause:  phrase.Of("this SQLite file cannot be read as OpenClaw's store: %s", err),
		Remedy: phrase.Of("give the agent's openclaw-agent.sqlite"),
	}
}

// rowReader reads the rows of a store.
type rowReader struct {
	store  *sql.DB
	parser *formats.Parser
	rec    *recorder.Recorder
	// unpacker unpacks the longer rows, each of which is one Zstandard frame.
	unpacker *zstd.Decoder
}

// readSessions reads every session of the agent, ending with the one that was written to last.
func (r rowReader) readSessions() error {
	packed := "NULL" // older stores pack nothing
	if hasColumn(r.store, "transcript_events", "event_zstd") {
		packed = "event_zstd"
	}
	const sessions = "SELECT session_id FROM transcript_events GROUP BY session_id ORDER BY max(created_at)"
	events := "SELECT seq, event_json, " + packed + " FROM transcript_events WHERE session_id = ? ORDER BY seq"
	return eachRow(r.store, sessions, nil, func(row *sql.Rows) error {
		var id string
		if err := row.Scan(&id); err != nil {
			return err
		}
		return eachRow(r.store, events, []any{id}, r.readEvent)
	})
}

func (r rowReader) readEvent(row *sql.Rows) error {
	var seq int
	var text, packed []byte
	if err := row.Scan(&seq, &text, &packed); err != nil {
		return err
	}
	line := seq + 1 // as if the session were written out
	if len(text) == 0 {
		var err error
		text, err = r.unpacker.DecodeAll(packed, nil)
		if err != nil || len(text) == 0 {
			r.rec.Enter(line, false)
			r.rec.Gap(run.PackedRow)
			return nil
		}
	}
	e, err := scan.Parse(text, line)
	if err != nil {
		return err
	}
	return r.parser.Read(e)
}

func hasColumn(store *sql.DB, table, column string) bool {
	const query = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?"
	return store.QueryRowContext(context.Background(), query, table, column).Scan(new(int)) == nil
}

func eachRow(store *sql.DB, query string, args []any, read func(*sql.Rows) error) error {
	rows, err := store.QueryContext(context.Background(), query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
