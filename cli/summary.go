package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/profile"
)

func (a *app) summaryCommand() *cli.Command {
	return &cli.Command{
		Name: "summary",
		Description: `Adds up turns, tokens and cost. A turn is one billed call to a provider.
Group by any of:
` + listOfDimensions(),
		UsageText: `burn summary
burn summary --by day,model --since 7d
burn summary --by branch --repo .
burn summary --by target --item read
burn summary --by model,outcome
burn summary --by tag --since last-month --until last-month --csv`,
		Flags:  profileFlags(&cli.StringFlag{Name: "by", Value: "model", Usage: "group by `FIELDS`, with commas between"}, rowsFlag(), jsonFlag(), csvFlag()),
		Action: func(c *cli.Context) error { return a.summary(c) },
	}
}

// seriesCommands are summary by one length of time.
func (a *app) seriesCommands() (commands []*cli.Command) {
	for _, series := range []struct {
		name    string
		by      *profile.Dimension
		example string
	}{{"daily", profile.ByDay, "month"}, {"weekly", profile.ByWeek, "12w"}, {"monthly", profile.ByMonth, "2026-01"}} {
		commands = append(commands, &cli.Command{
			Name:        series.name,
			Description: "The same as: burn summary --by " + series.by.Name,
			UsageText:   "burn " + series.name + " --since " + series.example + "\nburn " + series.name + " --by repo",
			Flags:       profileFlags(&cli.StringFlag{Name: "by", Usage: "group by these `FIELDS` too, with commas between"}, rowsFlag(), jsonFlag(), csvFlag()),
			Action:      func(c *cli.Context) error { return a.summary(c, series.by) },
		})
	}
	return commands
}

func (a *app) summary(c *cli.Context, own ...*profile.Dimension) error {
	by, err := parseBy(c, own...)
	if err != nil {
		return err
	}
	summary, page, err := ask(c, a, with(a.service.Summary, by))
	if err != nil {
		return err
	}
	page.Limit = rowLimit(c, by)
	data := summary
	data.Rows = view.Limited(summary.Rows, dataLimit(c))
	return a.render(c, data, data.Rows, func() { view.Summary(page, &summary, by) }, by...)
}

func rowsFlag() cli.Flag {
	return &cli.UintFlag{Name: "limit", Value: view.UsualRows, DefaultText: "all, or 20", Usage: "show at most `N` rows; 0 shows all"}
}

// rowLimit lifts the default limit where the rows are few, or are dates.
func rowLimit(c *cli.Context, by []*profile.Dimension) int {
	many := slices.ContainsFunc(by, func(d *profile.Dimension) bool { return d.Many })
	dated := slices.ContainsFunc(by, func(d *profile.Dimension) bool { return d.Kind == profile.Date })
	if dated || !many {
		return dataLimit(c)
	}
	return limitOf(c)
}

func listOfDimensions() string {
	var lines []string
	for names := range slices.Chunk(profile.Names(profile.Dimensions()), 8) {
		lines = append(lines, "  "+join(names))
	}
	return strings.Join(lines, ",\n") + "."
}
