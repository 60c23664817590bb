package advice

import (
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/timeline"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// session is all that advice needs of one. It outlives the session's records.
type session struct {
	*replay.Workload
	*ledger.Info
	spend profile.Spend
	plan  planUse
	// host is the machine that read its last turn.
	host    string
	wasted  map[remedy]wasted
	lookups map[replay.Lookup]lookups
	breaks  breaks
	cache   cacheUse
	// prefixes counts the turns that sent each.
	prefixes map[*timeline.Prefix]int64
	skills   skillUse
	// tools has those of no particular kind that it called, and personas all that it ran, whatever the filter.
	tools, personas map[string]bool
}

func newSession(profiled *profile.Session, findings []waste.Finding, cachesSummaries bool) *session {
	s := &session{
		Workload: replay.NewWorkload(profiled, cachesSummaries), Info: profiled.Info, spend: *profiled.Spend(),
		wasted: byRemedy(profiled, findings), lookups: lookupsOf(profiled.Steps(), profiled.Info),
		prefixes: map[*timeline.Prefix]int64{}, tools: map[string]bool{}, personas: map[string]bool{},
	}
	s.skills = skillUseOf(profiled.Session)
	if last := len(profiled.Turns) - 1; last >= 0 {
		s.host = strings.Clone(profiled.Host(&profiled.Turns[last]))
	}
	for step := range profiled.Steps() {
		s.plan.see(profiled, step)
		s.breaks.see(step)
		s.cache.see(step)
		s.prefixes[step.Prefix]++
	}
	for i := range profiled.Turns {
		if i == 0 || profiled.Turns[i].Agent != profiled.Turns[i-1].Agent {
			s.personas[profiled.Turns[i].Agent] = true
		}
	}
	for i := range profiled.ToolCalls {
		if call := &profiled.ToolCalls[i]; call.Kind == reader.Other {
			s.tools[call.Name] = true
		}
	}
	return s
}
