package view

import (
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// dearestMark follows the cost of the dearest row.
const dearestMark = "◀"

func timelineTable(page *Screen, figures *inspect.Figures, said []inspect.Said) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "#", Right: true},
		{Title: "Prompt", Shrinks: true, Least: leastTitle},
		{Title: "Cost", Right: true},
		{},
		{Title: "Turns", Right: true},
		{Title: "Context", Right: true, Optional: true},
		{Title: "When", Optional: true},
		{Title: "Lines", Right: true, Optional: true},
		{Title: "Tools", Right: true, Optional: true},
		{Title: "Failed", Right: true, Optional: true},
	}}
	texts := inspect.TextsOf(said)
	marks := markDearest(figures.Prompts, func(p report.Prompt) price.USD { return p.WithSubagentsUSD })
	var tools, failed int
	for i, prompt := range figures.Prompts {
		context := ""
		for _, step := range prompt.Steps {
			if step.Purpose == reader.Ordinary {
				context = words.Tokens(step.Usage.Context())
			}
		}
		lines := ""
		if changed := figures.ChangesOf(prompt.Number); changed != nil {
			lines = words.Lines(changed.Added, changed.Removed)
		}
		t.Add(strconv.Itoa(prompt.Number), remarksOn(&prompt)+texts[prompt.MessageID], words.Cost(prompt.WithSubagents().Cost), marks[i],
			turnsCell(&prompt.Spend), context, page.when(prompt.Time), lines, words.Count(prompt.ToolCalls), words.Count(prompt.FailedToolCalls))
		tools += prompt.ToolCalls
		failed += prompt.FailedToolCalls
	}
	s := &figures.Session
	t.Total = []string{"", "Total", words.Cost(s.WithSubagents().Cost), "", turnsCell(&s.Spend), "", "", linesCell(s), words.Count(tools), words.Count(failed)}
	return t
}

// markDearest gives a cell for each row. One row alone is not marked.
func markDearest[T any](rows []T, cost func(T) price.USD) []string {
	marks := make([]string, len(rows))
	dearest := 0
	for i := range rows {
		if cost(rows[i]).OrZero() > cost(rows[dearest]).OrZero() {
			dearest = i
		}
	}
	if len(rows) > 1 && cost(rows[dearest]) > 0 {
		marks[dearest] = dearestMark
	}
	return marks
}

// remarksOn gives what goes before a prompt's words.
func remarksOn(prompt *report.Prompt) string {
	var remarks phrases
	remarks.add(!prompt.Typed, "not typed")
	remarks.add(prompt.Reverted, "reverted")
	remarks.add(prompt.Compactions > 0, "compacted")
	if remarks == nil {
		return ""
	}
	return "(" + strings.Join(remarks, ", ") + ") "
}
