package cli

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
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
	if c.Bool("repair") {
		if err := a.refresher.Repair(c.Context, &result); err != nil {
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
