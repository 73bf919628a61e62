package cmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// paceCollector collects garbage sooner when much memory is in use, unless the user has set GOGC.
// By default Go lets the heap double between collections. That keeps a small job fast, but a large one has no such room.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		paceAfterNextCollection()
	}
}

func paceAfterNextCollection() {
	// The cleanup of an object that nothing refers to runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
		paceAfterNextCollection()
	}, struct{}{})
}

// growthPercent returns by how much a heap with so many live bytes may grow before the next collection.
func growthPercent(live uint64) int {
	const (
		room        = 48 * input.MiB
		least, most = 10, 100
	)
	return int(min(max(100*room/max(live, 1), least), most))
}
