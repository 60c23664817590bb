package query

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
)

// Overview answers the everyday questions about one period.
type Overview struct {
	// Calendar is nil if the scope has a period or a session of its own, or if the overview is Moved.
	Calendar *Calendar
	// Period describes the period in words. Moved means that it is the last active one.
	Period string
	Moved  bool
	// Summary is by model.
	Summary report.Summary
	// Before is the period before, if the period has a start.
	Before *profile.Spend
	// Days has only those with turns. The rest have the costliest first, and Sessions include their subagents.
	Days, Repos, Billings, Parts []report.Row
	Sessions                     []report.Session
	Advice                       advice.Advice
	Stops                        []inspect.Stop
	// UnreadStores and DamagedRecords are what the last ingest had to leave out.
	UnreadStores, DamagedRecords int
	// Waste is set only in a whole overview.
	Waste waste.Report
}

// OverviewOptions shape an overview.
type OverviewOptions struct {
	// Days is the length of the period where the scope has none; zero means 30.
	Days int
	// Move takes the last active period in place of one with no turns.
	Move bool
	// Whole adds what the screen has no room for: the waste, and how the savings overlap.
	Whole bool
}

// Overview covers the last days, unless the scope has a period or a session.
func (s *Service) Overview(ctx context.Context, scope Scope, options OverviewOptions) (Overview, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (o Overview, _ error) {
		days := cmp.Or(options.Days, monthDays)
		open := scope.Since == "" && scope.Until == "" && q.Session == nil
		o.Period = q.defaultToLast(days)
		stops := newStopFinder(q.Profile)
		o.fill(q, options.Whole, stops)
		o.Stops = q.stops(stops)
		if open && options.Move && o.Summary.Totals.Empty() && q.moveToLastActive(days) {
			o.Moved = true
			o.Period = q.defaultToLast(days)
			o.fill(q, options.Whole)
		}
		if open && !o.Moved {
			o.Calendar = q.calendar()
		}
		if before, ok := q.periodBefore(); ok {
			o.Before = &q.spendIn(before)[0]
		}
		return o, o.countUnread(q)
	})
}

// countUnread forgets a store that has since been deleted.
func (o *Overview) countUnread(q *question) error {
	return q.service.Ledger.View(q.ctx, func(view *ledger.View) error {
		for _, store := range ingest.Stores(view) {
			if !q.Scope.Takes(store.Source) {
				continue
			}
			o.DamagedRecords += len(store.Skipped)
			if len(store.Failed) > 0 && exists(store.Path) {
				o.UnreadStores++
			}
		}
		return nil
	})
}

// fill takes one pass over the period.
func (o *Overview) fill(q *question, whole bool, beside ...profile.Analysis) {
	summariser := report.NewSummariser(q.Now, profile.ByModel)
	days := report.NewGrouping(profile.ByDay)
	repos := report.NewGrouping(profile.ByRepo)
	billings := report.NewGrouping(profile.ByBilling)
	lister := &report.Lister{}
	parts := report.NewGrouping(profile.ByPart)
	options := q.adviceOptions()
	options.Beside = slices.Concat(beside, []profile.Analysis{summariser, days, repos, billings, lister, parts})
	options.EachAlone = !whole
	if whole {
		options.Waste = waste.NewAnalyser(q.wasteOptions())
	}
	o.Advice = advice.Advise(q.Profile, options)

	o.Summary = summariser.Summary()
	o.Days = days.Rows()
	o.Repos = repos.Rows()
	o.Billings = billings.Rows()
	o.Sessions = costliest(lister.Sessions())
	o.Parts = parts.Rows()
	if whole {
		o.Waste = options.Waste.Report()
	}
}

// moveToLastActive ends the period on the last day with any spend, and reports whether there is one.
func (q *question) moveToLastActive(days int) bool {
	_, day := q.activeDays()
	if day == "" {
		return false
	}
	last, _ := q.MonthStart.Parse(day, q.Now)
	return q.setPeriod(period.Day(last.Since, 1-days).Since.Format(time.DateOnly), day) == nil
}

// costliest gives the first few. It counts each subagent in the session that started it.
func costliest(rows []report.Session) (top []report.Session) {
	const most = 3
	for i := range rows {
		spend := rows[i].WithSubagents()
		if rows[i].Depth > 0 || spend.Empty() {
			continue
		}
		at := len(top)
		for at > 0 && cmp.Less(top[at-1].WithSubagents().USD(), spend.USD()) {
			at--
		}
		top = slices.Insert(top, at, rows[i])
		top = top[:min(len(top), most)]
	}
	return top
}
