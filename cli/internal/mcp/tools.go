package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

const (
	mostRows  = 10
	mostItems = 3
)

// spend lists one session with its subagents, unless another grouping was asked for.
func (s *Server) spend(ctx context.Context, scope query.Scope, args arguments, out *answer) (query.Meta, error) {
	by := profile.Named(args.By)
	if by == nil && scope.Has(profile.BySession) {
		by = profile.BySession
	}
	by = cmp.Or(by, profile.ByModel)
	summary, meta, err := s.Service.Summary(ctx, scope, []*profile.Dimension{by})
	if err != nil {
		return meta, err
	}
	out.heading(&meta, &summary.Totals.Spend)
	rows := summary.Rows
	slices.SortStableFunc(rows, func(a, b report.Row) int { return cmp.Compare(b.USD(), a.USD()) })
	for _, row := range view.Limited(rows, mostRows) {
		out.line("%s: %s, %s", nameOf(row, by, meta.Names), words.Cost(row.Cost), words.Plural(row.Turns, "turn"))
	}
	if len(rows) > mostRows {
		out.line("And %d cheaper.", len(rows)-mostRows)
	}
	return meta, nil
}

func nameOf(row report.Row, by *profile.Dimension, names *query.Names) string {
	switch {
	case by == profile.BySession:
		return fmt.Sprintf("%s %.50q", names.Label(row.Labels, by), names.Title(query.SessionOf(row)))
	case by.Within() != nil:
		return row.Labels.Get(by) + " of " + nameOf(row, by.Within(), names)
	}
	return fmt.Sprintf("%.120s", row.Labels.Get(by))
}

func (s *Server) why(ctx context.Context, scope query.Scope, _ arguments, out *answer) (query.Meta, error) {
	bill, meta, err := s.Service.Why(ctx, scope, query.WhyOptions{})
	if err != nil {
		return meta, err
	}
	out.heading(&meta, &bill.Spend)
	parts := slices.DeleteFunc(bill.Causes(), func(part report.Share) bool { return !(part.Cost.USD() > 0) })
	for _, part := range parts {
		var items []string
		for _, item := range view.Limited(part.Items, mostItems) {
			items = append(items, fmt.Sprintf("%.80s %s", item.Name, words.Cost(item.Cost)))
		}
		out.line("%s %s (%s): %s", part.Name, words.Cost(part.Cost), words.Percent(part.Cost.USD(), bill.USD()), strings.Join(items, ", "))
	}
	if len(parts) > 0 {
		out.line("A token is paid for on every turn that carries it. The split is estimated.")
	}
	return meta, nil
}

func (s *Server) advice(ctx context.Context, scope query.Scope, _ arguments, out *answer) (query.Meta, error) {
	advice, meta, err := s.Service.Advice(ctx, scope)
	if err != nil {
		return meta, err
	}
	out.heading(&meta, &advice.Spend)
	if len(advice.Changes) == 0 && advice.SpendUSD > 0 {
		out.line("%s of that.", advice.NoChange())
	}
	for _, change := range view.Limited(advice.Changes, mostItems) {
		out.line("%d. %s (%s). %s %s %s", change.Number, change.Action, change.Source, change.Saves(), change.Evidence, change.Caveat)
		if change.Setting == nil {
			out.line("%s", change.Habit)
			continue
		}
		out.line("In %s:", change.Setting.File)
		for line := range strings.Lines(change.Setting.Text + "\n" + change.Setting.Note) {
			out.line("%s", strings.TrimSpace(line))
		}
	}
	return meta, nil
}

func (s *Server) limits(ctx context.Context, _ query.Scope, _ arguments, out *answer) (query.Meta, error) {
	now := query.Scope{Zone: s.Zone}
	state, meta, err := s.Service.Limits(ctx, now)
	if err != nil {
		return meta, err
	}
	if len(state.Windows) == 0 {
		out.line("%s", limits.NoReading)
	}
	for _, window := range view.Limited(state.Windows, mostRows) {
		out.line("%s. %s", window.Heading(), window.Outlook(meta.Now))
	}
	if note := limits.SeveralAccounts(state.Windows); note != "" {
		out.line("%s", note)
	}
	budgets, meta, err := s.Service.Budgets(ctx, now)
	for _, b := range budgets.Budgets {
		out.line("%s Forecast: %s.", b.Sentence(), words.About(b.ForecastUSD))
	}
	return meta, err
}
