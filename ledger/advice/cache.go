package advice

import (
	"time"

	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

var (
	otherLife   = map[time.Duration]time.Duration{timeline.ShortLife: timeline.LongLife, timeline.LongLife: timeline.ShortLife}
	lifeNames   = map[time.Duration]string{timeline.ShortLife: "5m", timeline.LongLife: "1h"}
	lifeActions = map[time.Duration]string{timeline.ShortLife: "Keep the cache for five minutes", timeline.LongLife: "Keep the cache for an hour"}
)

// cacheUse is about the writes to a cache whose provider sells a longer life.
type cacheUse struct {
	// pauses counts those that only a long cache survives, and misses those of them that missed.
	pauses, misses int
	// These are of the latest write.
	model replay.Choice
	life  time.Duration
	at    reader.Millis
}

func (c *cacheUse) see(step *timeline.Step) {
	if !replay.ChoosesLife(step) {
		return
	}
	one := cacheUse{model: replay.ChoiceOf(step.Turn), life: step.Life, at: step.Time}
	if step.Before != nil && step.Pause() > timeline.ShortLife && step.Pause() <= timeline.LongLife {
		one.pauses = 1
		if step.Missed() > 0 && step.Cause() == reader.IdleCache {
			one.misses = 1
		}
	}
	c.add(one)
}

func (c *cacheUse) add(other cacheUse) {
	c.pauses += other.pauses
	c.misses += other.misses
	if other.at >= c.at {
		c.model = other.model
		c.life = other.life
		c.at = other.at
	}
}

// changeCacheLife looks into buying a cache that lasts an hour, or giving it up.
func (a *agent) changeCacheLife() []proposal {
	var use cacheUse
	for _, s := range a.sessions {
		if s.ParentID == "" {
			use.add(s.cache)
		}
	}
	life := otherLife[use.life]
	change := proposal{Change: Change{Kind: "cache-ttl", Name: lifeNames[life], Action: lifeActions[life]}}
	change.apply = func(p *replay.Policy) { p.CacheLife = life }
	want := reader.Change{Provider: use.model.Provider, Model: use.model.Model}
	switch use.life {
	case timeline.ShortLife:
		change.Evidence = words.Plural(use.misses, "pause") + " of under an hour lost the cache. The dearer writes are counted."
		want.Kind = reader.LongCache
	case timeline.LongLife:
		change.Evidence = "Every write costs more for lasting an hour, which only " + words.Plural(use.pauses, "pause") + " needed."
		want.Kind = reader.ShortCache
	default:
		return nil
	}
	change.Setting = a.otherSetting(want)
	if change.Setting == nil { // no habit can do this
		return nil
	}
	change.SavingUSD = a.saved(change.apply)
	return []proposal{change}
}

// writesIn counts the main conversations' calls that paid for each life.
func writesIn(sessions []*signs) map[time.Duration]int {
	writes := map[time.Duration]int{}
	for _, s := range sessions {
		if s.ParentID == "" {
			writes[timeline.LongLife] += s.longWrites
			writes[timeline.ShortLife] += s.shortWrites
		}
	}
	return writes
}

func (b *sides) judgeCacheLife(change *Applied) verdict {
	life := change.About.CacheLife
	writes := writesIn(b.after)
	return verdict{writes[life], writes[otherLife[life]], func(_ *signs, p *replay.Policy) { p.CacheLife = otherLife[life] }}
}

func (b *sides) spotCacheLife() (changes []Applied) {
	const nearlyAll = 10
	before, after := writesIn(b.before), writesIn(b.after)
	for life, old := range otherLife {
		if before[old] > nearlyAll*before[life] && after[life] > nearlyAll*after[old] {
			changes = append(changes, Applied{Kind: "cache-ttl", Name: lifeNames[life], Action: lifeActions[life], About: About{CacheLife: life}})
		}
	}
	return changes
}
