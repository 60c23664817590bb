package view

import (
	"strings"

	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Gaps names each thing that the stores are known to lack.
func Gaps(summary *report.Summary) []string {
	gaps := summary.Gaps
	totals := &summary.Totals
	worth := ""
	if gaps.PlaceholderOutputUSD >= 0.005 {
		worth = " (about " + words.USD(gaps.PlaceholderOutputUSD) + ")"
	}
	unpriced := !summary.Unitemised.CostUSD.Known() && totals.UnpricedTotals == 0
	var lacks phrases
	lacks.add(gaps.PlaceholderOutputTurns > 0, "the output of %s%s", words.Plural(gaps.PlaceholderOutputTurns, "turn"), worth)
	lacks.add(gaps.MissingSubagents > 0, "%s", words.Plural(gaps.MissingSubagents, "subagent"))
	lacks.add(gaps.TurnsLackingCounts > 0, "a count in %s", words.Plural(gaps.TurnsLackingCounts, "turn"))
	lacks.add(gaps.TurnsLackingReasoning > 0, "the reasoning tokens of %s", words.Plural(gaps.TurnsLackingReasoning, "turn"))
	lacks.add(gaps.UncountedCalls > 0, "all the counts of %s", words.Plural(gaps.UncountedCalls, "call"))
	lacks.add(unpriced, "the calls and the price of %s", words.Plural(summary.Unitemised.Usage.Total(), "token"))
	lacks.add(totals.UnstoredSummaries > 0, "the summary calls of %s", words.Plural(totals.UnstoredSummaries, "compaction"))
	return lacks
}

func sayGaps(page *Screen, summary *report.Summary) {
	gaps := Gaps(summary)
	if last := len(gaps) - 1; last > 0 {
		gaps[last] = "and " + gaps[last]
	}
	if len(gaps) > 0 {
		page.Say("The logs lack %s.", strings.Join(gaps, ", "))
	}
}
