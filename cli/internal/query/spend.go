package query

import (
	"context"
	"io"
	"time"

	"github.com/burn/burn/cli/internal/dump"
	"github.com/burn/burn/cli/internal/metrics"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
)

// Summary adds up the scope, by group.
func (s *Service) Summary(ctx context.Context, scope Scope, by []*profile.Dimension) (report.Summary, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (report.Summary, error) { return q.summaryOf(q.Profile, by...), nil })
}

func (q *question) summaryOf(p *profile.Profile, by ...*profile.Dimension) report.Summary {
	summariser := report.NewSummariser(q.Now, by...)
	p.Scan(summariser)
	return summariser.Summary()
}

// Hotspots ranks tool results by what they cost.
func (s *Service) Hotspots(ctx context.Context, scope Scope, by report.Subject) (report.Ranking, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (report.Ranking, error) {
		ranker := &report.Ranker{By: by}
		q.Profile.Scan(ranker)
		return ranker.Ranking(), nil
	})
}

// Metrics totals the turns in scope. With a step, it keeps their history too.
func (s *Service) Metrics(ctx context.Context, scope Scope, step time.Duration) (*metrics.Set, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (*metrics.Set, error) {
		set := metrics.New(metrics.Options{Since: q.Profile.Since, Until: q.Profile.Until, Now: q.Now, Step: step, AllLines: q.Session != nil}, q.Status)
		analyser := waste.NewAnalyser(q.wasteOptions())
		q.Profile.Scan(profile.Each(true, set.Add), analyser)
		set.AddWaste(analyser.Report())
		return set, nil
	})
}

// Names reads only the names of the sessions.
func (s *Service) Names(ctx context.Context) (*Names, error) {
	names, _, err := ask(ctx, s, Scope{}, func(q *question) (*Names, error) { return q.Names, nil })
	return names, err
}

// DumpFlat writes a priced row for each turn of the sessions that changed in a span.
func (s *Service) DumpFlat(ctx context.Context, out io.Writer, span dump.Span, redactor *dump.Redactor) error {
	p, err := s.newProfile()
	if err != nil {
		return err
	}
	options := waste.Options{Now: s.Now(), Advisers: s.Agents.Advisers()}
	return dump.WriteFlat(ctx, out, s.Ledger, span, p, options, redactor)
}
