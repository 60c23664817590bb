package timeline

import (
	"fmt"
	"strings"
	"time"

	"github.com/burn/burn/reader"
)

// How long a prompt cache lasts without use.
const (
	// ShortLife is the least that providers promise.
	ShortLife = 5 * time.Minute
	// LongLife is bought with dearer writes.
	LongLife = time.Hour
	// gptLife holds from GPT-5.6.
	gptLife = 30 * time.Minute
)

// cacheSlack allows for providers that cache in blocks, or leave out the last message.
const cacheSlack = 1024

// usualLife is that of a model's cache when nothing longer was paid for.
func usualLife(model string) time.Duration {
	major, minor := gptVersion(model)
	const azureName = 35 // its gpt-35 is GPT-3.5
	if major == 5 && minor >= 6 || major > 5 && major != azureName {
		return gptLife
	}
	return ShortLife
}

// Retention is the longest that a model's cache may be kept, where that is more
// than its life. It is no promise: real logs miss after most pauses of ten minutes.
func Retention(model string) time.Duration {
	major, minor := gptVersion(model)
	if major == 4 && minor == 1 || major == 5 && minor <= 5 {
		return 24 * time.Hour
	}
	return 0
}

// gptVersion is zero for another maker's model.
func gptVersion(model string) (major, minor int) {
	if _, version, isGPT := strings.Cut(strings.ToLower(model), "gpt-"); isGPT {
		_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // what is missing stays zero
	}
	return major, minor
}

// judgeCache settles, for each step, whether its model caches, for how long, and whether the cache was warm.
func (t *Timeline) judgeCache() {
	t.judgeLives()
	var longestSurvived time.Duration
	for i := range t.Steps {
		s := &t.Steps[i]
		if s.Before == nil || s.Usage.CacheRead == 0 {
			continue
		}
		if s.Usage.CacheRead >= s.Kept-cacheSlack {
			s.Warm = true
			longestSurvived = max(longestSurvived, s.Pause())
		} else {
			s.Warm = s.Usage.CacheRead >= s.Kept/2 && !s.lostHistory()
		}
	}
	for i := range t.Cuts {
		cut := &t.Cuts[i]
		if cut.First == len(t.Steps) || !t.Steps[cut.First].Compacted {
			continue
		}
		s := &t.Steps[cut.First]
		caches := s.Caches || cut.Anchor.Usage.CacheRead > 0
		sameModel := s.Provider == cut.Anchor.Provider && s.Model == cut.Anchor.Model
		inTime := between(cut.Anchor.Time, s.Time) <= max(longestSurvived, t.lifeBefore(cut))
		newPersona := cut.First > 0 && t.Steps[cut.First-1].Agent != s.Agent && s.Usage.CacheRead == 0
		s.Warm = caches && sameModel && inTime && !newPersona
	}
}

// lostHistory reports whether something happened that voids the cache of a whole conversation.
func (s *Step) lostHistory() bool {
	return !s.SameModel(s.Before) || s.Pause() > s.Before.Life || s.Pruned > 0 || s.Agent != s.Before.Agent
}

// judgeLives goes by each model's latest write, since the lifetime that is paid for can change.
func (t *Timeline) judgeLives() {
	type cache struct {
		used        bool
		usual, life time.Duration
	}
	caches := map[string]*cache{}
	var c *cache
	for i := range t.Steps {
		s := &t.Steps[i]
		if i == 0 || s.Model != t.Steps[i-1].Model {
			c = caches[s.Model]
		}
		if c == nil {
			c = &cache{usual: usualLife(s.Model)}
			c.life = c.usual
			caches[s.Model] = c
		}
		c.used = c.used || s.Usage.CacheRead+s.Usage.CacheWrite > 0
		c.life = renewed(s.Turn, c.life, c.usual)
		s.Life = c.life
	}
	for i := range t.Steps {
		if i == 0 || t.Steps[i].Model != t.Steps[i-1].Model {
			c = caches[t.Steps[i].Model]
		}
		t.Steps[i].Caches = c.used
	}
}

// lifeBefore is that of the cache which a compaction found.
func (t *Timeline) lifeBefore(cut *Cut) time.Duration {
	if len(t.Steps) == 0 {
		return usualLife(cut.Anchor.Model)
	}
	return t.Steps[max(0, cut.First-1)].Life
}

// A miss is at least this many tokens, and this share of those kept. Providers
// routinely leave the last exchange out of the cache.
const (
	leastMiss      = 4096
	leastMissShare = 0.2
)

// CouldMiss reports whether the step before left enough in a cache for its loss to be called a miss.
func (s *Step) CouldMiss() bool {
	return s.Before != nil && s.Caches && s.Before.Caches && s.Kept >= leastMiss
}

// Missed counts the tokens that the step before left in the cache and this one
// sent afresh. It is zero where they are too few to be called a miss.
func (s *Step) Missed() int64 {
	if !s.CouldMiss() {
		return 0
	}
	cached := s.Kept
	if before := s.Before.Usage; before.CacheWrite > 0 { // the provider says what it stored
		cached = min(cached, before.CacheRead+before.CacheWrite)
	}
	missed := cached - s.Usage.CacheRead
	if missed < leastMiss || float64(missed) < leastMissShare*float64(s.Kept) {
		return 0
	}
	return missed
}

// Cause says why a step missed the cache. The provider's own word comes first.
func (s *Step) Cause() reader.Problem {
	switch {
	case !s.SameModel(s.Before), s.MissCause == "model-changed":
		return reader.ModelSwitch
	case s.StatesCause():
		return reader.Problem(s.MissCause)
	case s.Pause() > s.Before.Life:
		return reader.IdleCache
	case s.Pruned > 0:
		return reader.Pruning
	case s.Agent != s.Before.Agent:
		return reader.AgentSwitch
	case s.change != "":
		return s.change
	}
	return reader.UnexplainedMiss
}

// StatesCause reports whether the provider named a change. Its other words,
// such as "unavailable", only say that it could not tell.
func (s *Step) StatesCause() bool { return strings.HasSuffix(s.MissCause, "-changed") }
