package cmd

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// paceCollector gives garbage about the same room whatever the size of the job, unless the user has set GOGC.
// By default Go lets the heap double between collections. A small job then collects often, and a large one has no such room.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growthPercent(0))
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
		least, most = 10, 400
	)
	return int(min(max(100*room/max(live, 1), least), most))
}
