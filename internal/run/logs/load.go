// Package logs reads agents' logs into a [run.Record].
//
// This package knows where a log lies: in a file, in several, in a database or on standard input. Package scan cuts it
// into entries, package formats understands those, and package recorder builds the record.
package logs

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

const maxLog = 4096 * input.MiB

// Options say which part of a log counts and which tools the user has described.
type Options struct {
	// Since leaves out what happened before it.
	Since time.Time
	// LastRequest leaves out what came before the user's last request.
	// Of a transcript in a file, the record's digest then covers only the lines from that request on.
	LastRequest bool
	// Prompt is the text of the last request, if a hook's event gives it. It counts only with LastRequest, in a file.
	// Gemini CLI logs a hook's feedback as a message from the user, and this tells the two apart.
	Prompt string
	// Ending is set when the agent has just told a hook that it is done. Its log may not say so yet.
	Ending *Ending
	// Tools come before the built-in catalogue.
	Tools []tools.Tool
}

// Ending is how an agent says that its turn ended.
type Ending struct {
	// Reply is its closing reply, or empty. It may begin with the request's earlier replies, as Gemini CLI's does.
	Reply string
}

// Load reads the log at path, or stdin if path is "-". Every error is an [*input.Error].
func Load(path string, stdin io.Reader, opts Options) (*run.Record, error) {
	if path == "-" {
		record, err := loadStream(stdin, opts)
		return record, inFile("standard input", err)
	}
	record, err := loadFile(path, opts)
	return record, inFile(path, err)
}

// inFile makes an error one that names the file, unless it names another.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*input.Error](err)
	if !ok {
		return input.FileError(name, err)
	}
	fault.File = cmp.Or(fault.File, name)
	return fault
}

func loadStream(stream io.Reader, opts Options) (*run.Record, error) {
	opts.Prompt = ""
	record, err := source{stream: stream}.read(opts)
	if err != nil {
		return nil, err
	}
	record.Modified = time.Now()
	return record, nil
}

func loadFile(path string, opts Options) (*run.Record, error) {
	file, info, err := openFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if !info.Mode().IsRegular() {
		return loadStream(file, opts)
	}
	record, err := readFile(path, io.NewSectionReader(file, 0, info.Size()), opts)
	if err != nil {
		return nil, err
	}
	record.Modified = later(record.Modified, info.ModTime())
	record.Path, err = filepath.Abs(path)
	return record, err
}

func openFile(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if info.Size() > maxLog {
		return nil, nil, input.TooLarge(path, maxLog)
	}
	file, err := os.Open(path)
	return file, info, err
}

func readFile(path string, log *io.SectionReader, opts Options) (*run.Record, error) {
	if opts.LastRequest {
		if t := findLastRequest(path, log, opts.Prompt); t != nil {
			return t.readLastRequest(opts)
		}
	}
	opts.Prompt = ""
	return source{stream: log, path: path}.read(opts)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// source is a log that is read once, from start to end.
type source struct {
	stream io.Reader
	// path is that of the regular file which the stream is of, if it is of one. Other parts of the log may lie beside it.
	path string
	// begins is the time at which the stream begins, if it is only the end of its file.
	begins time.Time
}

// read returns the log's record. Its Modified is that of the parts beside the file, if there are any.
func (s source) read(opts Options) (*run.Record, error) {
	err := tools.Validate(opts.Tools)
	if err != nil {
		return nil, &input.Error{File: "settings", Cause: phrase.OfError(err)}
	}
	catalogue := sync.OnceValue(func() *tools.Catalogue {
		catalogue, _ := tools.New(opts.Tools) // they are valid
		return catalogue
	})
	rec := recorder.New(catalogue, recorder.Part{Since: opts.Since, LastRequest: opts.LastRequest})
	if opts.Ending != nil {
		rec.EndWith(opts.Ending.Reply)
	}

	digest := sha256.New()
	limited := &io.LimitedReader{R: s.stream, N: maxLog + 1}
	log := bufio.NewReaderSize(io.TeeReader(limited, digest), 64<<10)
	var record *run.Record
	if start, _ := log.Peek(len(sqliteMagic)); string(start) == sqliteMagic {
		record, err = s.readStore(log, rec)
	} else {
		record, err = s.readEntries(log, formats.NewParser(rec, opts.Prompt))
	}
	if limited.N == 0 {
		return nil, input.TooLarge("", maxLog)
	}
	if err != nil {
		return nil, err
	}
	record.Digest = digestText(digest)
	return record, nil
}

func digestText(digest hash.Hash) string { return fmt.Sprintf("sha256:%x", digest.Sum(nil)) }

func (s source) readEntries(log io.Reader, parser *formats.Parser) (*run.Record, error) {
	subagents := &subagents{transcript: s.path, parser: parser, since: s.begins}
	defer subagents.close()

	for e, err := range scan.Entries(log) {
		if err != nil {
			return nil, err
		}
		if err := subagents.readBefore(e); err != nil {
			return nil, err
		}
		if err := parser.Read(e); err != nil {
			return nil, err
		}
	}
	if err := subagents.readRest(); err != nil {
		return nil, err
	}
	record, err := parser.Finish()
	if err != nil {
		return nil, err
	}
	record.Modified = subagents.modified
	return record, nil
}
