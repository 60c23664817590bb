package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
)

func (a *app) budgetCommand() *cli.Command {
	return &cli.Command{
		Name: "budget",
		Description: `Refreshes the ledger, then shows each budget in the settings with a forecast,
and what the brake has stopped. With --max, there is one budget over the
filtered turns. Exits 3 if a budget is exceeded, and 1 if it cannot tell: no
store was found, one cannot be read, a name matches nothing in the ledger, or
some turns have no full price.`,
		UsageText: `burn budget
burn budget --quiet             # for cron: speaks once at 80%, once at 100%
burn budget --max 5 --since 1h  # for CI`,
		Flags: slices.Concat([]cli.Flag{
			&cli.Float64Flag{Name: "max", Usage: "allow the filtered turns `USD`", DefaultText: "none"},
			quietFlag("speak only of a new stop or a newly crossed threshold"),
			jsonFlag(), csvFlag(),
		}, filterFlags(profile.OfSlice), commonFlags(ingestFlag())),
		Action: a.budget,
	}
}

func (a *app) budget(c *cli.Context) error {
	question, err := a.budgetQuestion(c)
	if err != nil {
		return err
	}
	quiet := c.Bool("quiet")
	// Unlike a report, it waits for another ingest: half of one could pass a budget that is exceeded.
	read, err := a.refresher.Ingest(c.Context, query.Reading{Sources: a.scope.Sources()}, quiet)
	if err != nil {
		return err
	}
	result, meta, err := question(c.Context, a.scope)
	if err != nil {
		return err
	}
	if !quiet {
		a.warnOfEach(meta.Notes)
	}
	doubt, known := a.service.Doubt(c.Context, &result, &meta, &read, a.namesLedger(c))
	page := a.screen(c)
	page.Meta = meta
	err = a.render(c, result, result.Budgets, func() {
		if known || len(result.Stops) > 0 {
			view.Budgets(page, &result)
		}
	})
	if err != nil {
		return err
	}
	if quiet && !wantsData(c) {
		for _, b := range a.service.NewlyCrossed(&a.scope, result.Budgets) {
			page.Line("%s", b.Sentence())
		}
		view.Stops(page, a.service.NewStops(&a.scope, result.Stops))
	}
	if quiet && a.service.IsNewDoubt(&a.scope, doubt) || !quiet && doubt != "" {
		a.warn("cannot tell the whole spend: %s", doubt)
	}
	a.failIf(doubt != "")
	if slices.ContainsFunc(result.Budgets, func(b budget.Budget) bool { return b.Over }) {
		a.status = exitOver
	}
	return nil
}

func (a *app) budgetQuestion(c *cli.Context) (question[query.Budgets], error) {
	most := price.USD(c.Float64("max"))
	switch {
	case c.IsSet("max") && (!most.Known() || most < 0):
		return nil, usagef("--max must be dollars, such as 5 or 0.25")
	case c.IsSet("max"):
		return with(a.service.MaxBudget, most), nil
	case len(a.service.Config.Budgets) == 0 && a.service.Brake.PromptUSD == 0:
		return nil, usagef("there is no budget; give --max USD, or write one in %s:\n  [budget]\n  month = 200", a.service.ShortPath(a.service.ConfigPath))
	case c.IsSet("since"):
		return nil, usagef("--since needs --max: the budgets in the settings have their own periods")
	}
	return a.service.Budgets, nil
}
