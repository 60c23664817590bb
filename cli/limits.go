package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/cli/internal/view"
)

func (a *app) limitsCommand() *cli.Command {
	return &cli.Command{
		Name: "limits",
		Description: `Shows each window's percentage as the vendor last reported it, when it resets,
when it runs out at this pace, and which sessions and causes used it. Codex logs
the figures; Claude Code gives them only to "burn statusline". It reads no
credentials and uses no network.`,
		UsageText: `burn limits
burn limits --source codex --until yesterday`,
		Flags: reportFlags(
			&cli.UintFlag{Name: "limit", Value: 3, Usage: "show `N` sessions of a window; 0 shows all"},
			jsonFlag(), csvFlag()),
		Action: a.limits,
	}
}

func (a *app) limits(c *cli.Context) error {
	result, page, err := ask(c, a, a.service.Limits)
	if err != nil {
		return err
	}
	if len(result.Windows) == 0 && wantsData(c) {
		a.warn("%s", limits.NoReading)
	}
	data := result
	data.Windows = slices.Clone(result.Windows)
	for i := range data.Windows {
		data.Windows[i].Sessions = view.Limited(data.Windows[i].Sessions, dataLimit(c))
	}
	return a.render(c, data, data.Windows, func() { view.Limits(page, &result) })
}
