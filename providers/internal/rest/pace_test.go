package rest_test

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

var fivePerSecond = []rest.Quota{{Requests: 5, Period: time.Second}}

// timeToGet asks for each path so many times, all at once, and returns how long that took.
func timeToGet(ctx context.Context, client *rest.Client, times int, paths ...string) time.Duration {
	start := time.Now()
	var reads sync.WaitGroup
	for _, path := range paths {
		for range times {
			reads.Go(func() { _, _ = client.Get(ctx, path, nil) })
		}
	}
	reads.Wait()
	return time.Since(start)
}

func TestNoQuotaIsEverExceeded(t *testing.T) {
	quota := rapid.Custom(func(r *rapid.T) rest.Quota {
		return rest.Quota{
			Requests: rapid.IntRange(1, 8).Draw(r, "requests"),
			Period:   time.Duration(rapid.IntRange(1, 5).Draw(r, "seconds")) * time.Second,
		}
	})
	property.Check(t, func(r *rapid.T) {
		quotas := rapid.SliceOfN(quota, 1, 3).Draw(r, "quotas")
		starts := rapid.SliceOfN(rapid.IntRange(0, 5000), 1, 30).Draw(r, "milliseconds")
		arrivals := arrivalsUnder(t, quotas, starts)
		if len(arrivals) != len(starts) {
			r.Fatalf("%d of %d requests arrived", len(arrivals), len(starts))
		}
		for _, quota := range quotas {
			for i := quota.Requests; i < len(arrivals); i++ {
				if gap := arrivals[i].Sub(arrivals[i-quota.Requests]); gap < quota.Period {
					r.Fatalf("%d requests arrived within %v under %+v", quota.Requests+1, gap, quota)
				}
			}
		}
	})
}

// arrivalsUnder starts a request after each number of milliseconds, and returns when the service saw them.
func arrivalsUnder(t *testing.T, quotas []rest.Quota, starts []int) []time.Time {
	s := answering(http.StatusOK)
	synctest.Test(t, func(t *testing.T) {
		client := s.client(rest.Config{Quotas: quotas}, rest.Hooks{})
		var reads sync.WaitGroup
		for _, start := range starts {
			reads.Go(func() {
				time.Sleep(time.Duration(start) * time.Millisecond)
				_, _ = client.Get(t.Context(), "documents/a", nil)
			})
		}
		reads.Wait()
	})
	return s.arrivals
}

func TestWhoSharesAQuota(t *testing.T) {
	own := []rest.Endpoint{
		{Method: http.MethodGet, Pattern: "documents/*", Quotas: fivePerSecond},
		{Method: http.MethodGet, Pattern: "documents/*/blocks", Quotas: fivePerSecond},
	}
	for name, test := range map[string]struct {
		config rest.Config
		want   time.Duration
	}{
		"each endpoint has its own": {config: rest.Config{Endpoints: own}, want: 0},
		"the service has one":       {config: rest.Config{Quotas: fivePerSecond}, want: time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			client := answering(http.StatusOK).client(test.config, rest.Hooks{})
			if got := timeToGet(t.Context(), client, 5, "documents/a", "documents/a/blocks"); got.Round(100*time.Millisecond) != test.want {
				t.Errorf("%s: ten requests took %v, want %v", name, got, test.want)
			}
			if got := timeToGet(t.Context(), client.With(rest.Hooks{}), 1, "documents/a"); got < time.Second {
				t.Errorf("%s: another identity waited only %v", name, got)
			}
		})
	}
}

func TestRequestsThatGaveUpUseNoQuota(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := answering(http.StatusOK)
		client := s.client(rest.Config{Quotas: fivePerSecond}, rest.Hooks{})
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(500*time.Millisecond, cancel)
		timeToGet(ctx, client, 500, "documents/a")

		wantCause(t, getWithin(t, client, 100*time.Millisecond), evidence.Throttled)
		wantCause(t, getWithin(t, client, time.Second), "")
		if len(s.arrivals) != 6 {
			t.Errorf("%d requests were sent, want 6", len(s.arrivals))
		}
	})
}
