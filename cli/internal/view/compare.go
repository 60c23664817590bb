package view

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/words"
)

// Comparison says why two bills differ.
func Comparison(page *Screen, c *compare.Comparison) {
	switch {
	case c.Before.Empty() && c.After.Empty():
		page.Say("No turns match%s.", page.period(c.Before.Since, c.After.Until))
		return
	case !c.ChangeUSD.Known():
		page.Say("There is no comparing without prices on both sides.")
	case c.Model != "":
		printOtherModel(page, c)
	case c.Units != nil:
		printUnits(page, c)
	default:
		printPeriods(page, c)
	}
	both := c.Before.Cost
	if c.Model == "" { // otherwise both sides are the same turns
		both.Add(&c.After.Cost)
	}
	sayMarks(page, both)
	if len(c.Sessions) > 0 {
		page.offerSession(c.Sessions[0].Source, c.Sessions[0].Name)
	}
}

func printPeriods(page *Screen, c *compare.Comparison) {
	page.Lead("", "%s", ChangeSentence(c))
	saySides(page, c)
	page.Gap()
	page.block(FactorsTable(c.Factors))
	printMovers(page, c)
}

func printOtherModel(page *Screen, c *compare.Comparison) {
	page.Lead("", "%s: on %s, these %s would have cost %s in place of %s.", words.Change(c.After.USD()-c.Before.USD()), c.Model,
		words.Plural(c.Before.Turns-c.Before.UnpricedTurns, "turn"), words.Cost(c.After.Cost), words.Cost(c.Before.Cost))
	page.Gap()
	printMovers(page, c)
	page.Aside("This keeps each turn's tokens and cache hits. Another model counts tokens differently, and may need more turns or fewer.")
}

func saySides(page *Screen, c *compare.Comparison) {
	for i, side := range []*compare.Side{&c.Before, &c.After} {
		label := []string{"Before: ", "After:  "}[i]
		page.Item(label, "%s in %s%s", words.Cost(side.Cost), words.Turns(&side.Spend), page.period(side.Since, side.Until))
	}
}

// period describes a span of time, after a comma. It gives whole days as days.
func (s *Screen) period(since, until *time.Time) string {
	moment := func(t time.Time, less time.Duration) string {
		t = t.In(s.Now.Location())
		if t.Format(time.TimeOnly) == "00:00:00" {
			return t.Add(-less).Format(time.DateOnly)
		}
		return t.Format("2006-01-02 15:04")
	}
	var text string
	if since != nil {
		text += " from " + moment(*since, 0)
	}
	if until != nil {
		text += " up to " + moment(*until, time.Second)
	}
	if text == "" {
		return ""
	}
	return "," + text
}

// factorWords has, for each factor, its title, and its names when it saves and when it costs.
var factorWords = map[string]struct{ title, less, more string }{
	"turns":   {"Turns", "fewer turns", "more turns"},
	"context": {"Context a turn", "smaller contexts", "larger contexts"},
	"cache":   {"Saved by the cache", "better caching", "worse caching"},
	"output":  {"Output a turn", "less output", "more output"},
	"price":   {"Input price a million", "cheaper models", "dearer models"},
}

// ChangeSentence names the factors that are at least a tenth of the largest.
func ChangeSentence(c *compare.Comparison) string {
	size := func(f compare.Factor) float64 { return math.Abs(float64(f.USD)) }
	factors := slices.Clone(c.Factors)
	slices.SortStableFunc(factors, func(a, b compare.Factor) int { return cmp.Compare(size(b), size(a)) })
	var causes []string
	for _, f := range Limited(factors, 3) {
		if size(f) < max(0.005, size(factors[0])/10) {
			break
		}
		cause := factorWords[f.Name].more
		if f.USD < 0 {
			cause = factorWords[f.Name].less
		}
		if f.Name == "turns" && c.Before.UnpricedTurns+c.After.UnpricedTurns > 0 {
			cause += " with a price"
		}
		causes = append(causes, words.About(f.USD)+" from "+cause)
	}
	change := c.After.USD() - c.Before.USD()
	if unitemised := change - c.ChangeUSD; math.Abs(float64(unitemised)) >= max(0.005, size(factors[0])/10) {
		causes = append(causes, words.About(unitemised)+" from unitemised spend")
	}
	if len(causes) == 0 {
		return "No change."
	}
	total := words.About(change)
	if change > 0 {
		total = "+" + total
	}
	return total + ": " + strings.Join(causes, ", ") + "."
}

// FactorsTable has each factor before and after. It has no rows if a side has no turns.
func FactorsTable(factors []compare.Factor) table.Table {
	t := table.Table{Columns: beforeAndAfter("Factor")}
	for _, f := range factors {
		if f.Before != nil {
			t.Add(factorWords[f.Name].title, measure(f.Name, *f.Before), measure(f.Name, *f.After), words.Change(f.USD))
		}
	}
	return t
}

func beforeAndAfter(title string) []table.Column {
	return []table.Column{{Title: title, Shrinks: true}, {Title: "Before", Right: true}, {Title: "After", Right: true}, {Title: "Change", Right: true}}
}

func measure(factor string, value float64) string {
	switch factor {
	case "turns":
		return words.Count(int64(value))
	case "cache":
		return words.Percent(1-value, 1)
	case "price":
		return words.USD(price.USD(value))
	}
	return words.Tokens(int64(math.Round(value)))
}

func printMovers(page *Screen, c *compare.Comparison) {
	t := table.Table{Columns: beforeAndAfter("Moved most")}
	add := func(label string, m compare.Mover) {
		t.Add(label, words.Cost(m.Costs[0]), words.Cost(m.Costs[1]), words.Change(m.ChangeUSD))
	}
	for _, m := range Limited(c.Projects, page.Limit) {
		add("project "+page.Names.Project(m.Name), m)
	}
	for _, m := range Limited(c.Models, page.Limit) {
		add("model   "+m.Name, m)
	}
	sessions := Limited(c.Sessions, page.Limit)
	for i, title := range titlesOf(page, sessions, func(m *compare.Mover) (source, id string) { return m.Source, m.Name }) {
		add("session "+page.Names.Short(sessions[i].Source, sessions[i].Name)+" "+title, sessions[i])
	}
	page.block(t)
}
