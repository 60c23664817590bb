package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

func (a *app) wasteCommand() *cli.Command {
	return &cli.Command{
		Name:  "waste",
		Usage: "say what compactions cost, what was wasted and what to change",
		Description: `Finds spend that could have been avoided, the costliest first. With
--kind compaction, sets what each compaction cost against what it saved.
The kinds are compaction, cache-miss, retry-loop, failure-run, reread,
edit-revert, tool-bloat and reverted.`,
		UsageText: `burn waste --since 7d
burn waste --kind compaction --source opencode
burn waste --kind compaction --explain --limit 3
burn waste --kind cache-miss,tool-bloat --csv`,
		Flags: reportFlags(
			&cli.StringFlag{Name: "kind", Usage: "only these `KINDS`, with commas between"},
			&cli.BoolFlag{Name: "explain", Usage: "show each compaction's sums, and each finding's advice"},
			&cli.UintFlag{Name: "limit", Value: 10, Usage: "show at most `N` rows in a table; 0 shows all"},
			jsonFlag(), csvFlag()),
		Action: a.waste,
	}
}

// wasteOptions analyses what the query picks, with the advice of every reader that has some.
func (a *app) wasteOptions(q *query, kinds ...waste.Kind) waste.Options {
	options := waste.Options{Filter: q.filter, Prices: q.prices, Now: q.now, Kinds: kinds, Advisers: map[string]reader.Adviser{}}
	for _, r := range a.readers() {
		if adviser, ok := r.(reader.Adviser); ok {
			options.Advisers[r.Agent().Source] = adviser
		}
	}
	return options
}

// analyze finds the waste of the given kinds, or of all, in what the query picks.
func (a *app) analyze(q *query, kinds ...waste.Kind) waste.Report {
	options := a.wasteOptions(q, kinds...)
	return waste.Analyze(q.view.Sessions(ledger.Query{Match: q.filter.Session, Details: options.NeedsDetails, Reuse: true}), options)
}

func (a *app) waste(c *cli.Context) error {
	kinds, err := choices(c, "kind", waste.Kinds())
	if err != nil {
		return err
	}
	var result waste.Report
	q, err := a.query(c, func(q *query) error {
		result = a.analyze(q, kinds...)
		return nil
	})
	if err != nil {
		return err
	}
	if slices.Equal(kinds, []waste.Kind{waste.KindCompaction}) {
		return a.render(c, result, result.Compactions, func(page *table.Page) { printCompactions(page, c, q, &result) })
	}
	return a.render(c, result, result.Findings, func(page *table.Page) { printFindings(page, c, q, &result) })
}

func printFindings(page *table.Page, c *cli.Context, q *query, result *waste.Report) {
	if result.Totals.Turns == 0 {
		page.Say("No turns match.")
		return
	}
	shown := limited(c, result.Findings)
	if len(shown) > 0 {
		page.Table(kindsTable(result))
		page.Gap()
		page.Table(findingsTable(q, shown, c.Bool("explain")))
		page.Gap()
	}
	sayWaste(page, result)
	if unpriced := result.Totals.UnpricedTurns; unpriced > 0 {
		page.Say("Not in these amounts: %s with no price. See `burn prices`.", table.Plural(unpriced, "turn"))
	}
	sayBestChange(page, result)
	if len(shown) > 0 {
		page.Gap()
		findingsKey(page, c, result, len(shown))
	}
}

func findingsKey(page *table.Page, c *cli.Context, result *waste.Report, shown int) {
	if shown < len(result.Findings) {
		page.Aside("These are the costliest %d of %s; --limit 0 shows all.", shown, table.Plural(len(result.Findings), "finding"))
	}
	if c.Bool("explain") {
		page.Aside("--kind compaction --explain shows the sums behind each compaction.")
	} else {
		page.Aside("--explain adds the advice for each; --kind compaction has every compaction.")
	}
}

func kindsTable(result *waste.Report) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Kind"}, {Title: "Findings", Right: true}, {Title: "Waste", Right: true}, {Title: "Of spend", Right: true},
	}}
	spend := result.Totals.SpendUSD
	for _, kind := range result.Kinds {
		t.Add(string(kind.Kind), table.Count(kind.Findings), table.USD(kind.WasteUSD), table.Percent(kind.WasteUSD, spend))
	}
	t.Total = []string{"Total", table.Count(len(result.Findings)), table.USD(result.Totals.WasteUSD), table.Percent(result.Totals.WasteUSD, spend)}
	return t
}

func findingsTable(q *query, findings []waste.Finding, withAdvice bool) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Kind"}, {Title: "When"}, {Title: "Session"}, {Title: "Title", Shrinks: true}, {Title: "Waste", Right: true},
	}}
	for _, f := range findings {
		t.Add(string(f.Kind), q.when(f.Time), q.names.short(f.SessionID), q.names.title(f.SessionID), table.USD(f.WasteUSD))
		notes := []string{f.Evidence}
		if withAdvice {
			notes = append(notes, "→ "+f.Advice)
		}
		t.Notes = append(t.Notes, notes)
	}
	return t
}

func sayWaste(page *table.Page, result *waste.Report) {
	switch totals := result.Totals; {
	case len(result.Findings) == 0:
		page.Say("No waste found in %s.", table.Plural(totals.Turns, "turn"))
	case !totals.WasteUSD.Known():
		page.Say("The waste in %s has no known price.", table.Plural(len(result.Findings), "finding"))
	default:
		page.Say("%s of the %s spent (%s) could have been avoided.",
			table.USD(totals.WasteUSD), table.USD(totals.SpendUSD), table.Percent(totals.WasteUSD, totals.SpendUSD))
	}
}

func sayBestChange(page *table.Page, result *waste.Report) {
	change := result.BestChange
	if change == nil || change.WasteUSD < 0.01 {
		return
	}
	page.Gap()
	page.Heading("Best change, worth up to %s (%s in %s)", table.USD(change.WasteUSD),
		table.Plural(change.Findings, string(change.Kind)+" finding"), change.Source)
	page.Item("  ", "%s", change.Advice)
}
