package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Summary shows a row for each group.
func Summary(page *Screen, summary *report.Summary, by []*profile.Dimension) {
	totals := &summary.Totals
	if totals.Empty() {
		page.Say("No turns match.")
		sayGaps(page, summary)
		return
	}
	page.Table(summaryTable(page, summary, by))
	page.Gap()
	sayTotals(page, totals)
	sayOutcomes(page, summary)
	sayMarks(page, totals.Cost)
	sayGaps(page, summary)
	if slices.Contains(by, profile.ByBranch) && !slices.Contains(by, profile.ByRepo) && !slices.Contains(by, profile.ByProject) && severalRepos(page) {
		page.Aside("Branches of one name are added up across repositories; --by repo,branch keeps them apart.")
	}
	page.offer(page.Narrowed(largestOf(summary.Rows).Labels, summary.Rows))
}

func severalRepos(page *Screen) bool {
	sessions := page.Profile.Sessions()
	return slices.ContainsFunc(sessions, func(info *ledger.Info) bool { return info.Repo != sessions[0].Repo })
}

// largestOf passes over the spend that has no target, which leads nowhere.
func largestOf(rows []report.Row) report.Row {
	size := func(row *report.Row) price.USD {
		if row.Labels.Get(profile.ByTarget) == profile.None {
			return 0
		}
		return row.USD()
	}
	return slices.MaxFunc(rows, func(a, b report.Row) int { return cmp.Compare(size(&a), size(&b)) })
}

func sayTotals(page *Screen, totals *report.Totals) {
	usage := totals.Usage
	if totals.Turns == 0 {
		return
	}
	turns := words.Plural(totals.Turns, "turn") + " in " + words.Plural(totals.Sessions, "session")
	cost := "cost " + words.Cost(totals.Cost)
	switch {
	case !totals.USD().Known():
		cost = "have no known price"
	case page.Profile.Narrows(profile.OfShare):
		page.Say("%s paid %s for this.", turns, words.Cost(totals.Cost))
		return
	}
	hourly := ""
	if totals.CacheWrite1h > 0 {
		hourly = ", and " + words.Percent(totals.CacheWrite1h, usage.CacheWrite) + " of cache writes were the dearer kind that lasts an hour"
	}
	page.Say("%s %s; %s of prompt tokens were cached%s.", turns, cost, words.Percent(usage.CacheRead, usage.Context()), hourly)
}

func summaryTable(page *Screen, summary *report.Summary, by []*profile.Dimension) table.Table {
	total := &summary.Totals.Spend
	rows := withoutCrumbs(summary.Rows, total)
	shown, rest := firstRows(rows, page.Limit)
	labels := newLabeller(page, by, shown).readingStores()
	columns := spendColumns(total)
	cellsOf := func(spend *profile.Spend, _ *report.Merged) []string { return spendCells(spend, total) }
	if hasMergedLines(&summary.Totals) {
		columns = append(columns[:2], mergedColumns(by)...)
		cellsOf = func(spend *profile.Spend, merged *report.Merged) []string {
			return append(spendCells(spend, total)[:2], mergedCells(merged, by)...)
		}
	}
	t := table.Table{Columns: append(labels.columns(), columns...)}
	empty := newEmptyPeriods(page, by)
	addEmpty := func(periods []string) {
		for _, period := range periods {
			cells := labels.only("")
			cells[slices.Index(labels.by, empty.by)] = period
			t.Add(append(cells, words.USD(0))...)
			t.Notes = append(t.Notes, nil)
		}
	}
	for i := range shown {
		row := &shown[i]
		addEmpty(empty.before(row.Labels.Get(empty.by)))
		t.Add(append(labels.cells(i), cellsOf(&row.Spend, row.Merged)...)...)
		t.Notes = append(t.Notes, strings.Fields(row.PullRequest))
	}
	if len(shown) < len(rows) {
		t.Add(append(labels.only(words.Count(len(rows)-len(shown))+" more"), words.Cost(rest), shareOf(rest.USD(), total.USD()))...)
	} else {
		addEmpty(empty.upTo(empty.end))
	}
	if len(by) > 0 {
		t.Total = append(labels.only("Total"), cellsOf(total, nil)...)
	}
	return t
}

// withoutCrumbs leaves out the rows that have only a title or two, unitemised and under a cent.
func withoutCrumbs(rows []report.Row, total *profile.Spend) []report.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row report.Row) bool {
		return total.Turns > 0 && row.Turns == 0 && !row.Short() && row.USD().OrZero() < 0.005
	})
}

// firstRows gives as many as the limit, and the cost of the rest.
func firstRows(rows []report.Row, limit int) (shown []report.Row, rest profile.Cost) {
	shown = Limited(rows, limit)
	for i := len(shown); i < len(rows); i++ {
		rest.Add(&rows[i].Cost)
	}
	return shown, rest
}

func spendColumns(total *profile.Spend) []table.Column {
	columns := []table.Column{{Title: "Cost", Right: true}, {Title: "Share", Right: true}}
	titles := []string{"Turns", "Input", "Output", "Cache read", "Cache write", "Reasoning"}
	if total.CacheWrite1h > 0 {
		titles = slices.Insert(titles, len(titles)-1, "For 1h")
	}
	for _, title := range titles {
		columns = append(columns, table.Column{Title: title, Right: true, Optional: true})
	}
	return columns
}

func spendCells(spend, total *profile.Spend) []string {
	cells := []string{words.Cost(spend.Cost), shareOf(spend.USD(), total.USD()), turnsCell(spend)}
	u := spend.AllUsage()
	counts := []int64{u.Input, u.Output, u.CacheRead, u.CacheWrite, u.Reasoning}
	if total.CacheWrite1h > 0 {
		counts = slices.Insert(counts, len(counts)-1, spend.CacheWrite1h)
	}
	for _, count := range counts {
		cells = append(cells, words.Tokens(count))
	}
	return cells
}

// turnsCell does not take spend with no calls on record for no turns.
func turnsCell(spend *profile.Spend) string {
	if spend.Turns == 0 && (!spend.Empty() || spend.Short()) {
		return words.Unknown
	}
	return words.Count(spend.Turns)
}

// shareOf tells a share of nothing from one that is not known.
func shareOf(part, whole price.USD) string {
	if part == 0 && whole == 0 {
		return none
	}
	return words.Percent(part, whole)
}
