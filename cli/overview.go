package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
)

// digestDays is the period of --markdown, where none is given.
const digestDays = 7

func markdownFlag() cli.Flag {
	return &cli.BoolFlag{Name: "markdown", Usage: "print the last seven days as a digest, for a chat"}
}

// overview is bare `burn`.
func (a *app) overview(c *cli.Context) error {
	options := query.OverviewOptions{Move: !c.Bool("json"), Whole: c.Bool("json")}
	draw := view.Home
	if c.Bool("markdown") {
		options.Days = digestDays
		draw = view.Digest
	}
	overview, page, err := ask(c, a, with(a.service.Overview, options))
	if err != nil {
		return err
	}
	return a.render(c, overviewJSON(&overview), nil, func() { draw(page, &overview) })
}

func overviewJSON(o *query.Overview) any {
	return struct {
		report.Summary
		WasteUSD         price.USD              `json:"wasteUsd"`
		CompactionTotals waste.CompactionTotals `json:"compactionTotals"`
		BestChange       *advice.Best           `json:"bestChange"`
		Advice           advice.Advice          `json:"advice"`
		Calendar         *query.Calendar        `json:"calendar"`
		Billing          []report.Row           `json:"billing"`
		Stops            []inspect.Stop         `json:"stops"`
	}{o.Summary, o.Waste.Totals.WasteUSD, o.Waste.CompactionTotals, o.Advice.Best(), o.Advice, o.Calendar, o.Billings, o.Stops}
}
