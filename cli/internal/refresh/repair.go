package refresh

import (
	"context"
	"errors"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/words"
)

// Repair mends what a checkup found in the ledger, and brings the checkup up to date.
func (r *Refresher) Repair(ctx context.Context, checkup *query.Checkup) error {
	switch failure := checkup.Ledger.Failure; {
	case failure == nil:
		return r.complete(ctx, checkup)
	case !errors.Is(failure, ledger.ErrDamaged):
		return nil
	}
	var reading query.Reading
	done := r.ShowProgress(&reading)
	repair, err := r.Service.Repair(ctx, reading)
	done()
	if err != nil {
		return err
	}
	*checkup = r.Service.Checkup(ctx)
	checkup.Repair = repair
	return nil
}

// complete ingests, since a repair that was killed leaves a ledger that is sound, but lacks what it lost.
func (r *Refresher) complete(ctx context.Context, checkup *query.Checkup) error {
	var added ledger.Added
	if checkup.Ledger.Exists {
		result, err := r.Service.Ingest(ctx, query.Reading{})
		if err != nil {
			return err
		}
		added = result.Added
		*checkup = r.Service.Checkup(ctx)
	}
	if added == (ledger.Added{}) {
		r.Warn("the ledger needs no repair")
		return nil
	}
	r.Warn("the ledger is sound, but lacked %s and %s, which were read from the stores",
		words.Plural(added.Turns, "turn"), words.Plural(added.Compactions, "compaction"))
	return nil
}
