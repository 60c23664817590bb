package view

import (
	"fmt"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// Advice shows the changes, the first few in full.
func Advice(page *Screen, given *advice.Advice) {
	if given.Empty() {
		page.Say("No turns match.")
		return
	}
	sayTogether(page, given)
	shown := Limited(given.Changes, page.Limit)
	for i := range shown {
		page.Gap()
		explainChange(page, leadChange(page, &shown[i]), &shown[i])
	}
	if len(shown) < len(given.Changes) {
		page.Gap()
		page.Table(smallerChanges(given.Changes, len(shown)))
		page.Aside("--limit 0 gives each in full.")
	}
	for i := range given.Ended {
		change := &given.Ended[i]
		page.Gap()
		page.Say("A cache breaker in %s ended on %s. %s", change.Source, page.date(*change.Breaker.Ended), change.Evidence)
	}
	if len(shown) > 0 {
		page.Gap()
		page.Aside("`%s` makes a change, and `burn advice` then says what it saved.", applyCommand(page, "N"))
	}
	sayMarks(page, given.Cost)
}

func sayTogether(page *Screen, given *advice.Advice) {
	switch changes := len(given.Changes); {
	case given.Turns == 0:
		page.Say("There is no advice: the agent kept only totals of the %s spent.", words.Cost(given.Cost))
	case !given.SpendUSD.Known():
		page.Say("There is no advice without prices.")
	case changes == 0:
		page.Say("%s of the %s spent. `burn why` says where it went.", given.NoChange(), words.Cost(given.Cost))
	default:
		page.Say("%s would have saved %s of the %s spent: %s, or between %s and %s.", words.Plural(changes, "change"),
			words.About(given.TogetherUSD), words.Cost(given.Cost), words.Percent(given.TogetherUSD, given.USD()),
			words.About(given.TogetherLowUSD), words.About(given.TogetherHighUSD))
	}
}

// leadChange prints its number and action, and gives the indent of what follows.
func leadChange(page *Screen, change *advice.Change) (indent string) {
	number := fmt.Sprintf("%d. ", change.Number)
	page.Lead(number, "%s (%s)", change.Action, change.Source)
	return strings.Repeat(" ", len(number))
}

// printChange is for one that stands outside the numbered list.
func printChange(page *Screen, title string, change *advice.Change) {
	page.Lead("", "%s%s (%s)", title, change.Action, change.Source)
	explainChange(page, "  ", change)
}

func explainChange(page *Screen, indent string, change *advice.Change) {
	page.Item(indent, "%s %s %s", change.Saves(), change.Evidence, change.Caveat)
	if change.Habit != "" {
		page.Item(indent, "%s", change.Habit)
	}
	printSetting(page, indent, change.Setting)
}

func smallerChanges(changes []advice.Change, from int) table.Table {
	t := table.Table{Columns: []table.Column{
		{Right: true}, {Title: "Also", Shrinks: true, Least: 36}, {Title: "Agent"}, {Title: "Saves", Right: true}, {Title: "Range", Right: true, Optional: true},
	}}
	for i := from; i < len(changes); i++ {
		change := &changes[i]
		t.Add(fmt.Sprintf("%d.", change.Number), change.Action, change.Source, words.About(change.SavingUSD), words.About(change.LowUSD)+" to "+words.About(change.HighUSD))
	}
	return t
}

func printSetting(page *Screen, indent string, setting *reader.Setting) {
	if setting == nil {
		return
	}
	page.Item(indent, "In %s:", setting.File)
	for line := range strings.SplitSeq(setting.Text, "\n") {
		page.Line("%s    %s", indent, line)
	}
	if setting.Note != "" {
		page.Note(indent, "%s", setting.Note)
	}
}
