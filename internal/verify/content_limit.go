package verify

import (
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// contentLimit keeps the documents that one verification reads within the limits of a [document.Tally].
// Its methods may be called concurrently.
type contentLimit struct {
	mu    sync.Mutex
	tally document.Tally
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
