package cli

import (
	"bytes"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/html"
	"github.com/burn/burn/ledger/report"
)

func (a *app) reportCommand() *cli.Command {
	return &cli.Command{
		Name:  "report",
		Usage: "write one page of charts: spend, cache, compactions and findings",
		Description: `Writes one page that works offline. It covers the last 30 days unless it is
given a period. It names projects, sessions and files, but has no conversation.`,
		UsageText: `burn report
burn report --since 2026-12-01 --project . -o december.html`,
		Flags:  reportFlags(outputFlag()),
		Action: a.report,
	}
}

func (a *app) report(c *cli.Context) error {
	var page html.Spending
	q, err := a.query(c, func(q *query) error {
		page.Period = q.defaultToLastMonth()
		page.Summary = report.Summarize(q.sessions(), q.filter, q.prices, report.ByDay, report.ByModel, report.ByProject)
		page.Waste = a.analyze(q)
		return nil
	})
	if err != nil {
		return err
	}
	page.Now, page.Projects = q.now.In(q.filter.Zone), projectLabels(page.Summary.Rows)
	page.ShortID, page.Title = q.names.short, q.names.title
	for _, flag := range []string{"source", "project", "session", "model"} {
		if c.String(flag) != "" {
			page.Filters = append(page.Filters, flag+" "+c.String(flag))
		}
	}
	var content bytes.Buffer
	if err := html.Report(&content, &page); err != nil {
		return err
	}
	if page.Summary.Totals.Turns == 0 {
		a.warn("no turns match, so the page is empty")
	}
	return a.deliver(c, "burn-report-"+page.Now.Format(time.DateOnly), "html", content.Bytes())
}
