package replay

import (
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// call is a step, as a change to the context that the step before left. The
// history is the context less the prefix. A call outlives its session's records.
// It has no pointers, so that the collector need not look through them all.
type call struct {
	usage reader.Usage
	// oneHour is how many of its cache writes were kept for an hour.
	oneHour      int64
	prefixTokens int64
	pause        time.Duration
	// model is an index into Workload.models, and setting one into Workload.settings.
	model, setting int32
	// keptShare is how much of the history before it was still sent, and added how much is new.
	keptShare float64
	added     int64
	// rereads is how much of added an automatic compaction made necessary, and
	// recovers whether the call itself did nothing but ask for such re-reads.
	rereads  int64
	recovers bool
	// counts means that it passes the filter and has rates.
	counts bool
	// continues means that its prompt extends an earlier one.
	continues, reverted bool
	// cold means that the history was not in the cache, and idle that a pause was the cause.
	caches, cold, idle bool
	choosesLife        bool
}

// setting is the rest of a call. Most have that of the call before.
type setting struct {
	sent *timeline.Prefix
	// rates is nil if the step has none.
	rates *rateTable
	// cut is the compaction just before it, if that can be replayed.
	cut *realCut
	// large are the results in added that a policy may take off.
	large []largeResult
}

// set gives a call its setting.
func (w *Workload) set(c *call, own setting) {
	last := len(w.settings) - 1
	if last < 0 || !own.isPlain() || !w.settings[last].isPlain() || own.sent != w.settings[last].sent || own.rates != w.settings[last].rates {
		w.settings = append(w.settings, own)
	}
	c.setting = int32(len(w.settings) - 1)
}

func (s *setting) isPlain() bool { return s.cut == nil && s.large == nil }

// realCut is a compaction that took place.
type realCut struct {
	automatic, counts bool
	// lastContext is the prompt of the step before it, and pending what the next would have added.
	lastContext, pending int64
	// summary adds up its summary calls. The zero writer is the conversation's own model.
	summary    reader.Usage
	summaryUSD price.USD
	writer     Choice
}

func callOf(s *timeline.Step) call {
	c := call{
		usage: s.Usage, oneHour: s.CacheWrite1h, prefixTokens: s.Prefix.Tokens,
		reverted: s.Reverted, caches: s.Caches, cold: !s.Warm, choosesLife: ChoosesLife(s),
	}
	if s.Before == nil {
		return c
	}
	c.continues = true
	c.pause = s.Pause()
	missed := s.Missed() > 0
	c.cold = missed || !s.Warm && s.Usage.CacheRead <= s.Prefix.Tokens
	c.idle = missed && s.Cause() == reader.IdleCache

	before := s.Before.Context() - s.Before.Prefix.Tokens
	kept := max(0, min(before, c.history(), s.Kept-min(s.Before.Prefix.Tokens, s.Prefix.Tokens)))
	c.keptShare = 1
	if before > 0 {
		c.keptShare = float64(kept) / float64(before)
	}
	c.added = c.history() - kept
	return c
}

func (c *call) history() int64 { return c.usage.Context() - c.prefixTokens }

// afterBreak reports whether a pause that could be seen coming cost the call the cache.
func (c *call) afterBreak() bool { return c.idle && c.pause >= LeastBreak }

// ChoosesLife reports whether the step wrote to a cache whose provider sells a longer life.
func ChoosesLife(s *timeline.Step) bool {
	return s.Quote.Rates.CacheWrite1h > s.Quote.Rates.CacheWrite && s.Usage.CacheWrite > 0
}

// writerOf gives the model of a compaction's summary calls, if it is not the conversation's own.
func writerOf(cut *timeline.Cut, calls []*reader.Turn) (writer Choice) {
	for _, call := range calls {
		if call.Model != cut.Anchor.Model {
			writer = ChoiceOf(call)
		}
	}
	return writer
}
