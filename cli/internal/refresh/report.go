package refresh

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/words"
)

// A report goes on with what is there, rather than wait for the end of a long import.
const anotherIsRunning = "another ingest is running; this report has what it has stored so far"

// Asked ingests before a report, and says whether some store could not be read.
func (r *Refresher) Asked(ctx context.Context, sources []string) (incomplete bool, err error) {
	result, err := r.run(ctx, r.Service.Impatient(5*time.Second), query.Reading{Sources: sources}, false)
	if errors.Is(err, ledger.ErrBusy) {
		r.Warn(anotherIsRunning)
		return false, nil
	}
	if err != nil {
		return false, err
	}
	skipped := len(result.Skipped)
	result.Skipped = nil
	r.warnOfProblems(result, false)
	r.countSkipped(skipped)
	return len(result.Failed) > 0, nil
}

// Unasked is Asked for someone who only wanted a table: nothing in it fails the report.
func (r *Refresher) Unasked(ctx context.Context, sources []string) {
	result, err := r.run(ctx, r.Service.Impatient(time.Second), query.Reading{Sources: sources}, false)
	switch {
	case errors.Is(err, ledger.ErrBusy):
		r.Warn(anotherIsRunning)
	case err == nil:
		for _, problem := range result.Failed {
			r.Warn("cannot read %s: %s", problem.Path, problem.Reason)
		}
		if slices.ContainsFunc(result.Skipped, func(problem ingest.Problem) bool { return problem.New }) {
			r.countSkipped(len(result.Skipped))
		}
	case ctx.Err() == nil:
		r.Warn("this report may be behind: %v", err)
	}
}

func (r *Refresher) countSkipped(records int) {
	if records > 0 {
		r.Warn("skipped %s in the stores; see `burn doctor`", words.Plural(records, "damaged record"))
	}
}

// LookForChanges starts to compare the stores with the ledger, beside the
// report. The function that it gives waits for that, and says what it found.
func (r *Refresher) LookForChanges(ctx context.Context, sources []string, namedLedger bool) (hint func(ledger.Status)) {
	found := make(chan ingest.Changes, 1)
	go func() {
		changes, _ := ingest.Changed(ctx, r.Service.Ledger, r.Service.Agents.Only(sources)) // the report meets the same error
		found <- changes
	}()
	return func(status ledger.Status) {
		changes := <-found
		// A named ledger that has read no store here may be a team's, and not meant to.
		unread := len(changes.Unread) > 0 && (changes.ReadsHomes || !namedLedger)
		changed := len(changes.Changed) > 0 || unread
		switch {
		case isEmpty(status):
			r.HintIfStale(status)
		case changed && status.LastIngest == 0:
			r.Warn("the stores have changed since the last ingest; %s", runIngest)
		case changed:
			r.Warn("the stores have changed since the last ingest (%s); %s", words.Ago(r.age(status)), runIngest)
		case len(changes.Named) > 0:
			r.Warn("%s has changed since it was read; give its path to `burn ingest`", r.Service.ShortPath(changes.Named[0].Path))
		}
	}
}

const runIngest = "run `burn ingest`, or add --ingest"

// HintIfStale goes by age alone, as suits a dump from cron, when the stores have nearly always just changed.
func (r *Refresher) HintIfStale(status ledger.Status) {
	switch {
	case isEmpty(status):
		r.Warn("nothing is in %s yet; run `burn ingest`", r.Service.ShortPath(r.Service.Ledger.Path()))
	case status.LastIngest != 0 && r.age(status) > 6*time.Hour:
		r.Warn("the last ingest was %s; %s", words.Ago(r.age(status)), runIngest)
	}
}

func (r *Refresher) age(status ledger.Status) time.Duration {
	return r.Service.Now().Sub(status.LastIngest.Time())
}

func isEmpty(status ledger.Status) bool { return status.LastIngest == 0 && status.Entries == 0 }
