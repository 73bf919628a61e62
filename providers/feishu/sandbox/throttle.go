package sandbox

import (
	"math"
	"time"
)

// limit allows so many requests in a window that opens with the first of them.
type limit struct {
	requests int
	per      time.Duration
}

type windowKey struct {
	subject string
	limit   limit
}

type window struct {
	closes time.Time
	used   int
}

// throttle counts a request against the limits of its subject: an endpoint, a document or a chat.
// For one request too many it returns tooMany, with how long to wait.
func (s *Server) throttle(subject string, limits []limit, tooMany *refusal) *refusal {
	if s.tenant.Unlimited {
		return nil
	}
	now := time.Now()
	for _, l := range limits {
		key := windowKey{subject: subject, limit: l}
		current := s.windows[key]
		if current == nil || !now.Before(current.closes) {
			current = &window{closes: now.Add(l.per)}
			s.windows[key] = current
		}
		if current.used == l.requests {
			return tooMany.withWait(l.requests, current.closes.Sub(now))
		}
		current.used++
	}
	return nil
}

// withWait returns a copy of the refusal that names the limit and says how long to wait.
func (r refusal) withWait(limit int, wait time.Duration) *refusal {
	r.limit = limit
	r.waitSeconds = int(math.Ceil(wait.Seconds()))
	return &r
}
