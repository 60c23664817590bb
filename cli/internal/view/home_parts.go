package view

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// The home screen and the digest are made of the parts in this file. These counts make the first fit 24 lines.
const (
	topShares  = 5
	topChanges = 3
	// sparkCells is the most that a sparkline has. Beyond that, a cell is several days.
	sparkCells = 31
	// leastSaving is the smallest that is worth a line.
	leastSaving = 0.01
)

const movedRemark = "Nothing was spent lately, so this is the last active period."

// calendarLines gives a period, its cost and a remark for each line.
func calendarLines(page *Screen, c *query.Calendar) [][]string {
	week := "last week " + words.Cost(c.LastWeek.Cost)
	if change := changeFrom(c.LastWeekSoFar, c.Week); change != "" {
		week = change + " on last week by now (" + words.Cost(c.LastWeekSoFar.Cost) + " of its " + words.Cost(c.LastWeek.Cost) + ")"
	}
	month := ""
	if c.ForecastUSD > 0 {
		month = "heading for about " + words.About(c.ForecastUSD)
	}
	return [][]string{
		{"Today", words.Cost(c.Today.Cost), turnsRemark(&c.Today)},
		{"This week", words.Cost(c.Week.Cost), week},
		{page.monthName(), words.Cost(c.Month.Cost), month},
	}
}

// monthName is that of the month that is running.
func (s *Screen) monthName() string {
	if s.MonthStart > 1 {
		return "Since " + s.MonthStart.Month(s.Now, 0).Since.Format("Jan 2")
	}
	return s.Now.Month().String()
}

var billingPhrases = map[string]string{
	profile.BilledByToken: "paid in cash", profile.BilledInPlan: "inside a plan", profile.BilledNothing: "free", profile.BilledUnknown: "of unknown billing",
}

// whoPaid is "" unless there is both cash and a plan's usage.
func whoPaid(rows []report.Row) string {
	var amounts []string
	both := 0
	for _, row := range rows {
		billing := row.Labels.Get(profile.ByBilling)
		if !(row.USD() >= 0.005) {
			continue
		}
		amounts = append(amounts, words.Cost(row.Cost)+" "+billingPhrases[billing])
		if billing == profile.BilledByToken || billing == profile.BilledInPlan {
			both++
		}
	}
	if both < 2 {
		return ""
	}
	return "That is " + words.Series(amounts, "and") + "."
}

func turnsRemark(spend *profile.Spend) string {
	if spend.Turns == 0 && !spend.Empty() {
		return "unitemised"
	}
	return words.Plural(spend.Turns, "turn")
}

// changeFrom is "" where there is nothing to compare.
func changeFrom(before, after profile.Spend) string {
	percent := math.Round(100 * float64(after.USD()/before.USD()-1))
	switch {
	case !(before.USD() >= 0.005) || math.IsNaN(percent):
		return ""
	case percent == 0:
		return "no change"
	case percent > 0:
		return "+" + words.Count(int64(percent)) + "%"
	}
	return words.Count(int64(percent)) + "%"
}

func againstBefore(o *query.Overview) string {
	if o.Before == nil {
		return ""
	}
	if change := changeFrom(*o.Before, o.Summary.Totals.Spend); change != "" {
		return change + " on the period before (" + words.Cost(o.Before.Cost) + ")"
	}
	return ""
}

// sparkline runs over the period, or over the days with turns where that has no bounds.
func sparkline(page *Screen, days []report.Row) string {
	number := func(day string) int {
		date, _ := time.Parse(time.DateOnly, day)
		return int(date.Unix() / (24 * 60 * 60))
	}
	numberAt := func(t time.Time) int { return number(page.date(t)) }
	first := number(days[0].Labels.Get(profile.ByDay))
	last := number(days[len(days)-1].Labels.Get(profile.ByDay))
	if filter := page.Profile; filter.Since != 0 {
		first = numberAt(filter.Since.Time())
		end := numberAt(page.Now)
		if filter.Until != 0 {
			end = min(end, numberAt((filter.Until - 1).Time()))
		}
		last = max(last, end)
	}
	daysInCell := (last-first)/sparkCells + 1
	costs := make([]float64, (last-first)/daysInCell+1)
	for _, day := range days {
		costs[(number(day.Labels.Get(profile.ByDay))-first)/daysInCell] += float64(day.USD().OrZero())
	}
	peak := slices.Max(costs)
	if len(costs) < 2 || peak == 0 {
		return ""
	}
	unit := "a day"
	if daysInCell > 1 {
		unit = "in " + words.Plural(daysInCell, "day")
	}
	return table.Sparkline(costs) + " up to " + words.About(price.USD(peak)) + " " + unit
}

