package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/waste"
)

func (a *app) wasteCommand() *cli.Command {
	return &cli.Command{
		Name:        "waste",
		Usage:       "say what each compaction cost",
		Description: "Says what each compaction cost.",
		UsageText:   "burn waste --kind compaction --source opencode",
		Flags:       reportFlags(&cli.StringFlag{Name: "kind", Usage: "only these `KINDS`"}, limitFlag("rows"), jsonFlag(), csvFlag()),
		Action:      a.waste,
	}
}

func (a *app) waste(c *cli.Context) error {
	if _, err := choices(c, "kind", []string{"compaction"}); err != nil {
		return err
	}
	var result struct {
		Compactions []waste.Compaction `json:"compactions"`
	}
	q, err := a.query(c, func(q *query) error {
		result.Compactions = waste.Compactions(q.sessions(), q.filter, q.prices)
		return nil
	})
	if err != nil {
		return err
	}
	return a.render(c, result, result.Compactions, func(page *table.Page) {
		t := table.Table{Columns: []table.Column{
			{Title: "When"}, {Title: "Session"}, {Title: "Title", Shrinks: true}, {Title: "Before", Right: true}, {Title: "Summary", Right: true},
		}}
		for _, event := range limited(c, result.Compactions) {
			before := table.Unknown
			if event.TokensBeforeCompact != nil {
				before = table.Tokens(*event.TokensBeforeCompact)
			}
			t.Add(q.when(event.Time), q.names.short(event.SessionID), q.names.title(event.SessionID), before, table.USD(event.SummaryUSD))
		}
		page.Table(t)
	})
}
