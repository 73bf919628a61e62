package providers

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// AtOnce runs reads concurrently, and returns when all are done.
func AtOnce(reads ...func()) {
	var all sync.WaitGroup
	for _, read := range reads {
		all.Go(read)
	}
	all.Wait()
}

// ReadEach reads at once the keys that facts does not hold yet, and adds them to it. An empty key is passed over.
func ReadEach[T any](facts *map[string]evidence.Fact[T], keys []string, read func(key string) (T, error)) {
	if *facts == nil {
		*facts = map[string]evidence.Fact[T]{}
	}
	var mu sync.Mutex
	var reads []func()
	for _, key := range keys {
		if _, held := (*facts)[key]; held || key == "" {
			continue
		}
		(*facts)[key] = evidence.Fact[T]{}
		reads = append(reads, func() {
			fact := evidence.Of(read(key))
			mu.Lock()
			defer mu.Unlock()
			(*facts)[key] = fact
		})
	}
	AtOnce(reads...)
}

// CountCalls returns a context under which every request to a platform adds one to the counter.
func CountCalls(ctx context.Context) (context.Context, *atomic.Int64) { return rest.CountCalls(ctx) }
