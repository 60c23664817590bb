package view

import (
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// barWidth is that of the largest row's bar.
const barWidth = 14

// Bill shows the parts of one or, where the scope names an item or a target, the targets.
func Bill(page *Screen, bill *report.Bill) {
	if bill.Empty() {
		page.Say("No turns match.")
		return
	}
	page.Heading("%s in %s", words.Cost(bill.Cost), words.Turns(&bill.Spend))
	page.Gap()
	if page.Scope.Has(profile.ByItem) || page.Scope.Has(profile.ByTarget) {
		printTargets(page, bill)
		return
	}
	parts := slices.Clone(bill.Parts)
	if bill.Turns == 0 { // of totals alone, the other parts are not known
		parts = slices.DeleteFunc(parts, func(part report.Share) bool { return part.Name != profile.PartUnknown })
	}
	report.SortShares(parts)
	page.block(sharesTable(page, bill, "Part", parts, 0, PartMeanings))
	sayLargest(page, "Largest", itemsOf(page, bill), bill)
	sayLargest(page, "Costliest to carry", namedTargets(bill.Parts), bill)
	sayMarks(page, bill.Cost)
	page.Aside("The split is worked out from how each prompt grew. `burn advice` says what to change.")
	page.offer(page.Scope.With(profile.ByPart, parts[0].Name))
}

// Part shows the items of one.
func Part(page *Screen, bill *report.Bill, part *report.Share) {
	if len(part.Items) == 0 {
		page.Say("Nothing was spent on %s in %s.", part.Name, words.Turns(&bill.Spend))
		return
	}
	page.Heading("%s: %s of the %s spent", part.Name, words.Cost(part.Cost), words.Cost(bill.Cost))
	page.Gap()
	page.block(sharesTable(page, bill, "Item", part.Items, page.Limit, ItemMeanings[part.Name]))
	sayLargest(page, "Costliest to carry", namedTargets([]report.Share{*part}), bill)
	sayMarks(page, bill.Cost)
	page.Aside("Shares are of the whole spend. %s", partHint(part))
	page.offer(page.Scope.With(profile.ByPart, part.Name).With(profile.ByItem, part.Items[0].Name))
}

func printTargets(page *Screen, bill *report.Bill) {
	targets := targetsOf(bill.Parts)
	page.block(sharesTable(page, bill, "Target", targets, page.Limit, nil))
	sayMarks(page, bill.Cost)
	var names []string
	for _, target := range targets {
		names = append(names, target.Name)
	}
	page.offer(page.withTarget(names[0], names))
}

// targetsOf adds up each target over the items that it is behind.
func targetsOf(parts []report.Share) (targets []report.Share) {
	index := map[string]int{}
	for _, part := range parts {
		for _, item := range part.Items {
			for _, target := range item.Items {
				if _, known := index[target.Name]; !known {
					index[target.Name] = len(targets)
					targets = append(targets, report.Share{Name: target.Name})
				}
				targets[index[target.Name]].Add(target.Tokens, &target.Cost)
			}
		}
	}
	report.SortShares(targets)
	return targets
}

func namedTargets(parts []report.Share) []report.Share {
	return slices.DeleteFunc(targetsOf(parts), func(target report.Share) bool { return target.Name == profile.None })
}

// itemsOf names each for a sentence.
func itemsOf(page *Screen, bill *report.Bill) (items []report.Share) {
	for _, part := range bill.Parts {
		for _, item := range part.Items {
			item.Name = itemPhrase(part.Name, page.ShortLabel(item.Name))
			items = append(items, item)
		}
	}
	report.SortShares(items)
	return items
}

func sayLargest(page *Screen, title string, shares []report.Share, bill *report.Bill) {
	var largest phrases
	for _, share := range Limited(shares, 4) {
		largest.add(share.Cost.USD() > 0, "%s (%s)", page.ShortPath(share.Name), words.Percent(share.Cost.USD(), bill.USD()))
	}
	if len(largest) > 0 {
		page.Say("%s: %s.", title, strings.Join(largest, ", "))
	}
}

// sharesTable goes by tokens where the bill has no cost.
func sharesTable(page *Screen, bill *report.Bill, title string, rows []report.Share, limit int, meanings map[string]string) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: title, Shrinks: true, Least: 28, KeepEnd: true}, {Title: "Cost", Right: true}, {Title: "Share", Right: true}, {Optional: true}, {Optional: true},
	}}
	amount := func(row report.Share) float64 { return float64(row.Cost.USD()) }
	whole := float64(bill.USD())
	if !(whole > 0) {
		t.Columns[2].Title = "Of tokens"
		amount = func(row report.Share) float64 { return float64(row.Tokens) }
		whole = float64(bill.Tokens)
	}
	shown := Limited(rows, limit)
	for _, row := range shown {
		t.Add(page.ShortLabel(row.Name), words.Cost(row.Cost), words.Percent(amount(row), whole), table.Bar(amount(row)/amount(rows[0]), barWidth), meanings[row.Name])
	}
	var rest report.Share
	for i := len(shown); i < len(rows); i++ {
		rest.Add(rows[i].Tokens, &rows[i].Cost)
	}
	if len(shown) < len(rows) {
		t.Add(words.Count(len(rows)-len(shown))+" more", words.Cost(rest.Cost), words.Percent(amount(rest), whole))
	}
	return t
}
