// Package timeline is burn's one model of what was in a session's context at
// each turn, and of what the turn paid for it. A session and its prices go in.
// Out come its steps, and the pieces that make up each step's prompt exactly.
package timeline

import (
	"slices"
	"sort"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// Timeline is a session as its context saw it.
type Timeline struct {
	*ledger.Session
	Steps   []Step
	Results []Result
	Pieces  []Piece
	// Cuts has one entry for each of the session's compactions.
	Cuts []Cut

	// BuiltIn, if set, gives the agent's own share of a prefix. Build keeps it.
	BuiltIn func(source string, caller reader.Caller) reader.BuiltIn

	meter Meter
}

// Step is an ordinary turn. Its prompt is the kept tokens, then the added ones.
type Step struct {
	*reader.Turn
	Quote *price.Quote
	// Before is the step whose prompt this one extends, or nil.
	Before *Step
	// Calls are the tool calls that it asked for.
	Calls []Result
	// Prompts arrived from the user's side since the step before.
	Prompts []reader.Prompt
	Prefix  *Prefix
	// Writer is who was seen to change the kept tokens, or nil.
	Writer *reader.Fact
	// Kept counts the tokens that Before also sent; Pruned, those cleared since.
	Kept, Pruned int64
	// Shortfall is about how many tokens left unannounced, if the prompt grew far less than what arrived.
	Shortfall int64
	// Life is how long the cache that it left was meant to last.
	Life     time.Duration
	Reverted bool
	// Compacted marks the first step after a successful compaction.
	Compacted bool
	// Caches is whether its model was seen to use the prompt cache.
	Caches bool
	// Warm is whether the conversation was still in the cache. After a
	// compaction, it is whether the history would have been.
	Warm bool
	// Watched means that an observer had begun to measure the session's requests.
	Watched bool
	// change is what the store shows to have changed in the kept tokens, or "".
	change reader.Problem

	readRate, freshRate, keepRate price.USD
}

// Build wants a session that was loaded with its details, and a quote for each of
// its turns. It uses the memory of whatever the timeline was before.
func (t *Timeline) Build(session *ledger.Session, quotes []price.Quote) {
	*t = Timeline{
		Session: session, Steps: slices.Grow(t.Steps[:0], len(session.Turns)), Results: slices.Grow(t.Results[:0], len(session.ToolCalls)),
		meter: Meter{kept: t.meter.kept[:0]}, BuiltIn: t.BuiltIn,
		// Most turns leave a reply and its thinking.
		Pieces: slices.Grow(t.Pieces[:0], 2*len(session.Turns)+len(session.ToolCalls)+len(session.Prompts)),
	}
	prompts := session.Prompts
	for i := range session.Turns {
		turn := &session.Turns[i]
		if !IsStep(turn) {
			continue
		}
		arrived := 0
		for arrived < len(prompts) && prompts[arrived].Time <= turn.Time {
			arrived++
		}
		t.Steps = append(t.Steps, Step{Turn: turn, Quote: &quotes[i], Prompts: prompts[:arrived], Reverted: session.Reverted(turn.Identity)})
		prompts = prompts[arrived:]
	}
	t.placeCuts()
	t.link()
	t.placeCalls()
	t.measureCuts()
	t.followContext()
	t.placeWriters()
	t.judgeCache()
}

// IsStep reports whether a turn sent the conversation.
func IsStep(turn *reader.Turn) bool {
	return turn.Purpose == reader.Ordinary && turn.Usage.Context() > 0
}

// link joins each step to the one before it, stepping over what a revert removed.
func (t *Timeline) link() {
	var last, lastKept *Step
	for i := range t.Steps {
		s := &t.Steps[i]
		s.Before = last
		if !s.Reverted {
			s.Before = lastKept
			lastKept = s
		}
		last = s
		if s.Compacted {
			s.Before = nil
		}
	}
}

// stepAt gives the index of the first step at or after a time.
func (t *Timeline) stepAt(at reader.Millis) int {
	return sort.Search(len(t.Steps), func(i int) bool { return t.Steps[i].Time >= at })
}

// Context is the size of the step's prompt.
func (s *Step) Context() int64 { return s.Usage.Context() }

// Added counts the tokens that the step before had not sent.
func (s *Step) Added() int64 { return s.Context() - s.Kept }

// SameModel reports whether two steps could share a cache.
func (s *Step) SameModel(other *Step) bool {
	return s.Provider == other.Provider && s.Model == other.Model
}

// Pause is the time since the step that this one extends, which must exist.
func (s *Step) Pause() time.Duration { return between(s.Before.Time, s.Time) }

func between(from, to reader.Millis) time.Duration { return time.Duration(to-from) * time.Millisecond }
