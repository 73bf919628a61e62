package feishu

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// once returns a function that reads when it is first called, and gives every caller that answer.
// Later callers wait on a channel. With sync.Once they would wait on a lock, which stops a test's fake clock.
func once[Answer any](read func() (Answer, error)) func() (Answer, error) {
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

// start begins a read in the background, and returns a function that waits for its answer.
func start[Answer any](read func() (Answer, error)) func() (Answer, error) {
	wait := once(read)
	go func() { _, _ = wait() }() // whoever waits gets the error
	return wait
}

// readAll puts some questions, so many at a time, and returns the answers in their order. After a failure it puts no more.
func readAll[Question, Answer any](questions []Question, atOnce int, read func(Question) (Answer, error)) ([]Answer, error) {
	answers := make([]Answer, len(questions))
	reads, failed := errgroup.WithContext(context.Background())
	reads.SetLimit(atOnce)
	for i, question := range questions {
		reads.Go(func() (err error) {
			if failed.Err() == nil {
				answers[i], err = read(question)
			}
			return err
		})
	}
	return answers, reads.Wait()
}

// memory asks each question once, however many goroutines put it. The zero value is ready.
type memory[Question comparable, Answer any] struct{ answers sync.Map }

func (m *memory[Question, Answer]) ask(question Question, read func() (Answer, error)) (Answer, error) {
	answer, _ := m.answers.LoadOrStore(question, once(read))
	return answer.(func() (Answer, error))()
}

// batchMemory is [memory] for questions of which one call answers many.
type batchMemory[Answer any] struct {
	mu sync.Mutex
	// batches holds, by question, the read of the batch that it was put in.
	batches map[string]batch[Answer]
}

// batch reads the answers to some questions. Each answer holds its own problem, so the error is always nil.
type batch[Answer any] func() (map[string]evidence.Fact[Answer], error)

// ask reads, in one batch, the questions that were not put before. An empty question is passed over.
func (m *batchMemory[Answer]) ask(
	questions []string, read func(fresh []string) map[string]evidence.Fact[Answer],
) map[string]evidence.Fact[Answer] {
	var fresh []string
	ownBatch := once(func() (map[string]evidence.Fact[Answer], error) { return read(fresh), nil })
	batches := map[string]batch[Answer]{}

	m.mu.Lock()
	if m.batches == nil {
		m.batches = map[string]batch[Answer]{}
	}
	for _, question := range questions {
		if question == "" {
			continue
		}
		if m.batches[question] == nil {
			m.batches[question], fresh = ownBatch, append(fresh, question)
		}
		batches[question] = m.batches[question]
	}
	m.mu.Unlock()

	if len(fresh) > 0 {
		_, _ = ownBatch() // before waiting for the batches of others
	}
	answers := make(map[string]evidence.Fact[Answer], len(batches))
	for question, readBatch := range batches {
		all, _ := readBatch()
		answers[question] = all[question]
	}
	return answers
}
