package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/waste"
)

func (a *app) wasteCommand() *cli.Command {
	return &cli.Command{
		Name: "waste",
		Description: `Finds spend that could have been avoided, the costliest first. With
--kind compaction, sets what each compaction cost against what it saved.
The kinds are compaction, cache-miss, retry-loop, failure-run, reread,
edit-revert, tool-bloat and reverted.`,
		UsageText: `burn waste --since 7d
burn waste --kind compaction --source opencode
burn waste --kind compaction --explain --limit 3
burn waste --kind cache-miss,tool-bloat --csv`,
		Flags: reportFlags(
			&cli.StringFlag{Name: "kind", Usage: "only these `KINDS`, with commas between"},
			&cli.BoolFlag{Name: "explain", Usage: "show each compaction's sums, and each finding's advice"},
			&cli.UintFlag{Name: "limit", Value: 10, Usage: "show at most `N` rows in a table; 0 shows all"},
			jsonFlag(), csvFlag()),
		Action: a.waste,
	}
}

func (a *app) waste(c *cli.Context) error {
	kinds, err := choices(c, "kind", waste.Kinds())
	if err != nil {
		return err
	}
	result, page, err := ask(c, a, with(a.service.Waste, kinds))
	if err != nil {
		return err
	}
	explain := c.Bool("explain")
	if slices.Equal(kinds, []waste.Kind{waste.KindCompaction}) {
		return a.render(c, result, result.Compactions, func() { view.Compactions(page, &result.Report, explain) })
	}
	return a.render(c, result, result.Findings, func() { view.Findings(page, &result, explain) })
}
