package ledger

import (
	"iter"
	"runtime"
	"slices"
	"sync"
)

// Query picks sessions.
type Query struct {
	// Match chooses the sessions; nil means all.
	Match func(*Info) bool
	// Details says for which of them to load prompts and tool calls; nil means none.
	Details func(*Info) bool
	// Reuse lets later sessions overwrite the turns and tool calls of one that
	// has been yielded, which is much faster. Strings stay valid.
	Reuse bool
}

// sessionsAtOnce is how many sessions one goroutine decodes.
const sessionsAtOnce = 8

// Sessions yields the sessions that the query picks, in the order of the index.
// It decodes a few ahead, on other goroutines.
func (v *View) Sessions(query Query) iter.Seq[*Session] {
	return func(yield func(*Session) bool) {
		picked := slices.DeleteFunc(slices.Clone(v.Index()), func(info *Info) bool { return query.Match != nil && !query.Match(info) })
		owners := v.settleClaims(picked)
		var decoders sync.WaitGroup
		defer decoders.Wait()
		start := func(memory *slabs) *chunk {
			count := min(sessionsAtOnce, len(picked))
			c := newChunk(picked[:count], query, memory)
			picked = picked[count:]
			decoders.Go(func() { c.decode(v, owners) })
			return c
		}
		var ahead []*chunk
		for len(picked) > 0 && len(ahead) <= min(runtime.GOMAXPROCS(0), 4) {
			ahead = append(ahead, start(&slabs{}))
		}
		for ; len(ahead) > 0; ahead = ahead[1:] {
			for _, session := range <-ahead[0].done {
				if !v.sound() || !yield(session) {
					return
				}
			}
			if len(picked) > 0 {
				ahead = append(ahead, start(ahead[0].recycle(query.Reuse)))
			}
		}
	}
}

// chunk is a few sessions on their way to the caller.
type chunk struct {
	infos   []*Info
	details []bool
	memory  *slabs
	done    chan []*Session
}

// newChunk keeps the query's function on the caller's goroutine.
func newChunk(infos []*Info, query Query, memory *slabs) *chunk {
	c := &chunk{infos: infos, details: make([]bool, len(infos)), memory: memory, done: make(chan []*Session, 1)}
	for i, info := range infos {
		c.details[i] = query.Details != nil && query.Details(info)
	}
	return c
}

func (c *chunk) decode(v *View, owners owners) {
	c.memory.turns.reset()
	c.memory.toolCalls.reset()
	sessions := make([]*Session, len(c.infos))
	for i, info := range c.infos {
		sessions[i] = v.resolve(info, c.details[i], c.memory).session(c.memory)
		owners.dropCopies(sessions[i])
		sessions[i].sort()
	}
	c.done <- sessions
}

func (c *chunk) recycle(reuse bool) *slabs {
	if reuse {
		return c.memory
	}
	return &slabs{}
}
