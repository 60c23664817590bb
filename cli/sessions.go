package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

func (a *app) sessionsCommand() *cli.Command {
	return &cli.Command{
		Name:      "sessions",
		ArgsUsage: "[WORD...]",
		Description: `Lists sessions, the latest first, each followed by its subagents. With WORDs,
keeps those that have them all in their title, their branches or the prompts
that the agents' stores still hold. Any command that takes a SESSION accepts the
id as it is printed here.`,
		UsageText: `burn sessions --sort cost --since week
burn sessions invoice rounding --repo .
burn sessions --limit 0 --csv`,
		Flags: profileFlags(
			&cli.StringFlag{Name: "sort", Value: string(query.ByTime), Usage: "sort by `WHAT`: " + join(query.Orders)},
			limitFlag("sessions"), jsonFlag(), csvFlag()),
		Action: a.sessions,
	}
}

func (a *app) sessions(c *cli.Context) error {
	order, err := choice(c, "sort", query.Orders)
	if err != nil {
		return err
	}
	listing := query.Listing{Words: c.Args().Slice(), Order: order, Limit: limitOf(c)}
	list, page, err := ask(c, a, with(a.service.ListSessions, listing))
	if err != nil {
		return err
	}
	all := list.Sessions
	shown := view.Limited(all, page.Limit)
	result := struct {
		Sessions []report.Session `json:"sessions"`
		Total    int              `json:"total"`
	}{shown, len(all)}
	err = a.render(c, result, shown, func() { view.Sessions(page, &list, order) })
	if len(shown) < len(all) {
		a.warn("these are the first %d of %s; --limit 0 gives all", len(shown), words.Count(len(all)))
	}
	return err
}
