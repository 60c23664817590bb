package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Budgets is what has been spent of each.
type Budgets struct {
	Budgets []budget.Budget `json:"budgets"`
	// UnpricedModels names those with turns that no budget could count.
	UnpricedModels []string `json:"unpricedModels"`
	// Stops are the brake's, in the month or under a budget, the latest first.
	Stops []inspect.Stop `json:"stops"`

	// unplaced is spend of unknown billing that would exceed a budget for one way of paying.
	unplaced price.USD
	// uncounted is how many calls have no counts, if they are over a tenth of a budget's.
	uncounted int
}

// Budgets covers the day, week and month in which the scope ends, or the current ones.
func (s *Service) Budgets(ctx context.Context, scope Scope) (Budgets, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (Budgets, error) {
		result := Budgets{Budgets: []budget.Budget{}, UnpricedModels: []string{}}
		q.lookBeyondScope()
		first, _ := budget.Around(budget.Month, q.end(), q.MonthStart).Millis()
		for _, limit := range s.Config.Budgets {
			scoped := q.within(limit.Scope)
			during := budget.Around(limit.Period, q.end(), q.MonthStart)
			since, until := during.Millis()
			until = min(until, cmp.Or(q.Profile.Until, until))
			first = min(first, since)
			spend := result.spendOf(scoped.Profile.During(since, until))
			b := scoped.withForecast(budget.New(limit, spend, during))
			if len(scoped.Unmatched) > 0 || q.isMisspelt() {
				b.MarkShort()
			}
			if limit.Scope.Dimension == profile.ByBilling && limit.Scope.Value != profile.BilledUnknown {
				result.weigh(&b, spendOf(q.Profile.During(since, until).Only(profile.ByBilling, profile.BilledUnknown)))
			}
			result.Budgets = append(result.Budgets, b)
		}
		result.Stops = q.stops(newStopFinder(q.Profile.During(first, q.Profile.Until)))
		return result, nil
	})
}

// isMisspelt is false for an empty ledger, in which no name can match.
func (m *Meta) isMisspelt() bool { return len(m.Unmatched) > 0 && m.Status.Entries > 0 }

// weigh notes spend of unknown billing, if the budget's verdict hangs on it.
func (b *Budgets) weigh(one *budget.Budget, unknown profile.Spend) {
	if !one.Over && one.SpentUSD+unknown.USD() > one.LimitUSD {
		b.unplaced = max(b.unplaced, unknown.USD())
		one.MarkShort()
	}
}

// within gives the question narrowed to a budget's scope. What is wrong with the scope is noted in both.
func (q *question) within(scope budget.Scope) *question {
	scoped := *q
	scoped.Notes = nil
	scoped.Unmatched = nil
	if scope.Dimension == nil {
		return &scoped
	}
	// The settings mean the same wherever burn is run.
	scoped.Scope.Folder = ""
	_ = scoped.narrow(scope.Dimension, []string{scope.Value}) // only a session's name can be refused
	name := "the budget for the " + scope.String()
	for _, note := range scoped.Notes {
		q.note("%s: %s", name, note)
	}
	if len(scoped.Unmatched) > 0 && !slices.Contains(q.Unmatched, name) {
		q.Unmatched = append(q.Unmatched, name)
	}
	return &scoped
}

// MaxBudget is one budget over all the turns in scope.
func (s *Service) MaxBudget(ctx context.Context, scope Scope, limit price.USD) (Budgets, Meta, error) {
	unknown, err := s.leftOutAsUnknown(ctx, scope)
	if err != nil {
		return Budgets{}, Meta{}, err
	}
	return ask(ctx, s, scope, func(q *question) (Budgets, error) {
		var during period.Period
		if q.Profile.Since != 0 {
			during.Since = q.Profile.Since.Time()
		}
		if scope.Until != "" {
			during.Until = q.Profile.Until.Time()
		}
		result := Budgets{UnpricedModels: []string{}}
		stops := newStopFinder(q.Profile)
		spend := result.spendOf(q.Profile, stops)
		result.Stops = q.stops(stops)
		result.Budgets = []budget.Budget{q.withForecast(budget.New(budget.Limit{Period: budget.Max, USD: limit}, spend, during))}
		result.weigh(&result.Budgets[0], unknown)
		q.lookBeyondScope()
		if q.isMisspelt() {
			result.Budgets[0].MarkShort()
		}
		return result, nil
	})
}

