package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

func TestNoRequestIsSentBackMoreThanThriceOrTwiceForTheSame(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		count := Count{Folder: t.TempDir()}
		tries, seen := map[string]int{}, map[[2]string]bool{}
		for range 15 {
			request, findings := rapid.StringMatching("[ab]").Draw(r, "request"), rapid.StringMatching("[p-t]").Draw(r, "findings")
			want := sendBack
			if seen[[2]string{request, findings}] {
				want = tellOfSameFindings
			} else if tries[request]++; tries[request] > maxTries {
				want = tellAfterLastTry
			}
			seen[[2]string{request, findings}] = true
			if got, err := count.take(request, findings); got != want || err != nil {
				r.Fatalf("the response is %d (%v), want %d", got, err, want)
			}
		}
	})
}

func TestHooksThatRunAtOnceShareTheTries(t *testing.T) {
	for kinds, want := range map[int]int32{1: 1, 20: maxTries} {
		count := Count{Folder: filepath.Join(t.TempDir(), "new")}
		var sentBack atomic.Int32
		var hooks sync.WaitGroup
		for i := range 20 {
			hooks.Go(func() {
				if got, _ := count.take("request", fmt.Sprint("findings", i%kinds)); got == sendBack {
					sentBack.Add(1)
				}
			})
		}
		hooks.Wait()
		if sentBack.Load() != want {
			t.Errorf("with %d kinds of findings the agent was sent back %d times, want %d", kinds, sentBack.Load(), want)
		}
	}
}

func TestOldTriesArePruned(t *testing.T) {
	count := Count{Folder: t.TempDir()}
	for name, age := range map[string]time.Duration{"old.1": keepFor + time.Hour, "recent.1": keepFor - time.Hour} {
		path, at := filepath.Join(count.Folder, name), time.Now().Add(-age)
		check(t, os.WriteFile(path, nil, 0o600))
		check(t, os.Chtimes(path, at, at))
	}
	_, err := count.take("new", "findings")
	check(t, err)
	if got := fmt.Sprint(namesIn(t, count.Folder)); got != "[new.1 new.findings recent.1]" {
		t.Errorf("the folder holds %s", got)
	}
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
