// Package memo lets concurrent readers share the answer to one read.
package memo

import (
	"sync"
	"sync/atomic"
)

// Once returns a function that reads when it is first called, and gives every caller that answer.
// Later callers wait on a channel. With sync.Once they would wait on a lock, which stops a test's fake clock.
func Once[Answer any](read func() (Answer, error)) func() (Answer, error) {
	var (
		started atomic.Bool
		done    = make(chan struct{})
		answer  Answer
		err     error
	)
	return func() (Answer, error) {
		if started.CompareAndSwap(false, true) {
			answer, err = read()
			close(done)
		}
		<-done
		return answer, err
	}
}

// Memory asks each question once, however many goroutines put it. The zero value is ready.
type Memory[Question comparable, Answer any] struct{ answers sync.Map }

// Ask returns the answer to a question, and calls read only if the question is new.
func (m *Memory[Question, Answer]) Ask(question Question, read func() (Answer, error)) (Answer, error) {
	answer, _ := m.answers.LoadOrStore(question, Once(read))
	return answer.(func() (Answer, error))()
}