// leftOutAsUnknown gives the spend that a scope leaves out only because nothing says how it was paid for.
func (s *Service) leftOutAsUnknown(ctx context.Context, scope Scope) (profile.Spend, error) {
	if ways := scope.Filters[profile.ByBilling]; len(ways) == 0 || slices.Contains(ways, profile.BilledUnknown) {
		return profile.Spend{}, nil
	}
	scope = scope.With(profile.ByBilling, profile.BilledUnknown)
	spend, _, err := ask(ctx, s, scope, func(q *question) (profile.Spend, error) { return spendOf(q.Profile), nil })
	return spend, err
}

func (q *question) withForecast(b budget.Budget) budget.Budget {
	if b.Since == nil || b.Until == nil {
		return b
	}
	paced, times := pace(period.Period{Since: *b.Since, Until: *b.Until}, q.end())
	b.ForecastUSD = b.SpentUSD + q.spendIn(paced)[0].USD()*times
	return b
}

// spendOf also notes the models that have no price.
func (b *Budgets) spendOf(p *profile.Profile, beside ...profile.Analysis) (spend profile.Spend) {
	byModel := report.NewGrouping(profile.ByModel)
	uncounted := 0
	counter := profile.Each(false, func(session *profile.Session) { uncounted += session.UncountedCalls() })
	p.Scan(append(beside, byModel, counter)...)
	for _, row := range byModel.Rows() {
		spend.Add(&row.Spend)
		model := row.Labels.Get(profile.ByModel)
		if row.UnpricedTurns+row.UnpricedTotals > 0 && !slices.Contains(b.UnpricedModels, model) {
			b.UnpricedModels = append(b.UnpricedModels, model)
		}
	}
	if uncounted > spend.Turns/10 { // now and then a provider reports nothing, which must not fail every check
		spend.UncountedCalls = uncounted
		b.uncounted = max(b.uncounted, uncounted)
	}
	return spend
}

// Doubt says why more may have been spent than the budgets show after an ingest, or
// is "". It marks them as short if a store is missing.
func (s *Service) Doubt(ctx context.Context, result *Budgets, meta *Meta, read *ingest.Result, namedLedger bool) (doubt string, known bool) {
	known = len(read.Stores) > 0 || meta.Status.Entries > 0
	// A team's ledger is fed by merges, on a machine that may have no store.
	paths, err := s.storePaths(ctx)
	fedElsewhere := meta.Status.Entries > 0 && (namedLedger || err == nil && len(paths) == 0)
	noStore := len(read.Stores) == 0 && !fedElsewhere
	if noStore || len(read.Failed) > 0 {
		for i := range result.Budgets {
			result.Budgets[i].MarkShort()
		}
	}
	switch {
	case len(read.Failed) > 0:
		doubt = "a store cannot be read"
	case noStore:
		doubt = "no agent's store was found"
	case meta.isMisspelt():
		doubt = "nothing in the ledger matches " + strings.Join(meta.Unmatched, ", ")
	case result.unplaced > 0:
		doubt = "nothing says whether " + words.USD(result.unplaced) + " was cash or inside a plan; [billing] in the settings can"
	case result.uncounted > 0:
		doubt = "the logs have no counts for " + words.Plural(result.uncounted, "call")
	case len(result.UnpricedModels) > 0:
		doubt = "there is no price for " + strings.Join(result.UnpricedModels, ", ") + "; try `burn prices update`, or see `burn prices`"
	case slices.ContainsFunc(result.Budgets, func(b budget.Budget) bool { return b.FloorTurns > 0 }):
		doubt = "only a floor is known for some turns; `burn prices` says which, and the settings can give their price"
	}
	return doubt, known
}

// NewlyCrossed gives the budgets that have passed a threshold since it was last asked about the scope.
func (s *Service) NewlyCrossed(scope *Scope, budgets []budget.Budget) []budget.Budget {
	return slices.DeleteFunc(slices.Clone(budgets), func(b budget.Budget) bool { return !s.rises(scope, b.Key(), b.Threshold()) })
}

// NewStops is NewlyCrossed for the brake's stops.
func (s *Service) NewStops(scope *Scope, stops []inspect.Stop) []inspect.Stop {
	return slices.DeleteFunc(slices.Clone(stops), func(stop inspect.Stop) bool {
		return !s.rises(scope, fmt.Sprint("stop ", stop.SessionID, stop.Time), 1)
	})
}

// IsNewDoubt is NewlyCrossed for what Doubt gave.
func (s *Service) IsNewDoubt(scope *Scope, doubt string) bool {
	return s.rises(scope, "doubt", int64(len(doubt)))
}

// rises is true every time if the level cannot be recorded.
func (s *Service) rises(scope *Scope, subject string, level int64) bool {
	rose, _ := s.live().Rises("cron "+subject+" "+strings.Join(scope.Flags(), "\x00"), level)
	return rose
}
