package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/fetch"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
)

func (a *app) pricesCommand() *cli.Command {
	return &cli.Command{
		Name:      "prices",
		ArgsUsage: "[update [FILE or URL]]",
		Description: `Shows the rates for each model in the ledger, in dollars per million tokens,
and where they came from. --model looks up a model, even one you never used.

"update" downloads models.dev's api.json, or reads the copy that you name, and
keeps its prices beside the ledger. Earlier turns keep the prices that they had.`,
		UsageText: `burn prices
burn prices --model claude-opus-5-5
burn prices update`,
		Flags:  reportFlags(jsonFlag(), csvFlag()),
		Action: a.prices,
	}
}

func (a *app) prices(c *cli.Context) error {
	switch {
	case updatesPrices(c):
		return a.updatePrices(c)
	case c.NArg() > 0:
		return usagef("prices takes only \"update\", but got %q; to look a model up, use --model", c.Args().First())
	}
	result, page, err := ask(c, a, a.service.Rates)
	if err != nil {
		return err
	}
	err = a.render(c, result, result.Models, func() { view.Prices(page, &result) })
	if len(result.Models) == 0 && a.scope.Has(profile.ByModel) {
		a.warn("no price is listed for %q; `burn prices update` fetches newer ones", join(a.scope.Filters[profile.ByModel]))
	}
	if len(result.UnmatchedPrices) > 0 {
		a.warn("%s: %s", a.service.ShortPath(a.service.ConfigPath), view.Unmatched(result.UnmatchedPrices))
	}
	return err
}

const modelsDevURL = "https://models.dev/api.json"

func updatesPrices(c *cli.Context) bool {
	return c.Command.Name == "prices" && c.Args().First() == "update"
}

func (a *app) updatePrices(c *cli.Context) error {
	for _, flag := range c.LocalFlagNames() {
		if !slices.Contains([]string{"json", "ledger", "wait"}, flag) {
			return usagef("prices update does not take --%s", flag)
		}
	}
	source := modelsDevURL
	switch {
	// An empty argument is a script's unset variable, not a wish to use the network.
	case c.NArg() > 2, c.NArg() == 2 && c.Args().Get(1) == "":
		return usagef("prices update takes one FILE or URL, or none for %s", modelsDevURL)
	case c.NArg() == 2:
		source = a.service.ExpandHome(c.Args().Get(1))
	}
	result, err := a.service.UpdatePrices(c.Context, source)
	if result.KeptAs != "" {
		a.warn("the earlier updates were damaged, and are kept as %s", a.service.ShortPath(result.KeptAs))
	}
	if err != nil {
		return fmt.Errorf("%w\nno price has changed", err)
	}
	return a.render(c, result, nil, func() { view.PricesUpdated(a.screen(c), &result, fetch.Name(source)) })
}
