package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/report"
)

func (a *app) hotspotsCommand() *cli.Command {
	return &cli.Command{
		Name: "hotspots",
		Description: `A tool's result is paid for when it enters the context, and again on every
later turn until a compaction or a prune drops it. Ranks the sum of the two.`,
		UsageText: `burn hotspots --project .
burn hotspots --by command --since 7d
burn hotspots --by tool --csv`,
		Flags: profileFlags(
			&cli.StringFlag{Name: "by", Value: string(report.ByFile), Usage: "rank `WHAT`: " + join(report.Subjects())},
			limitFlag("rows in the table"), jsonFlag(), csvFlag()),
		Action: a.hotspots,
	}
}

func (a *app) hotspots(c *cli.Context) error {
	by, err := choice(c, "by", report.Subjects())
	if err != nil {
		return err
	}
	ranking, page, err := ask(c, a, with(a.service.Hotspots, by))
	if err != nil {
		return err
	}
	return a.render(c, ranking, ranking.Rows, func() { view.Hotspots(page, &ranking) })
}
