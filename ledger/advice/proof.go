package advice

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// oldWay is how much of the work before a change shows how things were.
const oldWay = reader.Millis(30 * 24 * time.Hour / time.Millisecond)

// Realised is what some changes together have saved. It is unknown until one is in effect.
type Realised struct {
	SavedUSD price.USD `json:"savedUsd"`
	LowUSD   price.USD `json:"lowUsd"`
	HighUSD  price.USD `json:"highUsd"`
}

func unrealised() Realised { return Realised{price.Unknown(), price.Unknown(), price.Unknown()} }

func realisedOf(saved outcomes) (r Realised) {
	r.LowUSD, r.SavedUSD, r.HighUSD = saved.ordered()
	return r
}

// verdict is what the later sessions say of a change.
type verdict struct {
	// agree and differ count the signs of the change, and of the old way.
	agree, differ int
	// undo has a later session replayed the old way. It is nil if that is not known.
	undo func(*signs, *replay.Policy)
}

// proof is all that burn knows about finding one kind of change in the logs.
type proof struct {
	// judge goes by the later sessions alone for whether a change is in effect.
	judge func(*sides, *Applied) verdict
	// spot gives the changes that the two sides suggest. It may be nil.
	spot func(*sides) []Applied
}

var proofs = map[string]proof{
	"compact-earlier": {(*sides).judgeThreshold, (*sides).spotThresholds},
	"compact-later":   {judge: (*sides).judgeThreshold},
	"cap-results":     {(*sides).judgeCap, (*sides).spotCap},
	"unused-mcp":      {(*sides).judgeServer, (*sides).spotServers},
	"subagent-model":  {(*sides).judgeSubagents, (*sides).spotSubagents},
	"summary-model":   {(*sides).judgeSummaries, (*sides).spotSummaries},
	"cache-ttl":       {(*sides).judgeCacheLife, (*sides).spotCacheLife},
	"ignore-folder":   {judge: (*sides).judgeFolder},
}

// Spot gives the changes of setting that the logs show at a time, whoever made them, with what each has saved.
func Spot(p *profile.Profile, at time.Time, options Options) []Applied {
	record := readSigns(p, []reader.Millis{reader.Millis(at.UnixMilli())}, options)
	spotted := []Applied{}
	for _, source := range slices.Sorted(maps.Keys(record.bySource)) {
		both, _ := record.sidesOf(&Applied{Source: source, At: &at})
		for _, kind := range slices.Sorted(maps.Keys(proofs)) {
			if proofs[kind].spot == nil {
				continue
			}
			for _, change := range proofs[kind].spot(both) {
				change.Source = source
				change.At = &at
				change.spotted = true
				spotted = append(spotted, change)
			}
		}
	}
	record.prove(spotted)
	return slices.DeleteFunc(spotted, func(change Applied) bool { return !(math.Abs(float64(change.SavedUSD)) >= 0.005) })
}

// prove fills in the verdict of each change whose time is known, and gives what they have saved together.
// It takes every turn since the change, whenever the profile's period begins.
func prove(p *profile.Profile, changes []Applied, options Options) Realised {
	var times []reader.Millis
	for i := range changes {
		changes[i].Realised = unrealised()
		if at := changes[i].At; at != nil {
			times = append(times, reader.Millis(at.UnixMilli()))
		}
	}
	if len(times) == 0 || len(p.During(slices.Min(times), p.Until).Sessions()) == 0 {
		return unrealised()
	}
	return readSigns(p.During(0, p.Until), times, options).prove(changes)
}

// record has the signs of the sessions around some changes.
type record struct {
	Options
	profile  *profile.Profile
	survey   replay.Survey
	bySource map[string][]*signs
}

