package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/waste"
)

func (a *app) hotspotsCommand() *cli.Command {
	return &cli.Command{
		Name:  "hotspots",
		Usage: "rank files, commands, tools and subagents by their results' cost",
		Description: `A tool's result is paid for when it enters the context, and again on every
later turn until a compaction or a prune drops it. Ranks the sum of the two.`,
		UsageText: `burn hotspots --project .
burn hotspots --by command --since 7d
burn hotspots --by tool --csv`,
		Flags: reportFlags(
			&cli.StringFlag{Name: "by", Value: string(waste.ByFile), Usage: "rank `WHAT`: " + join(waste.Subjects())},
			limitFlag("rows in the table"), jsonFlag(), csvFlag()),
		Action: a.hotspots,
	}
}

func (a *app) hotspots(c *cli.Context) error {
	by, err := choice(c, "by", waste.Subjects())
	if err != nil {
		return err
	}
	var ranking waste.Ranking
	_, err = a.query(c, func(q *query) error {
		ranking = waste.Hotspots(q.detailedSessions(), by, a.wasteOptions(q))
		return nil
	})
	if err != nil {
		return err
	}
	return a.render(c, ranking, ranking.Rows, func(page *table.Page) {
		if len(ranking.Rows) == 0 {
			page.Say("No %s results match.", by)
			return
		}
		shown := limited(c, ranking.Rows)
		page.Table(a.hotspotsTable(&ranking, shown))
		page.Gap()
		explainHotspots(page, &ranking, len(shown))
	})
}

func (a *app) hotspotsTable(ranking *waste.Ranking, shown []waste.Hotspot) table.Table {
	titles := map[waste.Subject]string{waste.ByFile: "File", waste.ByCommand: "Command", waste.ByTool: "Tool", waste.BySubagent: "Subagent"}
	t := table.Table{Columns: []table.Column{
		{Title: titles[ranking.By], Shrinks: true, KeepEnd: ranking.By == waste.ByFile},
		{Title: "Calls", Right: true},
		{Title: "Tokens", Right: true},
		{Title: "Entering", Right: true, Optional: true},
		{Title: "Carried", Right: true, Optional: true},
		{Title: "Cost", Right: true},
	}}
	cells := func(name string, h waste.Hotspot) []string {
		return []string{name, table.Count(h.Calls), table.Tokens(h.Tokens), table.USD(h.EnterUSD), table.USD(h.CarryUSD), table.USD(h.CostUSD)}
	}
	for _, row := range shown {
		t.Add(cells(a.shortPath(row.Name), row)...)
	}
	t.Total = cells("Total of "+table.Count(len(ranking.Rows)), ranking.Total)
	return t
}

func explainHotspots(page *table.Page, ranking *waste.Ranking, shown int) {
	total := ranking.Total
	if total.CostUSD > 0 {
		page.Say("These results took %s of the %s spent, and %s of their cost came from being carried by later turns.",
			table.Percent(total.CostUSD, ranking.SpendUSD), table.USD(ranking.SpendUSD), table.Percent(total.CarryUSD, total.CostUSD))
	}
	if total.UnpricedCalls > 0 {
		page.Say("Not in the cost: %s with no price. See `burn prices`.", table.Plural(total.UnpricedCalls, "call"))
	}
	if ranking.By == waste.BySubagent {
		page.Aside("This is what their reports cost the parent; `burn summary --by agent` has their own turns.")
	}
	if shown < len(ranking.Rows) {
		page.Aside("The table has the costliest %d; --limit 0 shows all.", shown)
	}
}
