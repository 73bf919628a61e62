package rest

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Quota allows so many requests in any period of that length. They may all be sent at once.
type Quota struct {
	Requests int
	Period   time.Duration
}

// pacer keeps requests within some quotas, and holds them all back when the service asks for a pause.
//
// A token bucket either bursts past a quota or never bursts at all. The pacer remembers when the latest requests left instead:
// under a quota of five a second, a request may leave a second after the fifth before it did.
type pacer struct {
	quotas []Quota
	// remembered is the number of requests in the largest quota.
	remembered int
	// queue admits one request at a time, in order of arrival. One that gives up while it waits uses none of the quota.
	queue *semaphore.Weighted

	mu          sync.Mutex
	sent        []time.Time // oldest first
	pausedUntil time.Time
}

func newPacer(quotas []Quota) *pacer {
	p := &pacer{quotas: quotas, queue: semaphore.NewWeighted(1)}
	for _, quota := range quotas {
		p.remembered = max(p.remembered, quota.Requests)
	}
	return p
}

var errNoTurn = &evidence.Problem{Cause: evidence.Throttled, Detail: "its rate limit allows no request in the time that is left"}

// wait returns when a request may leave. It fails at once if that will not be before the deadline.
func (p *pacer) wait(ctx context.Context, deadline time.Time) error {
	if err := p.queue.Acquire(ctx, 1); err != nil {
		return NetworkProblem(err)
	}
	defer p.queue.Release(1)
	for {
		turn, granted := p.takeTurn()
		if granted {
			return nil
		}
		if !turn.Before(deadline) {
			return errNoTurn
		}
		if err := Sleep(ctx, time.Until(turn)); err != nil {
			return err
		}
	}
}

// takeTurn counts a request as sent if it may leave now. Otherwise it returns when to ask again.
func (p *pacer) takeTurn() (turn time.Time, granted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	turn = p.pausedUntil
	for _, quota := range p.quotas {
		if len(p.sent) < quota.Requests {
			continue
		}
		margin := quota.Period / 50 // requests do not arrive as evenly as they leave
		turn = later(turn, p.sent[len(p.sent)-quota.Requests].Add(quota.Period+margin))
	}
	now := time.Now()
	if turn.After(now) {
		return turn, false
	}
	p.sent = append(p.sent, now)
	if len(p.sent) > p.remembered {
		p.sent = p.sent[1:]
	}
	return now, true
}

// pause holds back every request for at least so long.
func (p *pacer) pause(length time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pausedUntil = later(p.pausedUntil, time.Now().Add(length))
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Sleep waits for so long, or returns a timeout as soon as the context ends.
func Sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-time.After(length):
		return nil
	case <-ctx.Done():
		return NetworkProblem(ctx.Err())
	}
}
