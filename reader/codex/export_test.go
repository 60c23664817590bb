package codex

import "github.com/burn/burn/reader"

// CountedCallID gives the id that is made up for a call with no usage record.
func CountedCallID(total, last reader.Usage) string {
	stored := func(u reader.Usage) usage {
		return usage{Input: u.Context(), CacheRead: u.CacheRead, CacheWrite: u.CacheWrite, Output: u.Output + u.Reasoning, Reasoning: u.Reasoning}
	}
	return madeID("call", stored(last).key(stored(total).key(0)))
}
