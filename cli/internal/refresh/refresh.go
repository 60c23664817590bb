// Package refresh runs the commands' ingests, and tells the user how they are
// going and what went wrong.
package refresh

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
)

// Refresher feeds one service's ledger.
type Refresher struct {
	Service *query.Service
	// Stderr gets a progress bar if it is a terminal, and Warn every other word.
	Stderr io.Writer
	Warn   func(format string, args ...any)
}

// Ingest shows its progress and names every problem. If quiet, it names only the new ones.
func (r *Refresher) Ingest(ctx context.Context, reading query.Reading, quiet bool) (ingest.Result, error) {
	result, err := r.run(ctx, r.Service, reading, quiet)
	if err == nil {
		r.warnOfProblems(result, quiet)
	}
	return result, err
}

// Silently is for an agent. A busy ledger is no error: another ingest is feeding it.
func (r *Refresher) Silently(ctx context.Context, wait time.Duration) error {
	_, err := r.run(ctx, r.Service.Impatient(wait), query.Reading{}, true)
	if errors.Is(err, ledger.ErrBusy) {
		return nil
	}
	return err
}

func (r *Refresher) run(ctx context.Context, service *query.Service, reading query.Reading, quiet bool) (ingest.Result, error) {
	if !quiet {
		defer r.ShowProgress(&reading)()
	}
	result, err := service.Ingest(ctx, reading)
	if err == nil {
		// The ingest has succeeded without it, and whatever needs prices names a fault in those.
		_ = service.LeaveSnapshot(ctx)
	}
	return result, err
}

// KeepOutcomes says nothing of a failure. The next run tries again, and a question about outcomes names its cause.
func (r *Refresher) KeepOutcomes(ctx context.Context) { _ = r.Service.KeepOutcomes(ctx) }

// Watch ingests again and again, holding nothing in between. It shows the
// first result, and each later one that added something.
func (r *Refresher) Watch(ctx context.Context, reading query.Reading, quiet bool, interval time.Duration, show func(ingest.Result) error) error {
	for first := true; ; first = false {
		began := time.Now()
		result, err := r.run(ctx, r.Service, reading, quiet)
		reading.Full = false
		if err == nil {
			r.warnOfProblems(result, !first || quiet)
		}
		if err == nil && (first || result.Added != ledger.Added{}) {
			err = show(result)
		}
		if err != nil && !errors.Is(err, ledger.ErrBusy) && !errors.Is(err, context.Canceled) {
			return err
		}
		r.KeepOutcomes(ctx)
		// On a very large store, rest for long enough to stay off the processor.
		rest := max(interval, min(4*time.Since(began), 10*time.Second))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(rest):
		}
	}
}

func (r *Refresher) warnOfProblems(result ingest.Result, onlyNew bool) {
	const most = 10
	for _, problem := range result.Failed {
		if problem.New || !onlyNew {
			r.Warn("cannot read %s: %s", problem.Path, problem.Reason)
		}
	}
	for _, problem := range result.SkippedFiles {
		if problem.New || !onlyNew {
			r.Warn("skipped %s, so its share of the prefix is not known: %s", problem.Path, problem.Reason)
		}
	}
	skipped := slices.DeleteFunc(slices.Clone(result.Skipped), func(p ingest.Problem) bool { return onlyNew && !p.New })
	for _, problem := range skipped[:min(most, len(skipped))] {
		r.Warn("skipped %s: %s", problem.Path, problem.Reason)
	}
	if len(skipped) > most {
		r.Warn("skipped %d more; `burn doctor` lists them all", len(skipped)-most)
	}
	if !onlyNew && len(result.Stores)+len(result.Failed) == 0 {
		r.Warn("found no agent's store; name one with `burn ingest PATH`. Looked in:")
		for _, path := range result.Looked {
			r.Warn("  %s", path)
		}
	}
}
