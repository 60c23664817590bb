package breaker

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
)

// Culprit is the place in a plugin's code from which a request was changed.
type Culprit struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// writer is a plugin or, with no line, an instruction file. The zero writer is nobody.
type writer struct {
	Culprit
	where string
}

func writerOf(fact *reader.Fact) writer {
	if fact == nil {
		return writer{}
	}
	w := writer{Culprit{Path: fact.Value}, Prefix}
	if fact.Kind == reader.HistoryWriter {
		w.where = History
	}
	colon := strings.LastIndexByte(w.Path, ':')
	if line, err := strconv.Atoi(w.Path[colon+1:]); err == nil && colon > 0 {
		w.Culprit = Culprit{w.Path[:colon], line}
	}
	return w
}

// isBehind leaves out the line, since a plugin may write from several.
func (w writer) isBehind(b *Breaker) bool {
	return b != nil && w.Path != "" && (b.File == w.Path || b.Culprit != nil && b.Culprit.Path == w.Path && b.Where == w.where)
}

func (w writer) name(b *Breaker) {
	b.Where = w.where
	if w.Line == 0 {
		b.File = w.Path
	} else {
		b.Culprit = &w.Culprit
	}
}

// watchedMisses are in the order of time.
func (s *search) watchedMisses() []*miss {
	misses := slices.DeleteFunc(s.misses(sign{kind: anyCall}), func(m *miss) bool { return !m.watched })
	slices.SortStableFunc(misses, byTime)
	return misses
}

// nameCulprits goes by what an observer saw. A pattern takes the name of the writer behind most of
// its watched misses. Any other miss that has a writer needs no pattern to be that writer's.
func (s *search) nameCulprits(watched []*miss) {
	byBreaker := map[*Breaker][]*miss{}
	for _, m := range watched {
		if b := s.found[m.missKey]; b != nil && b.File == "" {
			byBreaker[b] = append(byBreaker[b], m)
		}
	}
	for b, misses := range byBreaker {
		for _, own := range byWriter(misses) {
			if 2*len(own) > len(misses) {
				own[len(own)-1].writer.name(b)
			}
		}
	}
	for _, own := range byWriter(watched) {
		s.convict(own)
	}
}

// byWriter leaves out the misses that have none.
func byWriter(misses []*miss) (groups [][]*miss) {
	for _, m := range misses {
		at := slices.IndexFunc(groups, func(g []*miss) bool { return g[0].writer.Path == m.writer.Path && g[0].writer.where == m.writer.where })
		if at >= 0 {
			groups[at] = append(groups[at], m)
		} else if m.writer.Path != "" {
			groups = append(groups, []*miss{m})
		}
	}
	return groups
}

// convict gives one writer's misses to the latest breaker that has its name, or else to a new one.
func (s *search) convict(misses []*miss) {
	first, last := misses[0], misses[len(misses)-1]
	var b *Breaker
	folders := map[string]bool{}
	for _, m := range misses {
		folders[cmp.Or(m.session.Repo, m.session.Project)] = true
		if m.writer.isBehind(s.found[m.missKey]) {
			b = s.found[m.missKey]
		}
	}
	var meanwhile, later Count
	for _, c := range s.where(func(c *Cell) bool { return folders[c.folder()] }) {
		if calls := (cells{c}).countAll().Calls; c.first > last.at {
			later.Calls += calls
		} else if c.first >= first.at || c.Info == first.session {
			meanwhile.Calls += calls
		}
	}
	meanwhile.Misses = len(misses)
	if b == nil {
		b = &Breaker{Triggers: []string{}, Since: first.at.Time(), LikelyShare: 1, LeastShare: 1, Watched: true, Folders: slices.Sorted(maps.Keys(folders))}
		b.MissRate = math.Round(meanwhile.rate()*1000) / 1000
		b.Confined = s.confined(&spell{from: first.at, folders: folders}, &pattern{signs: []sign{{kind: anyCall}}, rate: meanwhile.rate()})
		b.AtTokens, _ = usualStop(misses)
		last.writer.name(b)
	}
	if first.at.Time().Before(b.Since) {
		b.Since = first.at.Time()
	}
	if last.at.Time().After(b.Latest) {
		b.Latest = last.at.Time()
		b.Ended = nil
		if later.chanceOfAsFew(meanwhile.rate()/2) < unlikely {
			b.Ended = &b.Latest
		}
	}
	for _, m := range misses {
		if !m.writer.isBehind(s.found[m.missKey]) {
			s.found[m.missKey] = b
		}
	}
}
