package query

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

func (s *Service) live() live.Folder { return live.Beside(s.Ledger.Path()) }

// Watcher gives one that has the service's agents, prices, settings and clock. It opens no ledger.
func (s *Service) Watcher() (*live.Watcher, error) {
	prices, err := s.PriceBook()
	if err != nil {
		return nil, err
	}
	covers := func(scope budget.Scope, source, project string) bool { return s.covers(prices, scope, source, project) }
	return &live.Watcher{
		Folder: s.live(), Agents: s.Agents, Prices: prices, PricesID: s.pricesID(prices),
		Now: s.Now().In(s.Zone), MonthStart: s.MonthStart, Covers: covers,
		Budgets: s.Config.Budgets, Brake: s.Brake, Segments: s.Segments, HoldOver: *cmp.Or(s.HoldOver, new(live.DefaultHoldOver)),
	}, nil
}

// covers tries a budget's filter on a session that is just starting here, as if the ledger had no other.
func (s *Service) covers(prices *price.Book, scope budget.Scope, source, project string) bool {
	session := ledger.Starting(source, s.Host, reader.Session{Project: project, Repo: ingest.FindRepo(project)})
	q := &question{Meta: Meta{service: s}}
	q.Profile = s.profileAt(prices)
	q.Profile.Source = profile.Loaded{session}
	q.Names = namesOf([]*ledger.Info{session.Info})
	return !spendOf(q.within(scope).Profile).Empty()
}

// pricesID changes with the built-in table, an update or the settings.
func (s *Service) pricesID(prices *price.Book) string {
	id := prices.Source()
	if update, err := os.Stat(s.pricesPath()); err == nil {
		id += fmt.Sprint(" ", update.Size())
	}
	if len(s.Prices) > 0 {
		overrides, _ := json.Marshal(s.Prices) // they are plain numbers and names
		id += " " + string(overrides)
	}
	return id
}

// LeaveSnapshot writes down today's spend and the budgets', unless the last snapshot has them.
func (s *Service) LeaveSnapshot(ctx context.Context) error {
	prices, err := s.PriceBook()
	if err != nil {
		return err
	}
	now := s.Now().In(s.Zone)
	limits := append(budget.Limits{{Period: budget.Day}}, s.Config.Budgets...)
	state := fmt.Sprint(s.pricesID(prices), s.Tags, s.Billing, s.Plans)
	for _, limit := range limits {
		state += " " + live.PeriodKey(limit, now, s.MonthStart)
	}
	status, err := s.Status(ctx)
	state += fmt.Sprint(" ", status.Entries)
	if err != nil || state == s.live().Snapshot().Ledger {
		return err
	}
	next, _, err := ask(ctx, s, Scope{}, func(q *question) (live.Snapshot, error) { return q.snapshotOf(limits, now), nil })
	if err != nil {
		return err
	}
	next.Ledger = state
	return s.live().PutSnapshot(next)
}

func (q *question) snapshotOf(limits budget.Limits, now time.Time) live.Snapshot {
	next := live.Snapshot{Periods: map[string]profile.Spend{}, Today: map[string]profile.Spend{}, Covered: map[string][]string{}}
	today := budget.Around(budget.Day, now, q.MonthStart)
	for _, row := range rowsOf(q.Profile.During(today.Millis()), profile.BySession) {
		next.Today[sessionKey(&row)] = row.Spend
	}
	month, _ := budget.Around(budget.Month, now, q.MonthStart).Millis()
	week, _ := budget.Around(budget.Week, now, q.MonthStart).Millis()
	q.Profile.Source = recent{q, min(month, week)}
	for _, limit := range limits {
		scoped := q.within(limit.Scope).Profile
		next.Periods[live.PeriodKey(limit, now, q.MonthStart)] = spendOf(scoped.During(budget.Around(limit.Period, now, q.MonthStart).Millis()))
		name := limit.Scope.String()
		if name == "" || next.Covered[name] != nil {
			continue
		}
		for _, row := range rowsOf(scoped.During(today.Millis()), profile.BySession) {
			next.Covered[name] = append(next.Covered[name], sessionKey(&row))
		}
	}
	return next
}

func sessionKey(row *report.Row) string {
	return live.SessionKey(row.Labels.Get(profile.BySource), row.Labels.Get(profile.BySession))
}

// recent hides the older sessions, all of which a filter on turns would search for its value at every ingest.
type recent struct {
	profile.Source
	since reader.Millis
}

// Look implements [profile.Source].
func (r recent) Look(query ledger.Query, look func(*ledger.Session) func()) {
	match := query.Match
	query.Match = func(info *ledger.Info) bool { return info.Last >= r.since && match(info) }
	r.Source.Look(query, look)
}

// Family gives a session and its subagents, without their details. An unknown id has none.
func (s *Service) Family(ctx context.Context, source, id string) ([]*ledger.Session, error) {
	family, _, err := ask(ctx, s, Scope{}, func(q *question) ([]*ledger.Session, error) {
		at := slices.IndexFunc(q.Index(), func(info *ledger.Info) bool { return info.Source == source && info.ID == id })
		if at < 0 {
			return nil, nil
		}
		return q.snapshot.Load(ctx, ledger.Query{Match: q.Profile.Among(q.Names.Family(q.Index()[at])...).MayHold}), nil
	})
	return family, err
}
