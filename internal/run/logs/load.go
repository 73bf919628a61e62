// Package logs reads agents' logs into a [run.Record].
//
// A scanner cuts a log into entries, the table of formats picks a reader from
// their content, and the reader tells a recorder what the agent did.
package logs

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

const (
	maxLog = 4096 * input.MiB
	// memoryGoal makes the collector work harder on a large log, where it would let garbage double the heap.
	memoryGoal = 160 * input.MiB
)

// Options say which part of a log counts and which tools the user has described.
type Options struct {
	// Since leaves out what happened before it, and LastRequest what came before the user last spoke.
	Since       time.Time
	LastRequest bool
	// Tools come before the built-in catalogue.
	Tools []tools.Tool
}

// Load reads the log at path, or stdin if path is "-". Every error is an [*input.Error].
func Load(path string, stdin io.Reader, opts Options) (*run.Record, error) {
	catalogue, err := tools.New(opts.Tools)
	if err != nil {
		return nil, &input.Error{File: "settings", Cause: err.Error()}
	}
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(memoryGoal, debug.SetMemoryLimit(-1))))

	s := &session{recorder: newRecorder(catalogue, opts), file: path}
	if path == "-" {
		s.file, s.record.Modified = "standard input", time.Now()
		s.record.Digest, err = s.readStream(stdin)
	} else if s.record.Digest, err = s.readFile(path); err == nil && s.name == claudeTranscript {
		err = s.readSubagents(path)
	}
	if err == nil {
		err = s.finish()
	}
	if err == nil {
		record := s.record // a copy lets the reader's state go
		return &record, nil
	}
	if fault, ok := errors.AsType[*input.Error](err); ok {
		if fault.File == "" {
			fault.File = s.file
		}
		return nil, fault
	}
	return nil, input.FileError(s.file, err)
}

// session is the reading of one log.
type session struct {
	*recorder
	file string
	// format is nil until an entry settles it. Until then, name is the best guess.
	format *format
	name   string
	// torn is where the log breaks off, if it does.
	torn *input.Error

	native nativeState
	claude claudeState
	spans  spanState
	// codexAnswered holds the calls whose result came in an event, until their output item repeats it.
	codexAnswered map[string]bool
	flowStarted   time.Time
	// openClawLogsCalls says that the log is not of the back end that logs no calls.
	openClawLogsCalls bool
	// conversations holds the keys of the lists of messages that have begun.
	conversations []string
}

func (s *session) readFile(path string) (digest string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() > maxLog {
		return "", input.TooLarge(path, maxLog)
	}
	if info.ModTime().After(s.record.Modified) {
		s.record.Modified = info.ModTime()
	}
	return s.readStream(file)
}

func (s *session) readStream(source io.Reader) (digest string, err error) {
	hash := sha256.New()
	limited := &io.LimitedReader{R: source, N: maxLog + 1}
	log := bufio.NewReaderSize(io.TeeReader(limited, hash), windowSize)
	if start, _ := log.Peek(len(sqliteMagic)); string(start) != sqliteMagic {
		err = s.scan(log)
	} else if _, err = io.Copy(io.Discard, log); err == nil {
		err = s.readStore()
	}
	if limited.N == 0 {
		return "", input.TooLarge(s.file, maxLog)
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil)), err
}

func (s *session) scan(log io.Reader) error {
	entries := newScanner(log, s.read)
	err := entries.scan()
	s.lacksCalls = s.lacksCalls || entries.lost
	if entries.torn != nil {
		s.torn = entries.torn
	}
	return err
}

// read hands an entry to the reader of the log's format.
func (s *session) read(e entry) error {
	s.repairedLine = 0
	if e.repaired {
		s.repairedLine = e.line
	}
	reader := s.format
	if reader == nil {
		if reader = recognise(e); reader == nil {
			s.lacksCalls = s.lacksCalls || e.list == topList
			return nil
		}
		if s.name = reader.name; !reader.tentative {
			s.format = reader
		}
	}
	reader.read(s, e)
	return s.err
}

// showsThatNoCallWasMade reports whether a record without calls is a whole conversation.
func (s *session) showsThatNoCallWasMade() bool {
	if strings.HasPrefix(s.name, "openclaw") && !s.openClawLogsCalls {
		return false
	}
	return s.sawStart && (s.record.Reply != "" || s.record.StoppedEarly())
}

func (s *session) finish() error {
	if s.name == "" {
		return unrecognised()
	}
	if s.format != nil && s.format.finish != nil {
		s.format.finish(s)
	}
	s.record.Format = s.name
	if s.torn != nil {
		s.unfinished = false // the part that is missing may be the end
	}
	s.close()
	if s.name != nativeRecord && s.name != callList {
		s.lacksCalls = s.lacksCalls || len(s.record.Calls) == 0 && !s.showsThatNoCallWasMade()
		if s.record.Result == nil {
			s.record.Result = objectIn(s.record.Reply)
		}
	}
	s.record.Complete = !s.lacksCalls
	return s.err
}
