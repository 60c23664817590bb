package view

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// explainCompaction prints one account as a sum, with each term in words.
func explainCompaction(page *Screen, c *waste.Compaction) {
	page.Line("%s", compactionLabel(page, c))
	page.Item("  ", "%s", explainCut(c))
	term := func(name string, amount price.USD, phrase string) {
		page.Item(fmt.Sprintf("  %-8s %9s  ", name, fineUSD(amount)), "%s", phrase)
	}
	term("Summary", c.SummaryUSD, explainSummary(c))
	if c.ContextBefore != nil && c.ContextAfter != nil {
		term("Rebuild", c.RebuildUSD, explainRebuild(&c.Working))
		term("Re-reads", c.RereadUSD, explainRereads(&c.Working))
		term("Paid", c.PaidUSD, "the three above")
		term("Saved", c.SavedUSD, explainSaving(c))
	}
	term("Net", c.NetUSD, explainNet(c))
}

func explainCut(c *waste.Compaction) string {
	w := &c.Working
	switch {
	case c.Outcome == reader.Failed:
		return "It failed, so nothing was cut and nothing saved."
	case c.Outcome == reader.Pending:
		return "It had not finished when the ledger was last refreshed."
	case c.ContextBefore == nil:
		return "No completed turn came before it, so what it dropped is not known."
	case c.ContextAfter == nil:
		return fmt.Sprintf("The context held %s tokens. No turn followed, so nothing was saved.", words.Count(*c.ContextBefore))
	}
	return fmt.Sprintf("%s tokens in context + %s waiting to be sent - %s left after = %s dropped.",
		words.Count(*c.ContextBefore), words.Count(w.PendingTokens), words.Count(*c.ContextAfter), words.Count(w.DroppedTokens))
}

func explainSummary(c *waste.Compaction) string {
	usage := c.Working.SummaryUsage
	if usage.Total() == 0 || c.Working.SummaryModel == "" {
		return "no call is on record"
	}
	var parts phrases
	names := []string{"input", "cache read", "cache write", "output"}
	for i, tokens := range []int64{usage.Input, usage.CacheRead, usage.CacheWrite, usage.Output + usage.Reasoning} {
		parts.add(tokens > 0, "%s %s", words.Count(tokens), names[i])
	}
	phrase := strings.Join(parts, " + ") + " tokens on " + c.Working.SummaryModel
	if c.Estimated {
		return "an estimate, as the call was not stored: " + phrase
	}
	return phrase
}

func explainRebuild(w *waste.Working) string {
	switch {
	case w.CacheLapsed:
		return "the next turn would have found no cache anyway"
	case w.RebuiltTokens == 0:
		return "the next turn sent no more afresh than was waiting"
	}
	return fmt.Sprintf("%s tokens sent afresh at %s, not read from the cache at %s", words.Count(w.RebuiltTokens), perMillion(w.FreshRate), perMillion(w.ReadRate))
}

func explainRereads(w *waste.Working) string {
	if w.Rereads == 0 {
		return "no dropped file was read again unchanged"
	}
	return fmt.Sprintf("%s of dropped, unchanged files: %s tokens, sent afresh and then carried", words.Plural(w.Rereads, "read"), words.Count(w.RereadTokens))
}

func explainSaving(c *waste.Compaction) string {
	w := &c.Working
	var parts phrases
	add := func(turns int, amount price.USD, how string) {
		rate := amount * 1e6 / price.USD(max(1, w.DroppedTokens*int64(turns)))
		parts.add(turns > 0, "%s tokens × %s × %s %s", words.Count(w.DroppedTokens), words.Plural(turns, "turn"), perMillion(rate), how)
	}
	add(w.SavingTurns-w.ColdTurns, w.WarmUSD, "from the cache")
	add(w.ColdTurns, w.ColdUSD, "with no cache")
	parts.add(math.Abs(float64(w.OtherUSD)) >= 0.00005, "%s for the rest of a longer prompt's price, such as a dearer tier", fineUSD(w.OtherUSD))
	phrase := cmp.Or(strings.Join(parts, ", plus "), "nothing")
	if rest := c.TurnsAfter - w.SavingTurns; rest > 0 {
		phrase += "; the history would not have fitted in " + words.Plural(rest, "later turn")
	}
	return phrase
}

func explainNet(c *waste.Compaction) string {
	phrase := "saved less paid"
	if c.BreakEvenTurns != nil {
		phrase += fmt.Sprintf("; it breaks even after %.1f turns", *c.BreakEvenTurns)
	}
	if c.Forced {
		phrase += "; but the history would not have fitted the window, so there was no choice"
	}
	return phrase
}

// fineUSD has the places that a sum of small amounts needs.
func fineUSD(amount price.USD) string {
	if math.Abs(float64(amount)) < 0.00005 {
		amount = 0
	}
	return words.Money(amount, words.Shown().Decimals()+2)
}

func perMillion(usd price.USD) string {
	if !usd.Known() {
		return "an unknown rate"
	}
	return words.Shown().Symbol() + rate(price.USD(words.Shown().Of(usd))) + "/M"
}
