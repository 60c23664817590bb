package view

import (
	"fmt"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
)

// Findings shows the waste, the costliest first.
func Findings(page *Screen, wasted *query.Wasted, explain bool) {
	result := &wasted.Report
	if result.Totals.Empty() {
		page.Say("No turns match.")
		return
	}
	shown := Limited(result.Findings, page.Limit)
	if len(shown) > 0 {
		page.block(kindsTable(result))
		page.block(findingsTable(page, shown, explain))
	}
	page.sayEach(WasteSentences(result)...)
	sayMarks(page, result.Totals.Cost)
	if best := wasted.BestChange; best != nil {
		page.Gap()
		printChange(page, "Best change: ", &best.Change)
	}
	page.Gap()
	if len(shown) > 0 {
		findingsKey(page, result, len(shown), explain)
	}
	page.Aside("`burn advice` ranks every change.")
	if len(shown) > 0 {
		page.offerSession(shown[0].Source, shown[0].SessionID)
	}
}

func findingsKey(page *Screen, result *waste.Report, shown int, explain bool) {
	if shown < len(result.Findings) {
		page.Aside("These are the costliest %d of %s; --limit 0 shows all.", shown, words.Plural(len(result.Findings), "finding"))
	}
	if explain {
		page.Aside("--kind compaction --explain shows the sums behind each compaction.")
	} else {
		page.Aside("--explain adds the advice for each; --kind compaction has every compaction.")
	}
}

func kindsTable(result *waste.Report) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Kind"}, {Title: "Findings", Right: true}, {Title: "Waste", Right: true}, {Title: "Of spend", Right: true},
	}}
	spend := result.Totals.USD()
	for _, kind := range result.Kinds {
		t.Add(string(kind.Kind), words.Count(kind.Findings), words.USD(kind.WasteUSD), words.Percent(kind.WasteUSD, spend))
	}
	t.Total = []string{"Total", words.Count(len(result.Findings)), words.USD(result.Totals.WasteUSD), words.Percent(result.Totals.WasteUSD, spend)}
	return t
}

func findingsTable(page *Screen, findings []waste.Finding, withAdvice bool) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Kind"}, {Title: "When", Optional: true}, {Title: "Session"}, {Title: "Title", Shrinks: true, Least: 18}, {Title: "Waste", Right: true},
	}}
	titles := titlesOf(page, findings, func(f *waste.Finding) (source, id string) { return f.Source, f.SessionID })
	for i, f := range findings {
		t.Add(string(f.Kind), page.when(f.Time), page.Names.Short(f.Source, f.SessionID), titles[i], words.USD(f.WasteUSD))
		notes := []string{f.Evidence}
		if withAdvice {
			notes = append(notes, "→ "+f.Advice)
		}
		t.Notes = append(t.Notes, notes)
	}
	return t
}

// WasteSentences say how much could have been avoided.
func WasteSentences(result *waste.Report) []string {
	totals := result.Totals
	switch {
	case len(result.Findings) == 0:
		return []string{"No waste found in " + words.Turns(&totals.Spend) + "."}
	case !totals.WasteUSD.Known():
		return []string{"The waste in " + words.Plural(len(result.Findings), "finding") + " has no known price."}
	}
	sentences := []string{fmt.Sprintf("%s of the %s spent (%s) could have been avoided.",
		words.USD(totals.AvoidableUSD), words.Cost(totals.Cost), words.Percent(totals.AvoidableUSD, totals.USD()))}
	if rest := totals.WasteUSD - totals.AvoidableUSD; rest >= 0.005 {
		sentences = append(sentences, "Another "+words.USD(rest)+" went on cache misses that are unexplained, or have no known remedy.")
	}
	return sentences
}
