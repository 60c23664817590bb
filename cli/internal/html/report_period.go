package html

import (
	"fmt"
	"html/template"
	"maps"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/cli/internal/html/chart"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
)

// Compared reports whether this period and the one before both have priced turns.
func (p *reportPage) Compared() bool {
	return p.Change != nil && p.Change.ChangeUSD.Known() && p.Change.Factors[0].Before != nil
}

// Comparisons has the factors of the change, and then the projects and models that moved most.
func (p *reportPage) Comparisons() []table.Table {
	const most = 3
	factors := view.FactorsTable(p.Change.Factors)
	movers := table.Table{Columns: slices.Concat([]table.Column{{Title: "Moved most"}}, factors.Columns[1:])}
	add := func(name string, m compare.Mover) {
		movers.Add(name, cost(profile.Spend{Cost: m.Costs[0]}), cost(profile.Spend{Cost: m.Costs[1]}), words.Change(m.ChangeUSD))
	}
	for _, m := range view.Limited(p.Change.Projects, most) {
		add("project "+p.Names.Project(m.Name), m)
	}
	for _, m := range view.Limited(p.Change.Models, most) {
		add("model "+m.Name, m)
	}
	return []table.Table{factors, movers}
}

// TopFindings are the costliest.
func (p *reportPage) TopFindings() []waste.Finding { return view.Limited(p.Waste.Findings, 8) }

// TitleOf tells untitled sessions apart by their ids.
func (p *reportPage) TitleOf(source, id string) string {
	name := query.SessionName{Source: source, ID: id}
	if p.Names.Untitled(name) {
		return "Session " + p.Names.Short(source, id)
	}
	return p.Names.Title(name)
}

// Judged counts the compactions whose net is known.
func (p *reportPage) Judged() int {
	return p.Waste.CompactionTotals.Count - p.Waste.CompactionTotals.Unpriced
}

// Unjudged says why the others have none.
func (p *reportPage) Unjudged() (sentences []string) {
	counts := map[string]int{}
	for i := range p.Waste.Compactions {
		counts[whyNoNet(&p.Waste.Compactions[i])]++
	}
	for _, reason := range []string{noAnchor, noModelPrice} {
		if counts[reason] > 0 {
			sentences = append(sentences, fmt.Sprintf("%s cannot be judged: for each, %s.", words.Plural(counts[reason], "compaction"), reason))
		}
	}
	return sentences
}

// CompactionsByDay wants some that were judged.
func (p *reportPage) CompactionsByDay() template.HTML {
	type balance struct {
		count       int
		paid, saved price.USD
	}
	days := map[time.Time]balance{}
	for i := range p.Waste.Compactions {
		if c := &p.Waste.Compactions[i]; c.NetUSD.Known() {
			year, month, day := c.Time.In(p.Now.Location()).Date()
			date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
			days[date] = balance{days[date].count + 1, days[date].paid + c.PaidUSD, days[date].saved + c.SavedUSD}
		}
	}
	c := chart.Chart{Name: "Compactions by day, paid against saved", Axis: moneyAxis, Series: []string{"paid", "saved"}}
	c.Slots = daySlots(days, func(b balance) ([]float64, string) {
		tip := fmt.Sprintf("%s paid %s and saved %s", words.Plural(b.count, "compaction"), words.USD(b.paid), words.USD(b.saved))
		return []float64{words.Shown().Of(b.paid), words.Shown().Of(b.saved)}, tip
	})
	return c.Grouped()
}

// daySlots has every date from the first to the last, which are midnights in UTC. It asks
// describe for the amounts of each that has something, and for the words of its tip.
func daySlots[T any](days map[time.Time]T, describe func(T) (amounts []float64, phrase string)) (slots []chart.Slot) {
	dates := slices.SortedFunc(maps.Keys(days), time.Time.Compare)
	first, last := dates[0], dates[len(dates)-1]
	layout := "Jan 2"
	if last.After(first.AddDate(1, 0, 0)) {
		layout = "Jan 2006"
	}
	for date := first; !date.After(last); date = date.AddDate(0, 0, 1) {
		slot := chart.Slot{Label: date.Format(layout)}
		if day, has := days[date]; has {
			amounts, phrase := describe(day)
			slot.Amounts = amounts
			slot.Tip = date.Format("Mon 2 Jan 2006: ") + phrase
		}
		slots = append(slots, slot)
	}
	return slots
}
