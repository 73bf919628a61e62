package feishu

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/memo"
)

// start begins a read in the background, and returns a function that waits for its answer.
func start[Answer any](read func() (Answer, error)) func() (Answer, error) {
	wait := memo.Once(read)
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

// batchMemory is [memo.Memory] for questions of which one call answers many.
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
	ownBatch := memo.Once(func() (map[string]evidence.Fact[Answer], error) { return read(fresh), nil })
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
