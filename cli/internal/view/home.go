package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
)

// causesWidth, with the gap before it, leaves the rest of a line to the repositories.
const causesWidth = 37

// Home is the screen of bare `burn`.
func Home(page *Screen, o *query.Overview) {
	if o.Summary.Totals.Empty() {
		page.Say("%s", strings.TrimSpace(o.Period+": no turns. "+omission(o)))
		sayStops(page, o.Stops)
		return
	}
	printPeriodLines(page, o)
	page.sayEach(whoPaid(o.Billings))
	sayStops(page, o.Stops)
	page.Gap()
	repos := reposTable(page, o)
	causes := causesTable(page, o)
	repos.Unruled = true
	causes.Unruled = true
	repos.Width = max(page.Width, table.DefaultWidth) - causesWidth
	if len(causes.Rows) > 0 {
		page.Beside(repos, causes)
	} else {
		page.Table(repos)
	}
	changes := changesTable(&o.Advice)
	for _, t := range []table.Table{costliestTable(page, o.Sessions), changes} {
		if len(t.Rows) > 0 {
			t.Unruled = true
			t.Width = 100
			page.Gap()
			page.Table(t)
		}
	}
	sayBreaker(page, &o.Advice)
	sayRealised(page, &o.Advice)
	if len(changes.Rows) == 0 {
		page.Gap()
	}
	if len(o.Advice.Changes) == 0 && o.Advice.SpendUSD > 0 {
		page.Say("%s of this.", o.Advice.NoChange())
	}
	if text := omission(o); text != "" {
		page.Aside("%s", text)
	}
	page.Faint("%s Next: %s", words.Prices(), page.command(append(nextCommand(&o.Advice), page.Scope.Flags()...)))
}

// HomeData is what bare `burn` prints as JSON.
func HomeData(o *query.Overview) any {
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

// nextCommand makes the best change, or else says more of it, or else of the bill.
func nextCommand(given *advice.Advice) []string {
	switch best := given.Best(); {
	case best == nil || best.SavingUSD < leastSaving:
		return []string{"why"}
	case apply.CanMake(&best.Change):
		return []string{"apply", strconv.Itoa(best.Number)}
	}
	return []string{"advice"}
}

// sayBreaker tells of the costliest, if there is one.
func sayBreaker(page *Screen, given *advice.Advice) {
	at := slices.IndexFunc(given.Changes, func(change advice.Change) bool { return change.Breaker != nil })
	if at < 0 {
		return
	}
	change := &given.Changes[at]
	var files []string
	for _, suspect := range change.Breaker.Suspects {
		if suspect.Path != "" && change.Breaker.File == "" {
			files = append(files, advice.ShortName(suspect.Path))
		}
	}
	suspects := ""
	if culprit := change.Breaker.Culprit; culprit != nil {
		suspects = fmt.Sprintf(" Culprit: %s, line %d.", advice.ShortName(culprit.Path), culprit.Line)
	} else if len(files) > 0 {
		suspects = " Suspects: " + strings.Join(Limited(files, topChanges), ", ") + "."
	}
	page.Say("%s That wasted about %s.%s", advice.Pattern(change.Breaker.Breaker), words.About(change.SavingUSD), suspects)
}

func printPeriodLines(page *Screen, o *query.Overview) {
	totals := &o.Summary.Totals
	spark := sparkline(page, o.Days)
	if o.Calendar == nil {
		if o.Moved {
			page.Say(movedRemark)
		}
		page.Lead("", "%s: %s in %s", o.Period, words.Cost(totals.Cost), words.Plural(totals.Sessions, "session"))
		page.sayEach(againstBefore(o), spark)
		return
	}
	lines := append(calendarLines(page, o.Calendar), []string{o.Period, words.Cost(totals.Cost), spark})
	width := 0
	for _, line := range lines {
		width = max(width, len(line[1]))
	}
	for _, line := range lines {
		page.Item(fmt.Sprintf("%-*s  %*s  ", len(o.Period), line[0], width, line[1]), "%s", line[2])
	}
}
