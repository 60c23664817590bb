package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// These are the memory that may be used however little of it is live. An ingest
// makes far more garbage than it keeps, and most reports end before a collection.
const (
	usualRoom  = 31 << 20
	reportRoom = 64 << 20
)

var room atomic.Int64

// makeRoom is for a long report. It takes about 3 ms, and then saves a tenth of the time.
func makeRoom() {
	if room.Swap(reportRoom) != reportRoom {
		useHugePages(reportRoom)
		setPace()
	}
}

// paceCollector chooses again after each collection.
func paceCollector() {
	setPace()
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}

// setPace has garbage collected once the room is full, or as usual if over half of it is live.
func setPace() {
	limit := max(usualRoom, room.Load())
	live := measure("/gc/heap/live:bytes")
	const classes = "/memory/classes/"
	overhead := measure(classes+"total:bytes") - measure(classes+"heap/objects:bytes") - measure(classes+"heap/free:bytes") - measure(classes+"heap/released:bytes")
	if 2*live+overhead < limit {
		debug.SetMemoryLimit(limit)
		debug.SetGCPercent(-1)
	} else {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}
}

func measure(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
