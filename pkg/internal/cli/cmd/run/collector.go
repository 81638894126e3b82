package run

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets the heap grow by a fixed share between two collections, and no one share suits the controller. A small heap
// needs a large share, or a rotation spends a quarter of its CPU on collecting. But a team can fill teamBytes with what
// it stores, and a large share would let it double that.
const (
	leastGrowth = 8 << 20
	teamBytes   = 20 << 20
	// growthPercent applies to the rest of the heap, which follows the number of copies.
	growthPercent = 65
)

// gcPercent returns the value of GOGC for a heap that has this many bytes in use.
func gcPercent(live int64) int {
	growth := max(leastGrowth, (live-teamBytes)*growthPercent/100)
	return int(min(100*growth/max(live, 1), 100))
}

// paceCollector sets GOGC now, and again after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(int64(live[0].Value.Uint64()))) //nolint:gosec // No heap has 2^63 bytes.
	// The next collection finds this object unused. It has a pointer, or the runtime might batch it with live ones.
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
