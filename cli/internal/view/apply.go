package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// mostObstacles keeps a change that many projects override to a few lines.
const mostObstacles = 4

// Choices lists what `burn apply` can be given.
func Choices(page *Screen, given *advice.Advice) {
	if len(given.Changes) == 0 {
		page.Say("There is no change to make.")
		Applied(page, given.Applied)
		return
	}
	t := table.Table{Columns: []table.Column{
		{Right: true}, {Title: "Change", Shrinks: true, Least: 24}, {Title: "Agent"}, {Title: "Saves", Right: true}, {Title: "Kind"},
	}}
	for i := range given.Changes {
		change := &given.Changes[i]
		kind := change.Kind
		if !apply.CanMake(change) {
			kind = "(by hand)"
		}
		t.Add(fmt.Sprintf("%d.", change.Number), change.Action, change.Source, words.About(change.SavingUSD), kind)
	}
	page.Table(t)
	page.Aside("`%s` makes one. Give numbers, kinds or --all.", applyCommand(page, "N"))
	Applied(page, given.Applied)
}

// applyCommand has the page's filters, since under others a number names another change.
func applyCommand(page *Screen, change string) string {
	return page.command(append([]string{"apply", change}, page.Scope.Flags()...))
}

// ToMake shows a change with its saving, its catch, and what would keep it from working.
func ToMake(page *Screen, change *advice.Change, settings *apply.Settings, workingFolder string) {
	indent := leadChange(page, change)
	page.Item(indent, "%s %s %s", change.Saves(), change.Caveat, change.Setting.Catch)
	if page.Scope.ByProject() && change.About.Project == "" {
		page.Item(indent, "It applies to all of your projects, whatever the filter.")
	}
	obstacles := settings.Obstacles(change, workingFolder)
	for _, obstacle := range Limited(obstacles, mostObstacles) {
		page.Item(indent, "Warning: %s", settings.Describe(obstacle))
	}
	if more := len(obstacles) - mostObstacles; more > 0 {
		page.Item(indent, "Warning: so do %s.", words.Plural(more, "other setting"))
	}
	page.Gap()
}

// NotMade says what to do about the changes that burn leaves out.
func NotMade(page *Screen, choice *apply.Choice) {
	for _, made := range choice.Done {
		page.Say("Already in your settings: %s (%s). %s", made.Action, made.Source, made.Warning)
	}
	for _, change := range choice.ByHand {
		indent := leadChange(page, change)
		if change.Setting != nil {
			page.Item(indent, "burn cannot make this change. Make it by hand.")
			printSetting(page, indent, change.Setting)
		} else {
			page.Item(indent, "burn cannot make this change. %s", cmp.Or(change.Habit, "It has no tested setting for it, so make it by hand."))
		}
		page.Gap()
	}
	for _, change := range choice.Unnamed {
		indent := leadChange(page, change)
		page.Item(indent, "--all leaves this out, since it can make the agent's work worse. To make it:")
		page.Line("%s    %s", indent, applyCommand(page, change.Kind+":"+change.Name))
		page.Gap()
	}
}

// ToUndo shows a change that is to be taken back, and what of it stays.
func ToUndo(page *Screen, made *apply.Made, left []apply.Left) {
	page.Lead("", "Take back: %s (%s)", made.Action, made.Source)
	for _, value := range left {
		switch where := value.Key + " in " + page.ShortPath(value.Path); {
		case value.Needed:
			page.Say("burn's %s stays, since your value beside it is not valid alone. To be rid of it, delete the whole table.", where)
		case value.Was != "":
			page.Say("You have changed %s since, so burn leaves it. Before burn's edit it was %s.", where, value.Was)
		default:
			page.Say("You have changed %s since, so burn leaves it.", where)
		}
	}
	page.Gap()
}

// Undoable lists the changes that burn can take back.
func Undoable(page *Screen, made []apply.Made) {
	t := table.Table{Columns: []table.Column{{Title: "Made", Optional: true}, {Title: "Change", Shrinks: true, Least: 24}, {Title: "Agent"}, {Title: "Kind"}}}
	for _, m := range made {
		t.Add(page.date(m.At), m.Action, m.Source, m.Kind)
	}
	page.Table(t)
	page.Aside("Name changes by kind, or give --all.")
}

// Done says when each of the agents takes up its new settings.
func Done(page *Screen, readers agents.List, changes []advice.Applied) {
	page.Say("Done.")
	said := map[string]bool{}
	for _, change := range changes {
		if adviser, is := readers.Named(change.Source).(reader.LocalAdviser); is && !said[change.Source] {
			said[change.Source] = true
			page.Say("%s", adviser.Restart(change.About.Release))
		}
	}
}

// OfferUndo gives the command that takes back some changes.
func OfferUndo(page *Screen, changes []*advice.Change) {
	var names, sources []string
	for _, change := range changes {
		names = append(names, change.Kind+":"+change.Name)
		sources = append(sources, change.Source)
	}
	slices.Sort(names)
	slices.Sort(sources)
	arguments := slices.Concat([]string{"apply", "--undo"}, slices.Compact(names), []string{"--source", strings.Join(slices.Compact(sources), ",")})
	page.Faint("To take it back: %s", page.command(arguments))
}
