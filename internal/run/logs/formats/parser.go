package formats

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// Parser makes a record of the entries of one log.
type Parser struct {
	rec    *recorder.Recorder
	prompt string
	// format and reader are nil until an entry shows the format.
	format *format
	reader reader

	// firstFault is the first damaged entry before that, and firstKeys are the keys of the first sound one.
	firstFault *scan.Entry
	firstKeys  []string
	unknown    unknownShape
	// requestID identifies the latest request.
	requestID string
}

// NewParser returns a parser that finds the format out from the entries.
//
// The prompt is the text of the user's last request, or empty. Where a format logs a hook's feedback as the user's own words,
// only a message with that text begins a request.
func NewParser(rec *recorder.Recorder, prompt string) *Parser {
	return &Parser{rec: rec, prompt: prompt}
}

// NewStoreParser returns a parser for the rows of OpenClaw's database.
func NewStoreParser(rec *recorder.Recorder) *Parser {
	rec.OutOfOrder() // its sessions may overlap
	p := NewParser(rec, "")
	p.open(&format{name: OpenClawStore, open: openOpenClaw})
	return p
}

func (p *Parser) open(f *format) {
	p.format, p.reader = f, f.open(base{rec: p.rec, name: f.name, prompt: p.prompt, unknown: &p.unknown})
}

// Format returns the name of the log's format. It is empty until an entry has shown it.
func (p *Parser) Format() string {
	if p.format == nil {
		return ""
	}
	return p.format.name
}

// Read reads the next entry. After an error, the log is of no further use.
func (p *Parser) Read(e scan.Entry) error {
	p.rec.Enter(e.Line, e.Repaired)
	if e.Damage != nil {
		p.readDamaged(e)
		return p.rec.Err()
	}
	if p.format == nil {
		p.recognise(e)
	}
	asked := p.rec.Asked()
	if p.format != nil {
		p.reader.read(e)
	}
	if p.rec.Asked() > asked {
		p.requestID = p.idOfRequest(e)
	}
	if p.mayHideCalls() {
		p.lookForUnknownCalls(e)
	}
	return p.rec.Err()
}

// idOfRequest makes an id from the entry that begins a request. In a transcript that entry has an id or a time of its own.
// Elsewhere two requests may be the very same, so their number is added.
func (p *Parser) idOfRequest(e scan.Entry) string {
	text := e.Raw
	if p.format.transcript == nil {
		text += strconv.Itoa(p.rec.Asked())
	}
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", digest[:16])
}

func (p *Parser) readDamaged(e scan.Entry) {
	switch {
	case p.format == nil:
		p.firstFault = cmp.Or(p.firstFault, &e)
		p.rec.Gap(run.TornLine)
	case e.Damage.AtEnd && p.reader.readCutLine(e.Damage.Mend()):
	default:
		p.reader.readDamaged(e)
	}
}

// recognise opens a reader if the entry shows a format. Logs often begin with bookkeeping that shows none.
func (p *Parser) recognise(e scan.Entry) {
	if f := formatOf(e); f != nil {
		p.open(f)
		return
	}
	if e.List == scan.TopList {
		p.rec.MayLackCalls()
	}
	if p.firstKeys == nil {
		for _, m := range membersOf(e.Result) {
			p.firstKeys = append(p.firstKeys, fmt.Sprintf("%.40q", m.key))
		}
	}
}

// mayHideCalls reports whether the log may be one whose calls no reader understands.
func (p *Parser) mayHideCalls() bool {
	_, statesItsCalls := p.reader.(*native)
	return !p.rec.SawCall() && !statesItsCalls
}

// lookForUnknownCalls examines an entry of a log that has shown no call so far.
func (p *Parser) lookForUnknownCalls(e scan.Entry) {
	if p.format == nil || p.format.isGeneral {
		p.unknown.examine(e)
		return
	}
	// One program's bookkeeping quotes calls in many places, so only the entry's own type tells.
	p.unknown.noteSign(member{key: "type", value: e.Get("type")}.callSign(), e.Line)
}

// Finish returns the record of all that has been read.
func (p *Parser) Finish() (*run.Record, error) {
	switch {
	case p.unknown.isSeen() && p.mayHideCalls():
		return nil, p.unknown.refusal()
	case p.format == nil:
		return nil, p.unrecognised()
	}
	record, err := p.reader.finish()
	if err != nil {
		return nil, err
	}
	record.RequestID = p.requestID
	return record, nil
}

// unrecognised says why no entry has shown a format.
func (p *Parser) unrecognised() error {
	if p.firstFault != nil && strings.HasPrefix(p.firstFault.Damage.Partial, "{") {
		return &input.Error{Line: p.firstFault.Line, Cause: p.firstFault.Damage.Cause, Remedy: phrase.Of("mend the JSON there")}
	}
	cause := phrase.Of("this is not a log in a known format")
	if len(p.firstKeys) > 0 {
		const mostKeys = 6
		keys := strings.Join(p.firstKeys[:min(len(p.firstKeys), mostKeys)], ", ")
		cause = phrase.Of("%s: its first entry has the keys %s", cause, keys)
	}
	return &input.Error{Cause: cause, Remedy: knownFormats()}
}
