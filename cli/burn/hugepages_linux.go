package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages asks for them in the next so many bytes of the heap, as many systems give
// them only when asked. The collector frees the block, and later values take its place.
func useHugePages(bytes int) {
	_ = unix.Madvise(make([]byte, bytes), unix.MADV_HUGEPAGE) // a refusal costs only time
	runtime.GC()
}
