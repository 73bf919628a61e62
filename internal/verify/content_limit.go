package verify

import (
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// contentLimit keeps the documents that one verification reads within the limits of a [document.Tally],
// and its tables within those of one table.
// Its methods may be called concurrently.
type contentLimit struct {
	mu    sync.Mutex
	tally document.Tally
	cells int
}

// admit returns the content, or a problem in its place if that is too much beside what was admitted before.
func (l *contentLimit) admit(content evidence.Fact[evidence.Snapshot]) evidence.Fact[evidence.Snapshot] {
	if !content.Known() {
		return content
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.tally.Add(content.Value.Document); err != nil {
		return tooMuchContent(err)
	}
	return content
}

// admitRows is [contentLimit.admit] for a table.
func (l *contentLimit) admitRows(read evidence.Fact[evidence.Records]) evidence.Fact[evidence.Records] {
	l.mu.Lock()
	defer l.mu.Unlock()
	cells := l.cells + read.Value.CountCells()
	if cells > records.MaxCells {
		detail := "all tables together have over 2,000,000 cells; verify fewer at a time"
		return evidence.Failed[evidence.Records](&evidence.Problem{Cause: evidence.TooLarge, Detail: detail})
	}
	l.cells = cells
	return read
}

// err says which limit has been passed, or is nil.
func (l *contentLimit) err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tally.Err()
}

func tooMuchContent(err error) evidence.Fact[evidence.Snapshot] {
	detail := "in all documents and their earlier states together, " + err.Error() + "; verify fewer at a time"
	return evidence.Failed[evidence.Snapshot](&evidence.Problem{Cause: evidence.TooLarge, Detail: detail})
}
