package formats

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// Parser makes a record of the entries of one log.
type Parser struct {
	rec *recorder.Recorder
	// reader is nil until an entry shows the format, which name then names.
	reader reader
	name   string
	// damaged is the first damaged entry before that.
	damaged *scan.Entry
}

// NewParser returns a parser that finds the format out from the entries.
func NewParser(rec *recorder.Recorder) *Parser { return &Parser{rec: rec} }

// NewStoreParser returns a parser for the rows of OpenClaw's database.
func NewStoreParser(rec *recorder.Recorder) *Parser {
	rec.OutOfOrder() // its sessions may overlap
	p := NewParser(rec)
	p.open(&format{name: OpenClawStore, open: openOpenClaw})
	return p
}

func (p *Parser) open(f *format) { p.reader, p.name = f.open(base{rec: p.rec, name: f.name}), f.name }

// Format returns the name of the log's format. It is empty until an entry has shown it.
func (p *Parser) Format() string { return p.name }

// Read reads the next entry. After an error, the log is of no further use.
func (p *Parser) Read(e scan.Entry) error {
	p.rec.Enter(e.Line, e.Repaired)
	switch {
	case p.reader == nil:
		p.readFirst(e)
	case e.Damage != nil:
		p.readDamaged(e)
	default:
		p.reader.read(e)
	}
	return p.rec.Err()
}

func (p *Parser) readDamaged(e scan.Entry) {
	if e.Damage.AtEnd && p.reader.readCutLine(e.Damage.Mended()) {
		return
	}
	p.reader.readDamaged(e)
}

// readFirst reads an entry while the format is not known. Logs often begin with bookkeeping that shows none.
func (p *Parser) readFirst(e scan.Entry) {
	if e.Damage != nil {
		p.damaged = cmp.Or(p.damaged, &e)
		p.rec.Gap(run.TornLine)
		return
	}
	if f := recognise(e); f != nil {
		p.open(f)
		p.reader.read(e)
	} else if e.List == scan.TopList {
		p.rec.MayLackCalls()
	}
}

// Finish returns the record of all that has been read.
func (p *Parser) Finish() (*run.Record, error) {
	if p.reader != nil {
		return p.reader.finish()
	}
	if p.damaged != nil && strings.HasPrefix(p.damaged.Damage.Partial, "{") {
		return nil, &input.Error{Line: p.damaged.Line, Cause: p.damaged.Damage.Cause, Remedy: "mend the JSON there"}
	}
	return nil, &input.Error{Cause: "this is not a log in a known format", Remedy: "give one of: " + strings.Join(Names(), ", ")}
}
