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
		var ahead []chan []*Session
		for len(picked)+len(ahead) > 0 {
			for len(picked) > 0 && len(ahead) < 2*min(runtime.GOMAXPROCS(0), 4) {
				count := min(sessionsAtOnce, len(picked))
				ahead, picked = append(ahead, v.decodeAhead(&decoders, picked[:count], query, owners)), picked[count:]
			}
			for _, session := range <-ahead[0] {
				if !v.sound() || !yield(session) {
					return
				}
			}
			ahead = ahead[1:]
		}
	}
}

func (v *View) decodeAhead(decoders *sync.WaitGroup, infos []*Info, query Query, owners owners) chan []*Session {
	details := make([]bool, len(infos))
	for i, info := range infos { // the caller's function stays on the caller's goroutine
		details[i] = query.Details != nil && query.Details(info)
	}
	result := make(chan []*Session, 1)
	decoders.Go(func() {
		sessions := make([]*Session, len(infos))
		for i, info := range infos {
			sessions[i] = v.resolve(info, details[i]).session()
			owners.dropCopies(sessions[i])
			sessions[i].sort()
		}
		result <- sessions
	})
	return result
}
