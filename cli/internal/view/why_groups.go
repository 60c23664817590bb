package view

import (
	"math"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// shades stand for the largest parts of a bill, and the last for all the others.
var shades = []string{"█", "▓", "▒", "░", "·"}

// stackWidth leaves room for a title and a cause beside the bar.
const stackWidth = 12

// Groups draws one bar for each group of a bill, stacked by part.
func Groups(page *Screen, why *query.Explanation, by []*profile.Dimension) {
	if why.Empty() {
		page.Say("No turns match.")
		return
	}
	page.Heading("%s in %s", words.Cost(why.Cost), words.Turns(&why.Spend))
	page.Gap()
	shown, rest := firstRows(why.Groups, page.Limit)
	labels := newLabeller(page, by, shown).readingStores()
	t := table.Table{Columns: append(labels.columns(), table.Column{Title: "Cost", Right: true}, table.Column{}, table.Column{Title: "Mostly", Shrinks: true})}
	named := Limited(why.Causes(), len(shades)-1)
	largest := largestOf(why.Groups)
	for i := range shown {
		items := why.ItemsOf(shown[i].Labels)
		t.Add(append(labels.cells(i), words.Cost(shown[i].Cost), stackedBar(items, named, largest.USD()), mostly(page, items, shown[i].USD()))...)
	}
	if more := len(why.Groups) - len(shown); more > 0 {
		t.Add(append(labels.only(words.Count(more)+" more"), words.Cost(rest))...)
	}
	page.block(t)
	var legend phrases
	for i, part := range named {
		legend = append(legend, shades[i]+" "+part.Name)
	}
	legend.add(len(named) < len(why.Causes()), "%s the rest", shades[len(named)])
	page.Line("%s", strings.Join(legend, "  "))
	sayMarks(page, why.Cost)
	page.offer(page.Narrowed(largest.Labels, why.Groups))
}

// stackedBar rounds the running total, so that the shades add up to the bar's length.
func stackedBar(items []report.Row, named []report.Share, longest price.USD) (bar string) {
	if !(longest > 0) {
		return ""
	}
	amounts := make([]price.USD, len(named)+1)
	for _, item := range items {
		at := slices.IndexFunc(named, func(part report.Share) bool { return part.Name == item.Labels.Get(profile.ByPart) })
		if at < 0 {
			at = len(named)
		}
		amounts[at] += item.USD().OrZero()
	}
	var sum price.USD
	drawn := 0
	for i, amount := range amounts {
		sum += amount
		cells := int(math.Round(stackWidth*float64(sum/longest))) - drawn
		bar += strings.Repeat(shades[i], cells)
		drawn += cells
	}
	return bar
}

func mostly(page *Screen, items []report.Row, whole price.USD) string {
	if len(items) == 0 || !(whole > 0) {
		return ""
	}
	item := largestOf(items)
	return words.Percent(item.USD(), whole) + " " + itemPhrase(item.Labels.Get(profile.ByPart), page.ShortLabel(item.Labels.Get(profile.ByItem)))
}
