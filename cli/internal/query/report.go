package query

import (
	"context"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/sampletable"
	"github.com/burn/burn/ledger/waste"
)

// pageLimits keep the page under 10 MB, and its answer to a click under 100 ms.
var pageLimits = sampletable.Limits{Turns: 50_000, Slices: 150_000}

// Report is all that the page of a period shows.
type Report struct {
	// Period describes it in words.
	Period string
	// Summary is by model.
	Summary  report.Summary
	Samples  sampletable.Tables
	Sessions []*report.Sketch
	Advice   advice.Advice
	Waste    waste.Report
	// Change is from the period before. It is nil if there is none, or the ledger has no session in it.
	Change *compare.Comparison
	// FirstDay and LastDay bound the turns that pass the filters in any period. They are set only if this one has none.
	FirstDay, LastDay string
}

// Report covers the last 30 days unless the scope has a period or a session.
func (s *Service) Report(ctx context.Context, scope Scope) (Report, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (r Report, _ error) {
		r.Period = q.defaultToLast(monthDays)
		q.Profile = q.Profile.SharingBreakers()
		// Advice scans a few sessions at a time, and each lot would read the repositories again.
		q.follower.Follow(q, q.Profile.Sessions())
		summariser := report.NewSummariser(q.Now, profile.ByModel)
		samples := sampletable.NewBuilder(pageLimits)
		sketcher := &report.Sketcher{}
		wasted := waste.NewAnalyser(q.wasteOptions())
		r.Advice = q.advise(wasted, summariser, samples, sketcher)
		q.addWindows(r.Advice.Changes)
		r.Summary = summariser.Summary()
		r.Samples = samples.Tables(q.Profile)
		r.Sessions = sketcher.Sketches
		r.Waste = wasted.Report()
		if r.Summary.Totals.Empty() {
			r.FirstDay, r.LastDay = q.activeDays()
		} else if before, ok := q.periodBefore(); ok && len(q.Profile.During(before.Millis()).Sessions()) > 0 {
			r.Change = new(compare.Of(q.Profile.During(before.Millis()), q.Profile))
		}
		return r, nil
	})
}

// activeDays gives the first and the last with any spend, whatever the scope's period.
func (q *question) activeDays() (first, last string) {
	rows := rowsOf(q.Profile.During(0, 0), profile.ByDay)
	if len(rows) == 0 {
		return "", ""
	}
	return rows[0].Labels.Get(profile.ByDay), rows[len(rows)-1].Labels.Get(profile.ByDay)
}
