package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/words"
)

func (a *app) doctorCommand() *cli.Command {
	return &cli.Command{
		Name: "doctor",
		Description: `Says where burn looks and what it finds there, what is skipped, pending or
unpriced, when the last ingest ran, and whether the ledger verifies. Exits 1 if
the ledger or its prices are damaged, or a store cannot be read.`,
		UsageText: `burn doctor
burn doctor --repair`,
		Flags: commonFlags(
			&cli.BoolFlag{Name: "repair", Usage: "keep a damaged ledger aside, salvage it and ingest again"}, jsonFlag()),
		Action: a.doctor,
	}
}

func (a *app) doctor(c *cli.Context) error {
	result := a.service.Checkup(c.Context)
	switch failure := result.Ledger.Failure; {
	case c.Bool("repair") && errors.Is(failure, ledger.ErrDamaged):
		repair, err := a.repair(c.Context)
		if err != nil {
			return err
		}
		result = a.service.Checkup(c.Context)
		result.Repair = repair
	case c.Bool("repair") && failure == nil:
		if err := a.completeSoundLedger(c.Context, &result); err != nil {
			return err
		}
	}
	if err := c.Err(); err != nil {
		return err
	}
	result.Installed = a.installed()
	if err := a.render(c, result, nil, func() { view.Checkup(a.screen(c), &result) }); err != nil {
		return err
	}
	a.failIf(len(result.Failed) > 0)
	return cmp.Or(result.Ledger.Failure, result.Prices.Failure)
}

func (a *app) repair(ctx context.Context) (*query.Repair, error) {
	var reading query.Reading
	defer a.refresher.ShowProgress(&reading)()
	return a.service.Repair(ctx, reading)
}

// completeSoundLedger ingests, since a repair that was killed leaves a ledger
// that is sound, but lacks what it lost.
func (a *app) completeSoundLedger(ctx context.Context, checkup *query.Checkup) error {
	var added ledger.Added
	if checkup.Ledger.Exists {
		result, err := a.service.Ingest(ctx, query.Reading{})
		if err != nil {
			return err
		}
		added = result.Added
		*checkup = a.service.Checkup(ctx)
	}
	if added == (ledger.Added{}) {
		a.warn("the ledger needs no repair")
		return nil
	}
	a.warn("the ledger is sound, but lacked %s and %s, which were read from the stores",
		words.Plural(added.Turns, "turn"), words.Plural(added.Compactions, "compaction"))
	return nil
}
