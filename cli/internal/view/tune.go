package view

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/ledger/words"
)

// Tunings shows the replays of each model.
func Tunings(page *Screen, tuned *advice.Tuned) {
	models := tuned.Models
	if len(models) == 0 {
		page.Say("No turns match.")
		return
	}
	replayed := slices.DeleteFunc(slices.Clone(models), func(t advice.Tuning) bool { return t.Today == nil })
	shown := Limited(replayed, page.Limit)
	for i := range shown {
		printTuning(page, &shown[i])
	}
	for i := range tuned.Changes {
		printChange(page, "", &tuned.Changes[i])
		page.Gap()
	}
	if len(tuned.Changes) == 0 && len(shown) > 0 {
		page.Say("Leave it as it is: no threshold is sure to save enough.")
	}
	sayDeclined(page, models)
	if len(shown) < len(replayed) {
		page.Aside("These are the costliest %d of %d models; --limit 0 shows all.", len(shown), len(replayed))
	}
	if len(shown) > 0 {
		page.Aside("burn cannot price the detail that a summary loses, so it recommends the latest threshold that gets three quarters of the possible saving, and none that saves under 5%% or could lose more than it could save.")
	}
}

func printTuning(page *Screen, t *advice.Tuning) {
	page.Heading("%s/%s in %s", t.Provider, t.Model, t.Source)
	sayHabits(page, t)
	page.Gap()
	page.Table(trialsTable(t))
	if t.Estimated {
		page.Aside("Today's cost includes an estimate of the summaries that were not stored.")
	}
	if miss := math.Abs(*t.ReplayError); miss >= 0.0005 {
		page.Aside("The rows are corrected for a replay that is %.1f%% off the real cost.", 100*miss)
	}
	page.Gap()
}

func trialsTable(t *advice.Tuning) table.Table {
	trials := table.Table{Columns: []table.Column{
		{Title: "Compact at", Right: true}, {Title: "Compactions", Right: true}, {Title: "Cost", Right: true}, {Title: "Change", Right: true},
	}}
	if _, model, _ := strings.Cut(t.SummaryModel, "/"); model != "" {
		trials.Columns = append(trials.Columns, table.Column{Title: "With " + model, Right: true, Shrinks: true})
	}
	trials.Columns = append(trials.Columns, table.Column{})
	for i := range t.Trials {
		trial := &t.Trials[i]
		change := fmt.Sprintf("%+.1f%%", 100*float64(trial.CostUSD/t.Today.CostUSD-1))
		mark := ""
		threshold := words.Tokens(trial.Threshold)
		if trial == t.Today && t.Unreached {
			threshold = "not reached"
		}
		switch trial {
		case t.Today:
			change = ""
			mark = "today"
		case t.Recommended:
			mark = "recommended"
		}
		cells := []string{threshold, words.Count(trial.Compactions), words.USD(trial.CostUSD), change}
		if t.SummaryModel != "" {
			cells = append(cells, words.USD(trial.OtherSummaryUSD))
		}
		trials.Add(append(cells, mark)...)
	}
	return trials
}

// sayDeclined takes one line, however many models there are.
func sayDeclined(page *Screen, models []advice.Tuning) {
	declined := slices.DeleteFunc(slices.Clone(models), func(t advice.Tuning) bool { return t.Declined == "" })
	if len(declined) == 1 {
		page.Say("No advice for %s: %s.", declined[0].Model, declined[0].Declined)
	}
	if len(declined) <= 1 {
		return
	}
	counts := map[string]int{}
	for _, t := range declined {
		counts[t.Declined]++
	}
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		reasons = append(reasons, fmt.Sprintf("%s (%d)", reason, counts[reason]))
	}
	page.Say("No advice for %d models: %s.", len(declined), strings.Join(reasons, ", "))
}

func sayHabits(page *Screen, t *advice.Tuning) {
	m := t.Measured
	basis := "On average, a compaction"
	switch {
	case m.Samples == 0:
		basis = "With none to measure, one is taken from published sessions: it"
	case t.Compactions == 0:
		basis = "Going by the agent's others, one"
	}
	page.Say("From %s and %s. %s writes a summary of %s tokens, leaves %s in context, rebuilds %s of cache, and leads to %s tokens of re-reads and %.1f extra calls.",
		words.Plural(t.Turns, "turn"), words.Plural(t.Compactions, "automatic compaction"), basis, words.Tokens(m.SummaryTokens),
		words.Tokens(m.ContextAfter), words.Tokens(m.RebuiltTokens), words.Tokens(m.RereadTokens), m.RecoveryCalls)
}
