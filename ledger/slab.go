package ledger

import (
	"slices"

	"github.com/burn/burn/reader"
)

// slabs is memory that sessions are decoded into again and again. Fresh memory
// for every session costs a report more than the decoding does.
type slabs struct {
	turns     slab[reader.Turn]
	toolCalls slab[reader.ToolCall]
}

type slab[T any] struct {
	memory []T
	used   int // may exceed the memory, if some records had to go elsewhere
}

// rest is an empty slice to append the next session's records to.
func (s *slab[T]) rest() []T { return s.memory[min(s.used, len(s.memory)):][:0] }

// keep sets aside the room that records took.
func (s *slab[T]) keep(records []T) []T {
	s.used += len(records)
	return slices.Clip(records)
}

func (s *slab[T]) reset() {
	if s.used > len(s.memory) {
		s.memory = make([]T, s.used+s.used/2)
	}
	s.used = 0
}