// topTable keeps the first rows, and adds the rest up in the last line.
func topTable(page *Screen, title string, by *profile.Dimension, rows []report.Row, whole price.USD) table.Table {
	t := table.Table{Columns: []table.Column{{Title: title, Shrinks: true, KeepEnd: true}, {Title: "Cost", Right: true}, {Title: "Share", Right: true}}}
	limit := topShares
	if len(rows) > topShares {
		limit--
	}
	shown, rest := firstRows(rows, limit)
	for _, row := range shown {
		t.Add(page.Names.Label(row.Labels, by), words.Cost(row.Cost), shareOf(row.USD(), whole))
	}
	if more := len(rows) - len(shown); more > 0 {
		t.Add(words.Count(more)+" more", words.Cost(rest), shareOf(rest.USD(), whole))
	}
	return t
}

func reposTable(page *Screen, o *query.Overview) table.Table {
	return topTable(page, "Repository", profile.ByRepo, o.Repos, o.Summary.Totals.USD())
}

func causesTable(page *Screen, o *query.Overview) table.Table {
	causes := slices.DeleteFunc(slices.Clone(o.Parts), func(row report.Row) bool { return !(row.USD() > 0) })
	return topTable(page, "Cause", profile.ByPart, causes, o.Summary.Totals.USD())
}

func costliestTable(page *Screen, sessions []report.Session) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Costliest sessions", Shrinks: true, Least: leastTitle}, {Title: "Cost", Right: true}, {Title: "Id"}, {Title: "Repository", Optional: true},
	}}
	for i, title := range titlesOf(page, sessions, sessionOfRow) {
		s := &sessions[i]
		t.Add(title, words.Cost(s.WithSubagents().Cost), page.Names.Short(s.Source, s.ID), page.Names.Repo(s.Repo))
	}
	return t
}

func changesTable(given *advice.Advice) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Best changes", Shrinks: true}, {Title: "Would have saved", Right: true}, {Title: "In"},
	}}
	for _, change := range Limited(given.Changes, topChanges) {
		if change.SavingUSD >= leastSaving {
			t.Add(change.Action, "about "+words.About(change.SavingUSD), change.Source)
		}
	}
	return t
}

// omission says in a few words what the amounts lack, or is "".
func omission(o *query.Overview) string {
	summary := &o.Summary
	gaps := Gaps(summary)
	var sentences, unread phrases
	unread.add(o.UnreadStores > 0, "%s", words.Plural(o.UnreadStores, "store"))
	unread.add(o.DamagedRecords > 0, "%s", words.Plural(o.DamagedRecords, "damaged record"))
	sentences.add(len(unread) > 0, "The total may be short: burn could not read %s; see `burn doctor`.", words.Series(unread, "and"))
	sentences.add(len(gaps) > 0, "The total is short: the logs lack %s.", words.Series(gaps, "and"))
	switch cost := summary.Totals.Cost; {
	case cost.UnpricedTurns > 0:
		sentences = append(sentences, words.Plural(cost.UnpricedTurns, "turn")+" had no price; try `burn prices update`.")
	case cost.FloorTurns > 0:
		sentences = append(sentences, words.Plural(cost.FloorTurns, "turn")+" may have cost more; see `burn prices`.")
	case cost.UnitemisedUSD >= 0.005:
		sentences = append(sentences, "The total includes "+words.USD(cost.UnitemisedUSD)+" for which the agent kept a sum, but no calls.")
	}
	return strings.Join(sentences, " ")
}
