package breaker

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/burn/burn/reader"
)

// unlikely is the chance below which calls that hit show a breaker to have ended.
const unlikely = 0.001

// spell is one breaker's time and folders.
type spell struct {
	from, until reader.Millis
	folders     map[string]bool
	ended       bool
}

// pattern is what a lead has proved.
type pattern struct {
	signs []sign
	rate  float64
	where string
}

// blame follows a proved pattern to the other models, folders and days that show it.
func (s *search) blame(proof cells, signs []sign) {
	p := pattern{signs: signs, rate: proof.count(signs...).rate(), where: whereOf(proof.misses(signs...))}
	runs := []cells{proof}
	for _, inFolder := range s.byFolder() {
		for _, r := range inFolder.runs(signs...) {
			// One that misses after anything has some other cause.
			own := r.count(signs...)
			if r.evidence >= strong && own.rate() >= leastRatio*r.countAll().less(own).rate() {
				runs = append(runs, r.cells)
			}
		}
	}
	for _, one := range s.spells(runs, &p) {
		s.take(one, &p)
	}
}

// whereOf minds that a rewrite far back also stops the cache at the end of the prefix, on some providers.
func whereOf(misses []*miss) string {
	var inPrefix, short int
	for _, m := range misses {
		if m.inPrefix {
			inPrefix++
		}
		if m.short {
			short++
		}
	}
	// Text that comes and goes leaves every other prompt short.
	if 2*inPrefix < len(misses) || 3*short > 2*len(misses) {
		return History
	}
	return Prefix
}

// spells joins the runs between which the breaker was not seen to stop.
func (s *search) spells(runs []cells, p *pattern) (spells []*spell) {
	slices.SortStableFunc(runs, func(a, b cells) int { return cmp.Compare(a[0].first, b[0].first) })
	var last *spell
	for _, r := range runs {
		if last == nil || s.stopped(last, r[0].first, p) {
			last = &spell{from: r[0].first, folders: map[string]bool{}, ended: true}
			spells = append(spells, last)
		}
		last.until = max(last.until, r[len(r)-1].first)
		for _, c := range r {
			last.folders[c.folder()] = true
		}
	}
	last.ended = s.stopped(last, math.MaxInt64, p)
	return spells
}

// stopped reports whether the calls after a spell, up to a time, hit too often for even half its rate.
func (s *search) stopped(one *spell, before reader.Millis, p *pattern) bool {
	later := s.where(func(c *Cell) bool { return c.first > one.until && c.first < before && one.folders[c.folder()] })
	return later.count(p.signs...).chanceOfAsFew(p.rate/2) < unlikely
}

// confined reports whether the calls in other folders, while a spell lasted, hit too often for even half its rate.
func (s *search) confined(one *spell, p *pattern) bool {
	elsewhere := s.where(func(c *Cell) bool {
		return !one.folders[c.folder()] && c.first >= one.from && (c.first <= one.until || !one.ended)
	})
	return !one.folders[""] && elsewhere.count(p.signs...).chanceOfAsFew(p.rate/2) < unlikely
}

// take makes a spell's breaker, and gives it every miss at its place.
func (s *search) take(one *spell, p *pattern) {
	own := s.where(func(c *Cell) bool { return c.first >= one.from && c.first <= one.until && one.folders[c.folder()] })
	triggered := own.misses(p.signs...)
	if len(triggered) == 0 { // a spell before it had them
		return
	}
	b := describe(own, p)
	b.ByDay = s.where(func(c *Cell) bool { return one.folders[c.folder()] }).countByDay()
	first := slices.MinFunc(triggered, byTime)
	last := slices.MaxFunc(triggered, byTime)
	b.Confined = s.confined(one, p)
	b.Since = first.at.Time()
	b.Latest = last.at.Time()
	b.Release = last.session.Release
	b.Watched = last.watched
	b.NewRelease = s.arrivedWith(first)
	if one.ended {
		b.Ended = &b.Latest
	}
	var misses, usual, atMost float64
	lost := map[string]int64{}
	for _, c := range own {
		for i := range c.groups {
			g := &c.groups[i]
			if b.File != "" && !g.hasAny(p.signs) {
				continue
			}
			usual += float64(g.calls) * c.background().usual
			atMost += float64(g.calls) * max(b.BaseRate, 2*c.background().usual)
			g.misses = slices.DeleteFunc(g.misses, func(m *miss) bool {
				if !m.inPrefix && b.Where == Prefix && !g.hasAny(p.signs) {
					return false
				}
				s.found[m.missKey] = b
				lost[c.folder()] += m.lost
				misses++
				return true
			})
		}
	}
	b.LikelyShare = max(0, 1-usual/misses)
	b.LeastShare = max(0, 1-atMost/misses)
	b.Folders = slices.SortedFunc(maps.Keys(lost), func(x, y string) int { return cmp.Or(cmp.Compare(lost[y], lost[x]), cmp.Compare(x, y)) })
}

func byTime(a, b *miss) int { return cmp.Compare(a.at, b.at) }

// describe gives a breaker as it shows on the model where it lost most.
func describe(own cells, p *pattern) *Breaker {
	lost := func(cs cells) (tokens int64) {
		for _, m := range cs.misses(p.signs...) {
			tokens += m.lost
		}
		return tokens
	}
	worst := slices.MaxFunc(own.byModel(), func(a, b cells) int { return cmp.Compare(lost(a), lost(b)) })
	b := &Breaker{Where: p.where, Triggers: []string{}}
	b.AtTokens, _ = usualStop(worst.misses(p.signs...))
	for _, s := range p.signs {
		switch s.kind {
		case afterTool:
			b.Triggers = append(b.Triggers, ToolTrigger+s.name)
			for _, m := range own.misses(s) {
				if !slices.Contains(b.Tools, m.tools[s]) {
					b.Tools = append(b.Tools, m.tools[s])
				}
			}
		case afterPrompt:
			b.Triggers = append(b.Triggers, Prompt)
		case afterEditOf:
			b.Triggers = append(b.Triggers, ToolTrigger+string(reader.Edit))
			b.File = s.name
		default:
			continue
		}
		b.ByTrigger = append(b.ByTrigger, worst.count(s))
	}
	missing := worst.countAll()
	base := worst[0].background().usual
	if len(b.Triggers) > 0 {
		missing = worst.count(p.signs...)
		others := worst.countAll().less(missing)
		base = others.rate()
		b.ByTrigger = append(b.ByTrigger, others)
	}
	b.MissRate = math.Round(missing.rate()*1000) / 1000
	b.BaseRate = math.Round(base*1000) / 1000
	return b
}

// arrivedWith gives the release of a miss's session, if it was first used in the day before the miss.
func (s *search) arrivedWith(m *miss) string {
	at := slices.IndexFunc(s.cells, func(c *Cell) bool { return c.Release == m.session.Release })
	if at > 0 && s.cells[at-1].Release != "" && m.at-s.cells[at].first < day {
		return m.session.Release
	}
	return ""
}
