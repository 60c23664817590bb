package top

import (
	"context"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
)

// Source is where the answers come from.
type Source struct {
	Service *query.Service
	// Flags are as in [view.Screen].
	Flags []string
}

// Every other tab is the name of a dimension.
const (
	runningTab = "running"
	turnsTab   = "turns"
	adviceTab  = "advice"
)

// question is what one screen shows.
type question struct {
	scope query.Scope
	tab   string
}

// screen has no page, since a sheet prints nothing.
func (s Source) screen(meta query.Meta) *view.Screen { return &view.Screen{Meta: meta, Flags: s.Flags} }

func (s Source) sheet(ctx context.Context, q question) (*view.Sheet, query.Meta, error) {
	switch q.tab {
	case runningTab:
		running, meta, err := s.Service.Running(ctx, q.scope)
		if err != nil {
			return nil, meta, err
		}
		return view.RunningSheet(s.screen(meta), &running), meta, nil
	case turnsTab:
		session := query.Scope{Zone: q.scope.Zone}.With(profile.BySession, q.scope.Filters[profile.BySession]...)
		measured, meta, err := s.Service.Measure(ctx, session.With(profile.BySource, q.scope.Sources()...))
		if err != nil {
			return nil, meta, err
		}
		return view.TurnsSheet(s.screen(meta), &measured, q.scope), meta, nil
	case adviceTab:
		given, meta, err := s.Service.Advice(ctx, q.scope.WholeTurns())
		if err != nil {
			return nil, meta, err
		}
		return view.AdviceSheet(s.screen(meta), &given, q.scope), meta, nil
	}
	by := profile.Named(q.tab)
	summary, meta, err := s.Service.Summary(ctx, q.scope, []*profile.Dimension{by})
	if err != nil {
		return nil, meta, err
	}
	return view.SummarySheet(s.screen(meta), &summary, by), meta, nil
}

// gauges takes only the scope's zone: a filter would make a budget seem less used than it is.
func (s Source) gauges(ctx context.Context, scope query.Scope) ([]view.Gauge, error) {
	whole := query.Scope{Zone: scope.Zone, Folder: scope.Folder}
	limits, meta, err := s.Service.Limits(ctx, whole)
	if err != nil {
		return nil, err
	}
	budgets, _, err := s.Service.Budgets(ctx, whole)
	return append(view.WindowGauges(limits.Windows, meta.Now), view.BudgetGauges(budgets.Budgets)...), err
}
