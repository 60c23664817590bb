package query

import (
	"cmp"
	"slices"

	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// mostPlaces keeps the hosts of a team to a line.
const mostPlaces = 3

// Settings gives the agents' own, as they are now. It is nil if they cannot be looked for.
func (s *Service) Settings() *apply.Settings {
	if s.Home == "" || s.Getenv == nil {
		return nil
	}
	return &apply.Settings{Env: s.Env}
}

// RecordPath is that of the record of what burn has changed.
func (s *Service) RecordPath() string { return apply.RecordPath(s.Ledger.Path()) }

func (q *question) advisers() map[string]reader.Adviser {
	if q.settings == nil {
		return q.service.Agents.Advisers()
	}
	return q.settings.Advisers(q.service.Agents.Advisers())
}

// made gives what the settings of the agents in scope have already.
func (q *question) made() advice.Made {
	if q.settings == nil {
		return advice.Made{}
	}
	recorded, err := q.settings.Recorded(q.service.RecordPath())
	if err != nil {
		q.note("%v", err)
	}
	recorded = slices.DeleteFunc(recorded, func(made advice.Applied) bool { return !q.Scope.Takes(made.Source) })
	return advice.Made{Recorded: recorded, InPlace: q.settings.InPlace, Blocked: q.settings.Blocked, Elsewhere: q.elsewhere}
}

// elsewhere is [advice.Made.Elsewhere]. The ledger does not say which store a
// session is from, so in doubt it looks in the agent's own stores.
func (q *question) elsewhere(source string, sessions []*ledger.Info, hosts []string) (_ string, all bool) {
	agent := q.service.Agents.Named(source)
	paths, _ := q.service.storePaths(q.ctx) // they only raise the doubt
	places := slices.DeleteFunc(paths[source], func(path string) bool { return ingest.IsLocal(agent, path) })
	others := q.otherMachines(hosts)
	isHere := len(others) < len(hosts)
	if len(places) > 0 || !isHere {
		all = !inspect.FindStores(agent, nil).HoldAny(q.ctx, sessions)
	}
	for i, path := range places {
		places[i] = q.ShortPath(path)
	}
	if !isHere && all {
		places = nil // this machine read none of them
	}
	for _, host := range others {
		places = append(places, "the host "+cmp.Or(host, "with no name"))
	}
	if len(places) > mostPlaces {
		places = append(places[:mostPlaces-1], "elsewhere")
	}
	return words.Series(places, "or"), all
}

// otherMachines leaves out this one, under every name that it has had.
func (q *question) otherMachines(hosts []string) []string {
	others := slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return host == q.service.Host })
	if len(others) > 0 {
		_ = q.service.Ledger.View(q.ctx, func(view *ledger.View) error { // if it fails, they stay in doubt
			others = slices.DeleteFunc(others, func(host string) bool { return ingest.RanAs(view, host) })
			return nil
		})
	}
	return others
}
