package view

import (
	"math"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// none fills a cell for which there is no figure, such as the context after a failure.
const none = "-"

// Compactions sets what each cost against what it saved.
func Compactions(page *Screen, result *waste.Report, explain bool) {
	if len(result.Compactions) == 0 {
		page.Say("No compactions match.")
		return
	}
	shown := Limited(result.Compactions, page.Limit)
	if explain {
		for i, title := range titlesOf(page, shown, sessionOfCompaction) {
			page.Heading("%s", title)
			explainCompaction(page, &shown[i])
			page.Gap()
		}
	} else {
		page.block(compactionsTable(page, shown, result.CompactionTotals))
	}
	sayCompactions(page, result)
	if unpriced := result.CompactionTotals.Unpriced; unpriced > 0 && unpriced < len(result.Compactions) {
		page.Say("Not in the totals: %s with no price or no turn to measure from.", words.Plural(unpriced, "compaction"))
	}
	page.Gap()
	if len(shown) < len(result.Compactions) {
		page.Aside("Shown: %d of %d, the worst net first. --limit 0 shows all.", len(shown), len(result.Compactions))
	}
	if !explain {
		compactionsKey(page, shown)
	}
	page.Aside("Detail lost in a summary is not priced. `burn tune` says when to compact.")
}

func compactionsTable(page *Screen, compactions []waste.Compaction, totals waste.CompactionTotals) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Session", Shrinks: true, Least: 16},
		{Title: "Cached", Right: true, Optional: true},
		{Title: "Before", Right: true, Optional: true},
		{Title: "After", Right: true, Optional: true},
		{Title: "Summary", Right: true, Optional: true},
		{Title: "Paid", Right: true},
		{Title: "Saved", Right: true},
		{Title: "Net", Right: true},
	}}
	for i, title := range titlesOf(page, compactions, sessionOfCompaction) {
		c := &compactions[i]
		t.Add(title, tokensOr(c.TokensBeforeCompact, words.Unknown), tokensOr(c.ContextBefore, words.Unknown),
			tokensOr(c.ContextAfter, none), approximately(c.SummaryUSD, c.Estimated), words.USD(c.PaidUSD), words.USD(c.SavedUSD), signed(c.NetUSD))
		t.Notes = append(t.Notes, []string{compactionLabel(page, c) + " · " + payback(c)})
	}
	t.Total = []string{
		"Total of " + words.Count(totals.Count), "", "", "",
		approximately(totals.SummaryUSD, totals.Estimated > 0), words.USD(totals.PaidUSD), words.USD(totals.SavedUSD), signed(totals.NetUSD),
	}
	return t
}

func sessionOfCompaction(c *waste.Compaction) (source, id string) { return c.Source, c.SessionID }

// compactionLabel says which session, when, and how it went.
func compactionLabel(page *Screen, c *waste.Compaction) string {
	phrase := phrases{string(c.Trigger), string(c.Outcome)}
	phrase.add(c.Forced, "forced")
	phrase.add(c.Loop, "loop")
	phrase.add(c.Open, "open")
	return page.Names.Short(c.Source, c.SessionID) + " · " + page.when(c.Time) + " · " + strings.Join(phrase, ", ")
}

// payback sets the turns that followed beside those needed to break even.
func payback(c *waste.Compaction) string {
	switch {
	case c.Outcome != reader.OK:
		return "nothing was cut"
	case c.TurnsAfter == 0:
		return "no turn followed"
	case c.Forced && c.NetUSD < 0 && c.Working.SavingTurns == 0:
		return "the window was full"
	case c.Forced && c.NetUSD < 0:
		return "full after " + words.Plural(c.Working.SavingTurns, "more turn")
	case c.BreakEvenTurns == nil:
		return words.Plural(c.TurnsAfter, "turn") + " followed"
	}
	switch needed := int(math.Ceil(*c.BreakEvenTurns)); {
	case c.NetUSD < 0:
		return words.Count(c.TurnsAfter) + " of " + words.Plural(needed, "turn") + " to break even"
	case needed <= c.TurnsAfter:
		return "even after " + words.Count(needed) + " of " + words.Plural(c.TurnsAfter, "turn")
	}
	return "even within " + words.Plural(c.TurnsAfter, "turn") // helped by a cold cache or a tier
}

func sayCompactions(page *Screen, result *waste.Report) {
	totals := result.CompactionTotals
	count := words.Plural(totals.Count, "compaction")
	if !totals.NetUSD.Known() {
		page.Say("No price is known for %s. See `burn prices`.", count)
		return
	}
	page.Say("%s cost %s and saved %s; %s broke even.", count, words.USD(totals.PaidUSD), words.USD(totals.SavedUSD), countOrNone(totals.Repaid))
	if totals.Forced > 0 {
		page.Say("%s could not be avoided (forced): the history would have outgrown the window, and no saving is counted past that point.", words.Count(totals.Forced))
	}
	if totals.Estimated > 0 {
		page.Say("Estimated (~), and left out of spend and waste: %s that the agent did not store.", words.Plural(totals.Estimated, "summary call"))
	}
}

func countOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return words.Count(n)
}

// compactionsKey explains the columns, and only those marks that are in sight.
func compactionsKey(page *Screen, shown []waste.Compaction) {
	page.Aside(`Before and After are the context in tokens; Cached is the part of Before that came from the cache.
		Paid adds the cache rebuild and re-reads to the summary call. --explain shows the sums.`)
	if slices.ContainsFunc(shown, func(c waste.Compaction) bool { return c.Loop }) {
		page.Aside("loop: one of several in quick succession.")
	}
	if slices.ContainsFunc(shown, func(c waste.Compaction) bool { return c.Open }) {
		page.Aside("open: the session is still active, so it may save more.")
	}
}

func tokensOr(tokens *int64, absent string) string {
	if tokens == nil {
		return absent
	}
	return words.Tokens(*tokens)
}

func approximately(amount price.USD, estimated bool) string {
	if estimated && amount.Known() {
		return "~" + words.USD(amount)
	}
	return words.USD(amount)
}

// signed marks a gain as plainly as a loss.
func signed(amount price.USD) string {
	if amount >= 0.005 {
		return "+" + words.USD(amount)
	}
	return words.USD(amount)
}

// Shrinkage writes a compaction's context before and after: 150.2k → 12.0k.
func Shrinkage(c *waste.Compaction) string {
	before := tokensOr(c.ContextBefore, words.Unknown)
	if c.Outcome != reader.OK {
		return before
	}
	return before + " → " + tokensOr(c.ContextAfter, words.Unknown)
}

// Remarks lists whatever qualifies a compaction's amounts.
func Remarks(c *waste.Compaction) []string {
	var remarks phrases
	remarks.add(c.Outcome != reader.OK, "%s", c.Outcome)
	remarks.add(c.Forced, "forced")
	remarks.add(c.Estimated, "estimated")
	remarks.add(c.Open, "open")
	return remarks
}
