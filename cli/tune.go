package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
)

func (a *app) tuneCommand() *cli.Command {
	return &cli.Command{
		Name: "tune",
		Description: `Replays your sessions, model by model, with compaction firing at a range of
context sizes, and prints the setting for the size that it recommends. It
prices tokens only: it cannot price the detail that a summary loses.`,
		UsageText: `burn tune
burn tune --since 4w --model claude-sonnet-4-5
burn tune --summary-model anthropic/claude-haiku-4-5`,
		Flags: reportFlags(
			&cli.StringFlag{Name: "summary-model", Usage: "also try summaries by `MODEL`, as provider/model"},
			&cli.UintFlag{Name: "limit", Value: 3, Usage: "show at most `N` replays; 0 shows all"},
			jsonFlag()),
		Action: a.tune,
	}
}

func (a *app) tune(c *cli.Context) error {
	tuned, page, err := ask(c, a, with(a.service.Tune, c.String("summary-model")))
	if err != nil {
		return err
	}
	return a.render(c, tuned, nil, func() { view.Tunings(page, &tuned) })
}
