package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

const (
	// planDays is the period that a plan's price pays for.
	planDays = 30
	// longestWindow is how far back from a source's last turn its readings are looked for.
	longestWindow = 31 * 24 * time.Hour
)

// Limits is the state of the plans at a time.
type Limits struct {
	At      time.Time       `json:"at"`
	Windows []limits.Window `json:"windows"`
	Plans   []Plan          `json:"plans"`
}

// Plan sets a subscription's monthly price beside its last 30 days at API prices.
type Plan struct {
	Source   string    `json:"source"`
	PriceUSD price.USD `json:"priceUsd"`
	profile.Spend
}

// Limits is as of the scope's end, or now. Only the scope's sources choose the
// windows; the rest of it narrows what is said to have used them.
func (s *Service) Limits(ctx context.Context, scope Scope) (Limits, Meta, error) {
	// An ingest moves readings from the spool to the ledger, so the spool is read first.
	spool := s.live().Spool()
	return ask(ctx, s, scope, func(q *question) (Limits, error) {
		result := Limits{At: q.end().UTC(), Windows: []limits.Window{}, Plans: []Plan{}}
		figures := q.limitFigures(spool)
		for _, source := range matching(slices.Sorted(maps.Keys(figures)), scope.Takes) {
			for _, window := range limits.Windows(source, figures[source], result.At) {
				q.explain(&window)
				result.Windows = append(result.Windows, window)
			}
		}
		for _, source := range matching(slices.Sorted(maps.Keys(s.Plans)), scope.Takes) {
			spend := spendOf(q.onPlan(&limits.Window{Source: source}, result.At.AddDate(0, 0, -planDays)))
			result.Plans = append(result.Plans, Plan{Source: source, PriceUSD: s.Plans[source], Spend: spend})
		}
		return result, nil
	})
}

// end is the scope's last instant, or now if that is sooner.
func (q *question) end() time.Time {
	if until := q.Profile.Until; until != 0 && until.Time().Before(q.Now) {
		return (until - 1).Time().In(q.Now.Location())
	}
	return q.Now.Truncate(time.Millisecond)
}

// limitFigures gives those of each source's last active month, and those that are waiting.
func (q *question) limitFigures(spool []live.Spooled) map[string][]limits.Figure {
	end := reader.Millis(q.end().UnixMilli())
	all := q.Profile.Unfiltered().During(0, end+1)
	latest := map[string]reader.Millis{}
	for _, info := range all.Sessions() {
		latest[info.Source] = max(latest[info.Source], min(info.Last, end))
	}
	recent := all.Where(profile.OfSession, func(sample *profile.Sample) bool {
		info := sample.Info
		return q.Scope.Takes(info.Source) && latest[info.Source].Time().Sub(info.Last.Time()) <= longestWindow
	})
	waiting := map[SessionName][]reader.LimitReading{}
	for _, one := range spool {
		name := SessionName{one.Source, one.SessionID}
		waiting[name] = append(waiting[name], one.Reading)
	}
	figures := map[string][]limits.Figure{}
	recent.Scan(profile.Each(true, func(session *profile.Session) {
		name := nameOf(session.Info)
		for _, figure := range limits.Figures(session.ID, append(waiting[name], session.Limits...)) {
			figure.Plan = planAt(session, figure.At)
			figures[name.Source] = append(figures[name.Source], figure)
		}
		delete(waiting, name)
	}))
	for name, readings := range waiting {
		figures[name.Source] = append(figures[name.Source], limits.Figures(name.ID, readings)...)
	}
	return figures
}

// planAt gives the name of a session's plan, if its store has one.
func planAt(session *profile.Session, at reader.Millis) string {
	account := session.FactAt(reader.Account, at)
	if account == "key" || account == "plan" {
		return ""
	}
	return account
}

// onPlan narrows the scope to a window's agent from a time on. It leaves out the
// turns that an API key is known to have paid for, or another window, and
// those of other models than the window is for.
func (q *question) onPlan(window *limits.Window, from time.Time) *profile.Profile {
	since := max(q.Profile.Since, reader.Millis(from.UnixMilli()))
	p := q.Profile.During(since, q.Profile.Until).Only(profile.BySource, window.Source)
	model := window.Model()
	return p.Where(profile.OfPrompt, func(sample *profile.Sample) bool {
		if model != "" && !strings.Contains(strings.ToLower(sample.Turn.Model), model) {
			return false
		}
		session := sample.Session
		if session.Billing(sample.Turn) == profile.BilledByToken {
			return false
		}
		return window.MayCount(session.ID, session.ParentID, planAt(session, session.Last), sample.Turn.Time)
	})
}

// explain adds the sessions and causes that used a window.
func (q *question) explain(window *limits.Window) {
	if window.UsedPercent == nil {
		window.CostUSD = price.Unknown()
		return
	}
	lister := &report.Lister{}
	biller := report.NewBiller(false)
	q.onPlan(window, window.Opened()).Scan(lister, biller)
	for _, row := range lister.Sessions() {
		if !row.Empty() {
			window.Sessions = append(window.Sessions, limits.Session{ID: row.ID, Title: row.Title, Turns: row.Turns, Cost: row.Cost})
		}
	}
	slices.SortStableFunc(window.Sessions, func(a, b limits.Session) int { return cmp.Compare(b.USD(), a.USD()) })
	bill := biller.Bill()
	window.CostUSD = bill.CostUSD
	if window.Model() != "" && bill.Turns == 0 { // the name may not be a model's
		window.CostUSD = price.Unknown()
	}
	window.Turns = bill.Turns
	window.UnpricedTurns = bill.UnpricedTurns
	window.Cost = bill.Cost
	window.Causes = slices.DeleteFunc(bill.Causes(), func(part report.Share) bool { return !(part.Cost.USD() > 0) })
	for i := range window.Causes {
		window.Causes[i].Items = nil
	}
}
