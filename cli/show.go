package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "show one session: its prompts, context, compactions and findings",
		ArgsUsage: "SESSION",
		Description: `Shows one session from the ledger, prompt by prompt, even if its agent has since
deleted it. The ledger holds no conversation text; "burn export" has that.`,
		UsageText: `burn show 4fQx9TbA
burn show 4fQx9TbA --json`,
		Flags:  sessionFlags(limitFlag("findings"), jsonFlag(), csvFlag()),
		Action: a.show,
	}
}

func (a *app) show(c *cli.Context) error {
	q, _, figures, err := a.measure(c)
	if err != nil {
		return err
	}
	return a.render(c, figures, figures.Prompts, func(page *table.Page) {
		a.introduce(page, q, &figures)
		section := func(title string, size int, draw func()) {
			if size > 0 {
				page.Gap()
				page.Heading("%s", title)
				draw()
			}
		}
		points, peak := figures.Context()
		section("Context per turn", len(points)-1, func() { drawContext(page, points, peak) })
		section("Prompts", len(figures.Prompts), func() { page.Table(timelineTable(q, &figures)) })
		section("Compactions", len(figures.Compactions), func() { page.Table(sessionCompactionsTable(&figures)) })
		section("Subagents", len(figures.Subagents), func() { page.Table(subagentsTable(q, figures.Subagents)) })
		section("Findings", len(figures.Findings), func() { listSessionFindings(c, page, &figures) })
		page.Gap()
		page.Aside("`burn export %s` writes the conversation, with these prompt numbers.", q.names.short(figures.Session.ID))
	})
}

func (a *app) introduce(page *table.Page, q *query, figures *inspect.Figures) {
	s := &figures.Session
	page.Heading("%s", cmp.Or(q.names.title(s.ID), s.ID))
	page.Aside("%s · %s · %s", s.Source, s.ID, cmp.Or(a.shortPath(s.Project), "no project"))
	if s.ParentID != nil {
		page.Aside("A subagent of %s.", q.names.short(*s.ParentID))
	}
	if s.Turns == 0 {
		page.Say("It has no turns of its own.")
		return
	}
	period, withSubagents := q.when(s.Started), ""
	if end := q.when(s.LastActive); end != period {
		period += " to " + end
	}
	if s.Subagents > 0 {
		withSubagents = fmt.Sprintf(", or %s with its %s", table.USD(s.WithSubagentsUSD), table.Plural(s.Subagents, "subagent"))
	}
	page.Say("%s: %s cost %s%s. The cache served %s of the prompt tokens. %s", period, table.Plural(s.Turns, "turn"), table.Cost(s.Spend),
		withSubagents, table.Percent(s.Usage.CacheRead, s.Usage.Context()), netSentence(&figures.Changes))
}

func timelineTable(q *query, figures *inspect.Figures) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "#", Right: true},
		{Title: "When"},
		{Title: "Turns", Right: true},
		{Title: "Tools", Right: true, Optional: true},
		{Title: "Context", Right: true},
		{Title: "Lines", Right: true},
		{Title: "Cost", Right: true},
		{Shrinks: true},
	}}
	tools := 0
	for _, prompt := range figures.Prompts {
		context, lines := "", ""
		for _, step := range prompt.Steps {
			if step.Purpose == reader.Ordinary {
				context = table.Tokens(step.Usage.Context())
			}
		}
		if changed := figures.ChangesOf(prompt.Number); changed != nil {
			lines = table.Lines(changed.Added, changed.Removed)
		}
		t.Add(strconv.Itoa(prompt.Number), q.when(prompt.Time), table.Count(prompt.Turns), table.Count(prompt.ToolCalls),
			context, lines, table.Cost(prompt.Spend), remarksOn(&prompt))
		tools += prompt.ToolCalls
	}
	s := &figures.Session
	t.Total = []string{"", "Total", table.Count(s.Turns), table.Count(tools), "", linesCell(s), table.Cost(s.Spend)}
	return t
}

func remarksOn(prompt *report.Prompt) string {
	var remarks []string
	if !prompt.Typed {
		remarks = append(remarks, "not typed")
	}
	if prompt.Reverted {
		remarks = append(remarks, "reverted")
	}
	if prompt.Compactions > 0 {
		remarks = append(remarks, table.Plural(prompt.Compactions, "compaction"))
	}
	if prompt.FailedToolCalls > 0 {
		remarks = append(remarks, table.Plural(prompt.FailedToolCalls, "failure"))
	}
	return strings.Join(remarks, ", ")
}

func sessionCompactionsTable(figures *inspect.Figures) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Prompt", Right: true},
		{Title: "Trigger"},
		{Title: "Context", Right: true},
		{Title: "Turns after", Right: true, Optional: true},
		{Title: "Paid", Right: true},
		{Title: "Saved", Right: true},
		{Title: "Net", Right: true},
		{Shrinks: true},
	}}
	for i := range figures.Compactions {
		c := &figures.Compactions[i]
		t.Add(strconv.Itoa(figures.PromptAt(c.Time)), string(c.Trigger), inspect.Shrinkage(c), table.Count(c.TurnsAfter),
			table.USD(c.PaidUSD), table.USD(c.SavedUSD), table.USD(c.NetUSD), strings.Join(inspect.Remarks(c), ", "))
	}
	return t
}

func subagentsTable(q *query, subagents []report.Session) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Session"}, {Title: "Title", Shrinks: true}, {Title: "Turns", Right: true}, {Title: "Lines", Right: true}, {Title: "Cost", Right: true},
	}}
	for _, s := range subagents {
		t.Add(q.names.short(s.ID), strings.Repeat("  ", max(0, s.Depth-1))+q.names.title(s.ID), table.Count(s.Turns), linesCell(&s), table.Cost(s.Spend))
	}
	return t
}

// listSessionFindings gives each piece of advice once.
func listSessionFindings(c *cli.Context, page *table.Page, figures *inspect.Figures) {
	shown, advised := limited(c, figures.Findings), map[string]bool{}
	for _, finding := range shown {
		page.Item(fmt.Sprintf("%7s  ", table.USD(finding.WasteUSD)), "Prompt %d, %s: %s", figures.PromptAt(finding.Time), finding.Kind, finding.Evidence)
		if !advised[finding.Advice] {
			page.Item(strings.Repeat(" ", 9), "%s", finding.Advice)
		}
		advised[finding.Advice] = true
	}
	if len(shown) < len(figures.Findings) {
		page.Aside("These are the costliest %d of %d; --limit 0 shows all.", len(shown), len(figures.Findings))
	}
}