// readSigns begins a while before the last work that came before the first of some changes.
func readSigns(p *profile.Profile, times []reader.Millis, options Options) *record {
	at := slices.Min(times)
	latest := map[string]reader.Millis{}
	for _, info := range p.During(p.Since, at).Sessions() {
		latest[info.Source] = max(latest[info.Source], min(info.Last, at))
	}
	p = p.Where(profile.OfSession, func(s *profile.Sample) bool { return s.Info.Last >= latest[s.Info.Source]-oldWay })
	r := &record{Options: options, profile: p, bySource: map[string][]*signs{}}
	p.Scan(profile.AnalysisFunc(func(session *profile.Session) func() {
		own := signsOf(session, 0, len(session.Timeline().Steps))
		if own == nil {
			return func() {}
		}
		if own.ParentID == "" {
			own.parts = map[reader.Millis]parts{}
			for _, changed := range times {
				own.parts[changed] = partsOf(session, changed)
			}
		}
		survey := replay.SurveyOf(session, options.CachesSummaries(own.Source))
		return func() {
			r.survey.Add(survey)
			r.bySource[own.Source] = append(r.bySource[own.Source], own)
		}
	}))
	r.survey.Finish(p.Prices)
	for _, all := range r.bySource {
		byID := map[string]*signs{}
		for _, s := range all {
			byID[s.ID] = s
		}
		for _, s := range all {
			s.parent = byID[s.ParentID]
		}
		slices.SortStableFunc(all, func(a, b *signs) int { return cmp.Compare(a.began, b.began) })
	}
	return r
}

// undoing is how one change is taken out of one session.
type undoing struct {
	change int
	// from is the first step that it counts for.
	from  int
	apply func(*replay.Policy)
}

func (r *record) prove(changes []Applied) Realised {
	undoings := map[*ledger.Info][]undoing{}
	for i := range changes {
		change := &changes[i]
		change.Realised = unrealised()
		if change.At == nil || proofs[change.Kind].judge == nil {
			continue
		}
		change.limit = waste.CapOf(r.Advisers[change.Source], change.About.Release)
		both, doubtful := r.sidesOf(change)
		both.settle(doubtful, change)
		v := proofs[change.Kind].judge(both, change)
		if v.agree+v.differ > 0 {
			change.InEffect = new(v.agree > v.differ)
		}
		if v.agree <= v.differ || v.undo == nil {
			continue
		}
		for _, s := range both.after {
			undoings[s.Info] = append(undoings[s.Info], undoing{i, s.from, func(p *replay.Policy) { v.undo(s, p) }})
		}
	}
	if len(undoings) == 0 {
		return unrealised()
	}
	alone, together := r.replayBackwards(undoings)
	for i, saved := range alone {
		changes[i].Realised = realisedOf(saved)
	}
	return realisedOf(together)
}

// replayBackwards gives what the later turns would have cost the old way, less what they did.
func (r *record) replayBackwards(undoings map[*ledger.Info][]undoing) (alone map[int]outcomes, together outcomes) {
	alone = map[int]outcomes{}
	r.profile.Among(slices.Collect(maps.Keys(undoings))...).Scan(profile.AnalysisFunc(func(session *profile.Session) func() {
		workload := replay.NewWorkload(session, r.CachesSummaries(session.Source))
		r.survey.Bind(workload)
		own := undoings[session.Info]
		each := make([]outcomes, len(own))
		for i := range own {
			each[i] = backwards(workload, own[i:i+1])
		}
		all := backwards(workload, own)
		return func() {
			together.add(all)
			for i, u := range own {
				each[i].add(alone[u.change])
				alone[u.change] = each[i]
			}
		}
	}))
	return alone, together
}

func backwards(workload *replay.Workload, undoings []undoing) (saved outcomes) {
	workload = workload.From(slices.MinFunc(undoings, func(a, b undoing) int { return cmp.Compare(a.from, b.from) }).from)
	for outlook := range saved {
		policy := workload.OldWay(replay.Outlook(outlook))
		for _, u := range undoings {
			u.apply(policy)
		}
		saved[outlook] = -workload.Saved(policy)
	}
	return saved
}
