package logs

import (
	"cmp"
	"crypto/sha256"
	"io"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/formats"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// transcript is a file that has an entry on each line and grows with a session. A stop hook reads it after every turn,
// so its last request is found from the end, and earlier ones are only searched.
type transcript struct {
	*formats.Transcript
	// format is the name of its format.
	format string
	path   string
	// log is the file as far as it went when it was opened. The agent may still be writing.
	log *io.SectionReader

	// request is the entry that begins the last request, and offset is where its line begins.
	request scan.Entry
	offset  int64
	// prompt is [Options.Prompt], if a request has those words.
	prompt string
}

// findLastRequest returns a log as a transcript. It returns nil if the log is none, or shows no request.
// Faults are left for a reading of the whole log to report.
func findLastRequest(path string, log *io.SectionReader, prompt string) *transcript {
	t := &transcript{path: path, log: log, prompt: prompt}
	t.recognise()
	if t.Transcript == nil {
		return nil
	}
	found := t.searchForRequest()
	if !found && prompt != "" { // the agent may have logged other words than it gave its hook
		t.prompt = ""
		found = t.searchForRequest()
	}
	if !found {
		return nil
	}
	return t
}

// recognise finds the format from the first entries.
func (t *transcript) recognise() {
	const mostBookkeeping = 1000
	count := 0
	for e, err := range scan.Entries(t.from(0)) {
		count++
		if err != nil || count > mostBookkeeping {
			return
		}
		t.format, t.Transcript = formats.TranscriptOf(e)
		if t.format != "" {
			return
		}
	}
}

// from returns the log from an offset to its end.
func (t *transcript) from(offset int64) io.Reader {
	return io.NewSectionReader(t.log, offset, t.log.Size()-offset)
}

func (t *transcript) searchForRequest() (found bool) {
	for line, err := range scan.Backward(t.log, t.log.Size(), scan.AnyLine) {
		if err != nil {
			return false
		}
		e, err := scan.Parse(line.Text, 0)
		if err != nil {
			return false
		}
		if _, isRequest := t.Request(e, t.prompt); isRequest {
			t.request, t.offset = e, line.Offset
			return true
		}
	}
	return false
}

// readLastRequest returns the record of the last request. It reads what came before only if the request needs it.
func (t *transcript) readLastRequest(opts Options) (*run.Record, error) {
	opts.Prompt = t.prompt
	asked, _ := formats.ClaudeMessageTime(t.request)
	record, err := source{stream: t.from(t.offset), path: t.path, begins: asked}.read(opts)
	if err == nil && record.Format == t.format && !needsEarlierRequests(record) {
		return record, nil
	}

	// This reading also gives an error or a gap its true line.
	record, err = source{stream: t.from(0), path: t.path}.read(opts)
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	_, err = io.Copy(digest, t.from(t.offset))
	record.Digest = digestText(digest)
	return record, err
}

// needsEarlierRequests reports whether a request that was read alone lacks something that an earlier one may hold:
// the call of a result, a file that it sent, a document whose id it kept in a variable, or the blocks that it edited.
func needsEarlierRequests(record *run.Record) bool {
	isUnclear := func(call run.Call) bool {
		if call.Changes() && call.Lossy {
			return true
		}
		return call.Effect == run.Write && (call.Document == "" || call.Mode == run.InPlace && !hasPlace(call.Edit))
	}
	return len(record.Gaps) > 0 || slices.ContainsFunc(record.Calls, isUnclear)
}

func hasPlace(edit *run.Edit) bool {
	return edit != nil && cmp.Or(edit.Text, edit.Heading, edit.Blocks) != ""
}
