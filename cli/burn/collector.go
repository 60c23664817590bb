package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastLimit is the memory that may be used however little of it is live. Most
// reports end before then, and an ingest makes far more garbage than it keeps.
const leastLimit = 31 << 20

// paceCollector has garbage collected at leastLimit, or as usual once that leaves
// less room than is live. It chooses again after each collection.
func paceCollector() {
	live := measure("/gc/heap/live:bytes")
	const classes = "/memory/classes/"
	overhead := measure(classes+"total:bytes") - measure(classes+"heap/objects:bytes") - measure(classes+"heap/free:bytes") - measure(classes+"heap/released:bytes")
	if 2*live+overhead < leastLimit {
		debug.SetMemoryLimit(leastLimit)
		debug.SetGCPercent(-1)
	} else {
		debug.SetGCPercent(100)
		debug.SetMemoryLimit(math.MaxInt64)
	}
	runtime.AddCleanup(new([32]byte), func(struct{}) { paceCollector() }, struct{}{})
}

func measure(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
