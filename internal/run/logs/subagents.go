package logs

import (
	"cmp"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// subagents reads the files that Claude Code keeps beside a transcript, in SESSION/subagents. It merges their entries
// into the transcript's by time, since one agent may send a file that another wrote.
type subagents struct {
	// transcript is the path of the log, and is empty if the log is no file.
	transcript string
	parser     *formats.Parser
	// since leaves out the entries before it.
	since time.Time

	searched bool
	// files are those that have entries left, the one whose next entry is the earliest first.
	files []*subagentFile
	// modified is when the latest of them was written.
	modified time.Time
}

type subagentFile struct {
	file *os.File
	pull func() (scan.Entry, error, bool)
	stop func()
	// next is the entry to be read next, and at is its time, or that of the entry before it.
	next scan.Entry
	at   time.Time
}

// endOfTime is later than any entry.
var endOfTime = time.Date(10_000, 1, 1, 0, 0, 0, 0, time.UTC)

// readBefore reads the sub-agents' entries that are earlier than an entry of the transcript.
func (s *subagents) readBefore(e scan.Entry) error {
	if err := s.search(); err != nil || len(s.files) == 0 {
		return err
	}
	at, _ := formats.ClaudeMessageTime(e)
	for len(s.files) > 0 && s.files[0].at.Before(at) {
		if err := s.readNext(); err != nil {
			return err
		}
	}
	return nil
}

// readRest reads the entries that are later than all of the transcript's.
func (s *subagents) readRest() error {
	err := s.search()
	for err == nil && len(s.files) > 0 {
		err = s.readNext()
	}
	return err
}

// search opens the sub-agents' files, once the log has shown itself to be of a format that has them.
func (s *subagents) search() error {
	if s.searched || s.transcript == "" || s.parser.Format() != formats.ClaudeCode {
		return nil
	}
	s.searched = true
	folder := filepath.Join(strings.TrimSuffix(s.transcript, filepath.Ext(s.transcript)), "subagents")
	return filepath.WalkDir(folder, func(path string, found fs.DirEntry, err error) error {
		if found == nil { // there is no such folder
			return nil
		}
		isTranscript, _ := filepath.Match("agent-*.jsonl", found.Name())
		if err == nil && isTranscript && found.Type().IsRegular() {
			err = s.open(path)
		}
		return inFile(path, err)
	})
}

func (s *subagents) open(path string) error {
	file, info, err := openFile(path)
	if err != nil {
		return err
	}
	s.modified = later(s.modified, info.ModTime())
	if !s.since.IsZero() && lastMessageTime(file, info.Size()).Before(s.since) {
		return file.Close()
	}
	pull, stop := iter.Pull2(scan.Entries(file))
	return s.advance(&subagentFile{file: file, pull: pull, stop: stop, at: endOfTime})
}

// lastMessageTime returns the time of a file's last message, or endOfTime if that cannot be told.
func lastMessageTime(file *os.File, size int64) time.Time {
	for line, err := range scan.Backward(file, size, scan.AnyLine) {
		if err != nil {
			break
		}
		e, err := scan.Parse(line.Text, 0)
		if err != nil {
			break
		}
		if at, isMessage := formats.ClaudeMessageTime(e); isMessage {
			return cmp.Or(at, endOfTime)
		}
	}
	return endOfTime
}

func (s *subagents) readNext() error {
	f := s.files[0]
	if err := s.parser.ReadSubagent(f.next); err != nil {
		return inFile(f.file.Name(), err)
	}
	s.files = s.files[1:]
	return inFile(f.file.Name(), s.advance(f))
}

// advance finds a file's next message, and puts the file in its place among the others. It closes a file that has none.
func (s *subagents) advance(f *subagentFile) error {
	for {
		e, err, ok := f.pull()
		if !ok || err != nil {
			f.close()
			return err
		}
		at, isMessage := formats.ClaudeMessageTime(e)
		if !isMessage && e.Damage == nil {
			continue
		}
		f.next, f.at = e, cmp.Or(at, f.at)
		if isMessage && f.at.Before(s.since) {
			continue
		}
		place, _ := slices.BinarySearchFunc(s.files, f.at, func(other *subagentFile, at time.Time) int { return other.at.Compare(at) })
		s.files = slices.Insert(s.files, place, f)
		return nil
	}
}

func (f *subagentFile) close() {
	f.stop()
	f.file.Close()
}

func (s *subagents) close() {
	for _, f := range s.files {
		f.close()
	}
}
