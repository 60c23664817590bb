package query

import (
	"context"
	"strings"
	"sync"

	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// Wasted is the waste, and the best of all changes.
type Wasted struct {
	waste.Report
	// BestChange is the first of the advice. It is nil if there is none, or only compactions were asked for.
	BestChange *advice.Best `json:"bestChange"`
}

// Waste finds the waste of the given kinds, or of all.
func (s *Service) Waste(ctx context.Context, scope Scope, kinds []waste.Kind) (Wasted, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (wasted Wasted, _ error) {
		analyser := waste.NewAnalyser(q.wasteOptions(kinds...))
		if analyser.OnlyCompactions() {
			q.Profile.Scan(analyser)
		} else {
			given := q.advise(analyser)
			wasted.BestChange = given.Best()
		}
		wasted.Report = analyser.Report()
		return wasted, nil
	})
}

// Tune says when each model should compact. It also tries summaryModel, a
// "provider/model", on the summaries.
func (s *Service) Tune(ctx context.Context, scope Scope, summaryModel string) (advice.Tuned, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (advice.Tuned, error) {
		provider, model, _ := strings.Cut(summaryModel, "/")
		if summaryModel != "" && !q.Profile.Prices.Quote(&reader.Turn{Provider: provider, Model: model}).USD.Known() {
			return advice.Tuned{}, badRequest("--summary-model %q has no price; write provider/model, such as anthropic/claude-haiku-4-5", summaryModel)
		}
		options := q.adviceOptions()
		options.SummaryModel = summaryModel
		return advice.Tune(q.Profile, options), nil
	})
}

// Advice ranks the changes that would have saved most in scope.
func (s *Service) Advice(ctx context.Context, scope Scope) (advice.Advice, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (advice.Advice, error) {
		given := q.advise(nil)
		q.addWindows(given.Changes)
		return given, nil
	})
}

// addWindows gives the changes to an agent that is on a plan its longest window.
func (q *question) addWindows(changes []advice.Change) {
	figures := sync.OnceValue(func() map[string][]limits.Figure { return q.limitFigures(q.service.live().Spool()) })
	for i := range changes {
		change := &changes[i]
		if !change.OnPlan {
			continue
		}
		for _, w := range limits.Windows(change.Source, figures()[change.Source], q.end().UTC()) {
			if w.UsedPercent != nil && (change.Window == nil || w.Minutes > change.Window.Minutes) {
				change.Window = &advice.Window{Minutes: w.Minutes, UsedPercent: *w.UsedPercent}
			}
		}
	}
}

// advise shows the sessions to the other analyses on the way. The first may be nil.
func (q *question) advise(wasted *waste.Analyser, beside ...profile.Analysis) advice.Advice {
	options := q.adviceOptions()
	options.Waste = wasted
	options.Beside = beside
	return advice.Advise(q.Profile, options)
}

func (q *question) adviceOptions() advice.Options {
	return advice.Options{
		Options: q.wasteOptions(), Made: q.made(), ByProject: q.Scope.ByProject(),
		Suspects: q.service.Agents.Suspects, Disk: q.service.Agents.Disk,
	}
}
