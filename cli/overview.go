package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
)

// overview is bare `burn`.
func (a *app) overview(c *cli.Context) error {
	if _, err := a.parseFilter(c); err != nil { // before the ingest, which may be long
		return err
	}
	if err := a.refresh(c); err != nil {
		return err
	}
	var period string
	var summary report.Summary
	var wasted waste.Report
	by := []report.Dimension{report.ByModel}
	_, err := a.query(c, func(q *query) error {
		period = q.defaultToLastMonth()
		summary = report.Summarize(q.sessions(), q.filter, q.prices, by...)
		wasted = a.analyze(q)
		return nil
	})
	if err != nil {
		return err
	}
	result := struct {
		report.Summary
		WasteUSD         price.USD              `json:"wasteUsd"`
		CompactionTotals waste.CompactionTotals `json:"compactionTotals"`
		BestChange       *waste.Change          `json:"bestChange"`
	}{summary, wasted.Totals.WasteUSD, wasted.CompactionTotals, wasted.BestChange}
	return a.render(c, result, nil, func(page *table.Page) {
		page.Heading("%s", period)
		page.Gap()
		if summary.Totals.Turns == 0 {
			page.Say("No turns. `burn summary` covers all time.")
			return
		}
		page.Table(summaryTable(summary, by))
		page.Gap()
		explainTotals(page, summary)
		page.Gap()
		if sayWaste(page, &wasted); len(wasted.Compactions) > 0 {
			sayCompactions(page, &wasted)
		}
		sayBestChange(page, &wasted)
		page.Gap()
		page.Aside("More: burn waste, burn waste --kind compaction, burn hotspots, burn tune")
	})
}
