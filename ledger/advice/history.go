package advice

import (
	"cmp"
	"slices"

	"github.com/burn/burn/ledger/workers"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/waste"
)

const (
	// enoughTurns is about how many of the latest turns are kept in memory to choose changes by: 25 MB.
	enoughTurns = 150_000
	// sessionsAtOnce is how many are read before the turns are counted again.
	sessionsAtOnce = 500
)

// history is the latest sessions, ready to be replayed, with what they say of each model.
type history struct {
	Options
	profile  *profile.Profile
	survey   replay.Survey
	sessions []*session
	turns    int
	// older are the sessions that were not read.
	older []*ledger.Info
	// models are those with turns that pass, the costliest first.
	models []*replay.Model
	// newest has each source's session whose release is the likeliest to be installed.
	newest map[string]*ledger.Info
	// offered has, for each model, the thresholds that are worth trying and can be set.
	offered map[*replay.Model][]int64
	// justMade are the proposals that burn has made so lately that they keep their numbers.
	justMade []proposal
}

func readHistory(p *profile.Profile, options Options) *history {
	h := &history{Options: options, profile: p.SharingBreakers(), newest: map[string]*ledger.Info{}, offered: map[*replay.Model][]int64{}}
	h.older = p.Sessions()
	slices.SortStableFunc(h.older, func(a, b *ledger.Info) int { return cmp.Compare(b.Last, a.Last) })
	for len(h.older) > 0 && h.turns < enoughTurns {
		count := min(sessionsAtOnce, len(h.older))
		h.scan(h.older[:count], h.keep)
		h.older = h.older[count:]
	}
	h.survey.Finish(p.Prices)
	for _, s := range h.sessions {
		h.survey.Bind(s.Workload)
	}
	for _, model := range h.survey.Models {
		if model.Spend.Turns > 0 {
			h.models = append(h.models, model)
			h.offered[model] = h.thresholds(model)
		}
	}
	slices.SortStableFunc(h.models, func(a, b *replay.Model) int { return cmp.Compare(b.TotalUSD(), a.TotalUSD()) })
	return h
}

func (h *history) keep(s *session, profiled *profile.Session) func() {
	survey := replay.SurveyOf(profiled, h.CachesSummaries(s.Source))
	return func() {
		if known := h.newest[s.Source]; known == nil || s.Release != "" && (known.Release == "" || s.Created > known.Created) {
			h.newest[s.Source] = s.Info
		}
		h.survey.Add(survey)
		h.sessions = append(h.sessions, s)
		h.turns += s.spend.Turns
	}
}

// scan readies some sessions for look, and shows them to the caller's analyses too.
func (h *history) scan(sessions []*ledger.Info, look func(*session, *profile.Session) (add func())) {
	own := profile.AnalysisFunc(func(profiled *profile.Session) func() {
		found := waste.Examine(profiled, &h.Options.Options)
		add := look(newSession(profiled, found.Findings, h.CachesSummaries(profiled.Source)), profiled)
		return func() {
			add()
			if h.Waste != nil {
				h.Waste.Add(found)
			}
		}
	})
	h.profile.Among(sessions...).Scan(append(slices.Clip(h.Beside), own)...)
}

// inParts calls work on several runs of the sessions at once. The runs do not
// depend on the machine, so that sums over the results come out the same on all.
func inParts[T any](sessions []*session, work func([]*session) T) []T {
	const parts = 32
	results := make([]T, parts)
	var group workers.Group
	for i := range parts {
		group.Go(func() { results[i] = work(sessions[i*len(sessions)/parts : (i+1)*len(sessions)/parts]) })
	}
	group.Wait()
	return results
}

// replayed gives what each of some policies would have saved in some sessions.
func replayed(sessions []*session, policies ...*replay.Policy) []replay.Savings {
	all := newSavings(len(policies))
	parts := inParts(sessions, func(some []*session) []replay.Savings {
		savings := newSavings(len(policies))
		for _, s := range some { // session by session, which then stays in the processor's cache
			for i, policy := range policies {
				s.Try(policy, savings[i])
			}
		}
		return savings
	})
	for _, part := range parts {
		for i := range all {
			all[i].Add(part[i])
		}
	}
	return all
}

func newSavings(count int) []replay.Savings {
	savings := make([]replay.Savings, count)
	for i := range savings {
		savings[i] = replay.Savings{}
	}
	return savings
}
