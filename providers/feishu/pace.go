package feishu

import (
	"context"
	"sync"

	"golang.org/x/time/rate"
)

// pacer keeps one endpoint within one quota.
//
// A single token bucket either bursts past the quota or never bursts at all.
// Taking turns among as many limiters as the quota has requests, each allowing
// one per period, sends the first requests at once and still never exceeds it.
type pacer struct {
	quota
	mu    sync.Mutex
	lanes []*rate.Limiter
	turn  int
}

func (p *pacer) wait(ctx context.Context) error {
	p.mu.Lock()
	if p.turn == len(p.lanes) {
		margin := p.period / 50 // requests do not arrive as evenly as they leave
		p.lanes = append(p.lanes, rate.NewLimiter(rate.Every(p.period+margin), 1))
	}
	lane := p.lanes[p.turn]
	p.turn = (p.turn + 1) % p.requests
	p.mu.Unlock()
	return lane.Wait(ctx)
}
