package advice

import (
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/reader"
)

// signs are what one session shows of the settings that it ran under.
type signs struct {
	*ledger.Info
	// began is the time of its first turn, and model and persona are that turn's.
	began   reader.Millis
	model   replay.Choice
	persona string
	parent  *signs
	// from is the step at which they begin. It is not zero for the later part of a session.
	from int
	// parts has, for the time of each change that it ran through, what came before and after.
	parts map[reader.Millis]parts

	prefix *timeline.Prefix
	// peaks has each model's largest context.
	peaks   map[replay.Choice]int64
	firings []firing
	// longWrites and shortWrites count the calls that wrote to a cache whose life can be chosen.
	longWrites, shortWrites int
	// results are those that were large, or cut.
	results []reader.ToolResult
	lookups map[replay.Lookup]lookups
}

// firing is an automatic compaction.
type firing struct {
	model, writer replay.Choice
	// size is the likeliest threshold, which lies between least and most however the agent counts.
	size, least, most int64
}

// signsOf is for a range of a session's steps. It gives nil if that is empty.
func signsOf(session *profile.Session, from, to int) *signs {
	if from >= to {
		return nil
	}
	t := session.Timeline()
	first := &t.Steps[from]
	s := &signs{
		Info: t.Info, began: first.Time, model: replay.ChoiceOf(first.Turn), persona: first.Agent,
		from: from, prefix: first.Prefix, peaks: map[replay.Choice]int64{},
	}
	// A resumed session's first call has the context that the old settings left, and may be compacted for it.
	settled := from + 1
	if from == 0 {
		s.began = t.Turns[0].Time
		settled = 0
	}
	var steps []*timeline.Step
	for i := from; i < to; i++ {
		if step := &t.Steps[i]; session.Passes(step.Turn) {
			steps = append(steps, step)
			s.see(step, i >= settled)
		}
	}
	s.lookups = lookupsOf(slices.Values(steps), t.Info)
	for i := range t.Cuts {
		cut := &t.Cuts[i]
		if cut.First > settled && cut.First <= to && session.PassesCompaction(cut.CompactionEvent) && replay.Fired(t, cut, session.Prices) {
			s.firings = append(s.firings, firingOf(t, cut))
		}
	}
	return s
}

func (s *signs) see(step *timeline.Step, isSettled bool) {
	if isSettled {
		model := replay.ChoiceOf(step.Turn)
		s.peaks[model] = max(s.peaks[model], step.Context())
	}
	switch {
	case !replay.ChoosesLife(step):
	case step.CacheWrite1h > 0:
		s.longWrites++
	default:
		s.shortWrites++
	}
	for i := range step.Calls {
		if result, is := replay.Cappable(&step.Calls[i]); is {
			s.results = append(s.results, result)
		}
	}
}

func firingOf(t *timeline.Timeline, cut *timeline.Cut) firing {
	last := cut.Anchor.Usage.Context()
	f := firing{model: replay.Choice{Provider: cut.Anchor.Provider, Model: cut.Anchor.Model}, size: replay.ThresholdOf(cut), least: last, most: last + cut.Pending}
	if earlier := t.Steps[cut.First-1].Before; earlier != nil { // some agents look only at the last prompt that they sent
		f.least = min(last, earlier.Context())
	}
	f.writer = f.model
	if len(cut.Summaries) > 0 {
		f.writer = replay.ChoiceOf(cut.Summaries[0])
	}
	return f
}

// root is the session of the agent that ran it.
func (s *signs) root() *signs {
	const deepest = 20 // a chain of parents may loop
	for depth := 0; s.parent != nil && depth < deepest; depth++ {
		s = s.parent
	}
	return s
}

// serverTokens is what an MCP server added to the session's first prompt.
func (s *signs) serverTokens(name string) int64 {
	for _, item := range s.prefix.Items {
		if server, is := item.Server(); is && server == name {
			return item.Tokens
		}
	}
	return 0
}
