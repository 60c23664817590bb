package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/report"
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
	by := []report.Dimension{report.ByModel}
	_, err := a.query(c, func(q *query) error {
		period = q.defaultToLastMonth()
		summary = report.Summarize(q.sessions(), q.filter, q.prices, by...)
		return nil
	})
	if err != nil {
		return err
	}
	return a.render(c, summary, nil, func(page *table.Page) {
		page.Heading("%s", period)
		page.Gap()
		if summary.Totals.Turns == 0 {
			page.Say("No turns. `burn summary` covers all time.")
			return
		}
		page.Table(summaryTable(summary, by))
		page.Gap()
		explainTotals(page, summary)
	})
}
