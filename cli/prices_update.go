package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/fetch"
	"github.com/burn/burn/ledger/words"
)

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
		source = a.expandHome(c.Args().Get(1))
	}
	result, err := a.service.UpdatePrices(c.Context, source)
	if result.KeptAs != "" {
		a.warn("the earlier updates were damaged, and are kept as %s", a.service.ShortPath(result.KeptAs))
	}
	if err != nil {
		return fmt.Errorf("%w\nno price has changed", err)
	}
	return a.render(c, result, nil, func() {
		page := a.page()
		page.Say("Read %s from %s: %s new, %s changed.", words.Plural(result.Models, "price"), fetch.Name(source),
			words.Count(result.Added), words.Count(result.Changed))
		if result.Changed > 0 {
			page.Say("The changes hold from now on; earlier turns keep their prices.")
		}
		page.Aside("They are kept in %s.", a.service.ShortPath(result.Path))
	})
}
