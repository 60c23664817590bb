package view

import (
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Hotspots shows a ranking.
func Hotspots(page *Screen, ranking *report.Ranking) {
	if len(ranking.Rows) == 0 {
		page.Say("No %s results match.", ranking.By)
		return
	}
	shown := Limited(ranking.Rows, page.Limit)
	page.block(hotspotsTable(page, ranking, shown))
	explainHotspots(page, ranking, len(shown))
	largest := page.Scope.With(profile.ByItem, shown[0].Stack.Item)
	if target := shown[0].Stack.Target; ranking.By != report.ByTool && target != "" {
		var targets []string
		for _, row := range ranking.Rows {
			targets = append(targets, row.Stack.Target)
		}
		largest = page.withTarget(target, targets)
	}
	page.offer(largest)
}

func hotspotsTable(page *Screen, ranking *report.Ranking, shown []report.Hotspot) table.Table {
	titles := map[report.Subject]string{report.ByFile: "File", report.ByCommand: "Command", report.ByTool: "Tool", report.BySubagent: "Subagent"}
	t := table.Table{Columns: []table.Column{
		{Title: titles[ranking.By], Shrinks: true, Least: 40, KeepEnd: ranking.By == report.ByFile},
		{Title: "Cost", Right: true},
		{Title: "Share", Right: true},
		{Title: "Calls", Right: true, Optional: true},
		{Title: "Tokens", Right: true, Optional: true},
		{Title: "Sent again", Right: true, Optional: true},
		{Title: "First sent", Right: true, Optional: true},
	}}
	cells := func(name string, h report.Hotspot) []string {
		return []string{
			name, words.Cost(h.Cost), shareOf(h.CostUSD, ranking.Spend.USD()), words.Count(h.Calls), words.Tokens(h.Tokens), words.USD(h.CarryUSD), words.USD(h.EnterUSD),
		}
	}
	for _, row := range shown {
		t.Add(cells(page.ShortPath(row.Name), row)...)
	}
	t.Total = cells("Total of "+words.Count(len(ranking.Rows)), ranking.Total)
	return t
}

func explainHotspots(page *Screen, ranking *report.Ranking, shown int) {
	total := ranking.Total
	if total.CostUSD > 0 {
		page.Say("These results took %s of the %s spent, and %s of their cost came from being carried by later turns.",
			words.Percent(total.CostUSD, ranking.Spend.USD()), words.Cost(ranking.Spend.Cost), words.Percent(total.CarryUSD, total.CostUSD))
	}
	if total.UnpricedCalls > 0 {
		page.Say("Not in the cost: %s with no price. Try `burn prices update`.", words.Plural(total.UnpricedCalls, "call"))
	}
	if ranking.By == report.BySubagent {
		page.Aside("This is what their reports cost the parent; `burn summary --by agent` has their own turns.")
	}
	if shown < len(ranking.Rows) {
		page.Aside("The table has the costliest %d; --limit 0 shows all.", shown)
	}
}
