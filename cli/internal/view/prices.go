package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Prices shows the rates in use.
func Prices(page *Screen, result *query.Rates) {
	if len(result.Models) == 0 {
		page.Say("No turns match.")
		return
	}
	page.block(pricesTable(&result.PriceList))
	page.Say("Rates are dollars per million tokens, for a short prompt at the model's latest turn. They are from %s.", result.Table)
	if at := slices.IndexFunc(result.Models, func(m report.ModelPrice) bool { return m.FloorTurns > 0 }); at >= 0 {
		explainFloor(page, result.Models[at], result.Modifiers)
	}
	if at := slices.IndexFunc(result.Models, func(m report.ModelPrice) bool { return m.Basis == price.Unpriced }); at >= 0 {
		const unpriced = "Unpriced turns are left out of every cost. `burn prices update` fetches newer prices. Or add a model's rates to"
		offerPrice(page, unpriced, result.Models[at], "input = 3.00", "output = 15.00", "cache_read = 0.30")
	}
}

func explainFloor(page *Screen, m report.ModelPrice, modifiers []report.Modifier) {
	setting := "tiers.fast.multiple = 2"
	if !m.FeesUSD.Known() {
		setting = "web_search = 10   # dollars for a thousand"
	}
	for _, modifier := range modifiers {
		if modifies(modifier, m) && modifier.FloorTurns > 0 && modifier.Tier != "" {
			setting = fmt.Sprintf("tiers.%q.multiple = 2", modifier.Tier)
		}
	}
	offerPrice(page, "A cost with + is a floor. `burn prices update` may have the missing price. Or state it in", m, setting)
}

// offerPrice ends the sentence with the settings' file, and gives the lines to put there.
func offerPrice(page *Screen, sentence string, m report.ModelPrice, lines ...string) {
	page.Gap()
	page.Say("%s %s:", sentence, page.SettingsFile())
	page.Gap()
	page.Line("  [prices.%q]", fullName(m))
	for _, line := range lines {
		page.Line("  %s", line)
	}
}

func modifies(modifier report.Modifier, m report.ModelPrice) bool {
	return modifier.Provider == m.Provider && modifier.Model == m.Model && modifier.Basis == m.Basis
}

func fullName(m report.ModelPrice) string {
	if m.Provider == "" {
		return m.Model
	}
	return m.Provider + "/" + m.Model
}

func pricesTable(list *report.PriceList) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Model", Shrinks: true, KeepEnd: true},
		{Title: "Cost", Right: true},
		{Title: "Input", Right: true},
		{Title: "Output", Right: true},
		{Title: "Cached", Right: true, Optional: true},
		{Title: "From", Optional: true},
		{Title: "Cache write", Right: true, Optional: true},
		{Title: "Turns", Right: true, Optional: true},
	}}
	var total profile.Spend
	for _, m := range list.Models {
		spend := profile.Spend{Turns: m.Turns, Cost: m.Cost}
		total.Add(&spend)
		t.Add(fullName(m), words.Cost(spend.Cost), rate(m.Rates.Input), rate(m.Rates.Output), rate(m.Rates.CacheRead),
			string(m.Basis), rate(m.Rates.CacheWrite), words.Count(m.Turns))
		t.Notes = append(t.Notes, priceNotes(m, list))
	}
	t.Total = []string{"Total", words.Cost(total.Cost), "", "", "", "", "", words.Count(total.Turns)}
	return t
}

// priceNotes says all that the row's rates do not.
func priceNotes(m report.ModelPrice, list *report.PriceList) (notes phrases) {
	if m.Basis == price.Unpriced {
		return []string{m.Reason}
	}
	floorTurns := m.FloorTurns
	for _, modifier := range list.Modifiers {
		if modifies(modifier, m) {
			notes = append(notes, describeModifier(modifier))
			floorTurns -= modifier.FloorTurns
		}
	}
	notes.add(floorTurns > 0, "%s had a tier, region or fee with no known price", words.Plural(floorTurns, "turn"))
	notes.add(m.WebSearches > 0, "web searches: %s, for %s", words.Count(m.WebSearches), words.USD(m.FeesUSD))
	notes.add(m.Disagrees(), "the agent recorded %s for %s; burn's rates give %s",
		words.USD(m.RecordedUSD), words.Plural(m.ComparedTurns, "turn"), words.USD(m.TableUSD))
	for _, other := range list.OtherRates {
		if other.Provider == m.Provider && other.Model == m.Model && m.Basis != price.Recorded {
			notes = append(notes, describeOtherRates(other))
		}
	}
	return notes
}

func describeModifier(m report.Modifier) string {
	var parts phrases
	parts.add(m.Tier != "", "%s", m.Tier)
	parts.add(m.Region != "", "region %s", m.Region)
	text := fmt.Sprintf("%s: %s, ", strings.Join(parts, ", "), words.Plural(m.Turns, "turn"))
	switch {
	case m.FloorTurns > 0:
		return text + "at least " + words.USD(m.CostUSD) + "; its full price is not known"
	case m.Basis == price.Recorded:
		return text + words.USD(m.CostUSD)
	}
	return text + fmt.Sprintf("%s, at %s in and %s out", words.USD(m.CostUSD), rate(m.Rates.Input), rate(m.Rates.Output))
}

func describeOtherRates(o report.OtherRates) string {
	label := o.Tier + " tier"
	if o.Above > 0 {
		label = "prompts over " + words.Tokens(o.Above)
	}
	return fmt.Sprintf("%s: %s in, %s out, %s read, %s write", label,
		rate(o.Rates.Input), rate(o.Rates.Output), rate(o.Rates.CacheRead), rate(o.Rates.CacheWrite))
}

// Unmatched names the user's prices that match no model.
func Unmatched(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = fmt.Sprintf("[prices.%q]", name)
	}
	return "No model in the ledger matches " + strings.Join(quoted, ", ") + "; check the spelling."
}

// rate has two decimals, or up to four if it needs them.
func rate(usd price.USD) string {
	if !usd.Known() {
		return words.Unknown
	}
	text := strconv.FormatFloat(math.Round(float64(usd)*1e4)/1e4, 'f', 4, 64)
	return strings.TrimSuffix(strings.TrimSuffix(text, "0"), "0")
}
