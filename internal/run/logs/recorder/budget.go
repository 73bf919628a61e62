package recorder

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	// budget is how many bytes of a log's text a record keeps.
	budget = 64 * input.MiB
	// maxWaitingSize is how many bytes the calls that are not finished with may hold beside it.
	maxWaitingSize = budget / 4
	maxCalls       = 250_000
)

// spending is what a record has used.
type spending struct {
	bytes, calls int
	// allowance is the index of the allowance that is in force.
	allowance int
}

// allowance says how long a text may be, and still be kept.
type allowance struct {
	// ofAction is for the arguments and the result of a call that changes something, and for a document that was read.
	ofAction int
	// ofOther is for the arguments and the result of any other call.
	ofOther int
	// bare drops links and earlier turns too. The record is then incomplete.
	bare bool
}

// allowances come into force one after another, each time that the budget is spent, and apply to earlier calls too.
// None of them touches the text or the rows that were written or sent, since that is what is to be verified.
var allowances = []allowance{
	{ofAction: budget, ofOther: budget},
	{ofAction: budget, ofOther: 64 << 10},
	{ofAction: budget, ofOther: 4 << 10},
	{ofAction: 64 << 10, ofOther: 256},
	{ofAction: 256},
	{bare: true},
}

// spend notes that the record has grown, and makes room if it is now over its budget.
func (r *Recorder) spend(bytes int) {
	narrowIt := phrase.Of("narrow it with --since")
	if r.spent.calls > maxCalls {
		r.Refuse(phrase.Of("the log holds more than the limit of %d calls", maxCalls), narrowIt)
	}
	r.spent.bytes += bytes
	for r.spent.bytes > budget && r.spent.allowance+1 < len(allowances) {
		r.spent.allowance++
		r.trimAll()
	}
	if r.spent.bytes > budget {
		r.Refuse(phrase.Of("what the agent wrote is more than the limit of %d MiB", budget/input.MiB), narrowIt)
	}
}

func (r *Recorder) trimAll() {
	reply := r.lastSaid()
	r.spent.bytes = 0
	for _, s := range r.steps {
		if s != reply {
			r.trim(s)
		}
		r.spent.bytes += s.size()
	}
}

// trim drops what the allowance in force has no room for, and marks what it dropped.
func (r *Recorder) trim(s *step) {
	allowed := allowances[r.spent.allowance]
	longest := allowed.ofOther
	if slices.ContainsFunc(s.calls, run.Call.Changes) {
		longest = allowed.ofAction
	}
	if allowed.bare {
		s.text, r.record.Complete = "", false
	}
	for i := range s.calls {
		c := &s.calls[i]
		if len(c.Args) > longest {
			c.Args, c.ArgsCut = nil, true
		}
		if len(c.Result) > longest {
			c.Result, c.ResultCut = nil, true
		}
		if len(c.Content) > allowed.ofAction && !c.Changes() {
			c.Content, c.Lossy = "", true
		}
		if allowed.bare {
			c.ArgLinks, c.ResultLinks = nil, nil
		}
	}
}

// size returns how many bytes of the log's text a step holds.
func (s *step) size() int {
	size := len(s.text)
	for i := range s.calls {
		c := &s.calls[i]
		size += len(c.Tool) + len(c.Args) + len(c.Result) + len(c.Content) + totalLength(c.ArgLinks) + totalLength(c.ResultLinks)
		if c.Edit != nil {
			size += len(c.Edit.Text) + len(c.Edit.Until) + len(c.Edit.Blocks)
		}
		if c.Records != nil {
			size += sizeOfRows(c.Records.Rows) + totalLength(c.Records.Fields)
		}
	}
	return size
}

func sizeOfRows(rows []run.SentRow) int {
	size := 0
	for _, row := range rows {
		size += len(row.ID) + totalLength(row.Untold)
		for field, value := range row.Values {
			size += len(field) + len(value)
		}
	}
	return size
}

func totalLength(texts []string) int {
	length := 0
	for _, text := range texts {
		length += len(text)
	}
	return length
}
