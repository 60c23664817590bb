package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
)

func (a *app) adviceCommand() *cli.Command {
	return &cli.Command{
		Name:  "advice",
		Usage: "name the culprits, and the changes that would save most",
		Description: `Replays your sessions under each change of setting or habit, and lists those
that would have saved 1% of the spend or more. A range goes from the worst to
the best view of what a replay cannot know.`,
		UsageText: `burn advice
burn advice --since 4w --source claude-code
burn advice --limit 0`,
		Flags: reportFlags(
			&cli.UintFlag{Name: "limit", Value: 3, Usage: "give `N` changes in full; 0 gives all"},
			jsonFlag(), csvFlag()),
		Action: a.advice,
	}
}

func (a *app) advice(c *cli.Context) error {
	given, page, err := ask(c, a, a.service.Advice)
	if err != nil {
		return err
	}
	data := given
	data.Changes = view.Limited(given.Changes, dataLimit(c))
	return a.render(c, data, data.Changes, func() {
		view.Advice(page, &given)
		view.Applied(page, given.Applied)
	})
}
