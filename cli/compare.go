package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
)

func (a *app) compareCommand() *cli.Command {
	return &cli.Command{
		Name: "compare",
		Description: `Sets a period, by default the last seven days, against the one before it: a week
or a month against the last, as far as it has run. Splits the change among more
turns, larger contexts, the cache, output and prices.`,
		UsageText: `burn compare
burn compare --since 4w --project .
burn compare --at 2026-12-01 --source claude-code
burn compare --as claude-sonnet-4-5 --since 4w`,
		Flags: profileFlags(
			&cli.StringFlag{Name: "at", Usage: "did the change at `TIME` make work cheaper?"},
			&cli.StringFlag{Name: "as", Usage: "price the same turns on `MODEL`"},
			&cli.UintFlag{Name: "limit", Value: 2, Usage: "show `N` movers of each sort; 0 shows all"},
			jsonFlag(), csvFlag()),
		Action: a.compare,
	}
}

func (a *app) compare(c *cli.Context) error {
	answer, err := a.comparison(c)
	if err != nil {
		return err
	}
	result, page, err := ask(c, a, answer)
	if err != nil {
		return err
	}
	result.Projects = view.Limited(result.Projects, dataLimit(c))
	result.Models = view.Limited(result.Models, dataLimit(c))
	result.Sessions = view.Limited(result.Sessions, dataLimit(c))
	return a.render(c, result, result.Factors, func() { view.Comparison(page, &result) })
}

// comparison gives the question that the flags ask.
func (a *app) comparison(c *cli.Context) (question[compare.Comparison], error) {
	model := c.String("as")
	at, err := query.ParseTime("at", c.String("at"), a.Now().In(a.scope.Zone), a.service.MonthStart)
	switch {
	case err != nil:
		return nil, err
	case at != nil:
		return with(a.service.CompareAt, at.Since), nil
	case model != "":
		return with(a.service.CompareAs, model), nil
	}
	return a.service.Compare, nil
}
