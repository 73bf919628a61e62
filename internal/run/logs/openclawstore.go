package logs

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/acceptcheck/acceptcheck/internal/input"
)

const (
	sqliteMagic = "SQLite format 3\x00"
	storeFormat = "openclaw-sqlite"
)

// readStore reads OpenClaw's SQLite store, whose rows are the lines of its older logs.
func (s *session) readStore() error {
	path, err := filepath.Abs(s.file)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !info.Mode().IsRegular() || s.format != nil {
		return &input.Error{Cause: "an SQLite store cannot be read as a stream", Remedy: "give the path of the file"}
	}
	options := "mode=ro&_pragma=busy_timeout(2000)"
	if journal, err := os.Stat(path + "-wal"); err != nil {
		options += "&immutable=1" // nobody has it open, and SQLite would leave files beside it
	} else if journal.ModTime().After(s.record.Modified) {
		s.record.Modified = journal.ModTime()
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	if err := s.readSessions(address.String()); s.err != nil {
		return s.err
	} else if err != nil {
		return &input.Error{Cause: "this SQLite file cannot be read as OpenClaw's store: " + err.Error(), Remedy: "give the agent's openclaw-agent.sqlite"}
	}
	s.name, s.unordered = storeFormat, true
	return nil
}

// readSessions reads every session of the agent, ending with the one that was written to last.
func (s *session) readSessions(address string) error {
	store, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	defer store.Close()

	entries := newScanner(strings.NewReader(""), func(e entry) error {
		s.readOpenClaw(e)
		return s.err
	})
	readLine := func(line string) error {
		entries.window = window{source: strings.NewReader(line), buffer: entries.buffer, line: 1}
		err := entries.scan()
		s.lacksCalls = s.lacksCalls || entries.lost || !strings.HasPrefix(line, "{")
		return err
	}
	return eachRow(store, func(id string) error {
		return eachRow(store, readLine, "SELECT event_json FROM transcript_events WHERE session_id = ? ORDER BY seq", id)
	}, "SELECT session_id FROM transcript_events GROUP BY session_id ORDER BY max(created_at)")
}

func eachRow(store *sql.DB, read func(string) error, query string, args ...any) error {
	rows, err := store.QueryContext(context.Background(), query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var text sql.NullString
		if err := rows.Scan(&text); err != nil {
			return err
		}
		if err := read(text.String); err != nil {
			return err
		}
	}
	return rows.Err()
}
