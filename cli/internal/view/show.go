package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// Session shows one, prompt by prompt.
func Session(page *Screen, figures *inspect.Figures) {
	name := query.SessionName{Source: figures.Session.Source, ID: figures.Session.ID}
	said := page.Openings(name)[name]
	page.Heading("%s", cmp.Or(page.Title(name, said), name.ID))
	introduce(page, figures)
	section := func(title string, size int, draw func()) {
		if page.section(title, size) {
			draw()
		}
	}
	points, peak := figures.Context()
	section("Context per turn", len(points)-1, func() { drawContext(page, points, peak) })
	prompts := "Prompts"
	if len(figures.Subagents) > 0 {
		prompts = "Prompts, with their subagents' cost"
	}
	section(prompts, len(figures.Prompts), func() { page.Table(timelineTable(page, figures, said)) })
	section("The brake", len(figures.Stops), func() { listSessionStops(page, figures) })
	section("What became of it", len(knownOutcomes(figures.Outcomes)), func() { page.Table(outcomesTable(page, figures.Outcomes)) })
	section("Compactions", len(figures.Compactions), func() { page.Table(sessionCompactionsTable(figures)) })
	section("Subagents", len(figures.Subagents), func() { page.Table(subagentsTable(page, figures.Subagents)) })
	section("Findings", len(figures.Findings), func() { listSessionFindings(page, figures) })
	page.Gap()
	short := page.Names.Short(name.Source, name.ID)
	page.Aside("--prompt N opens a prompt's turns, and `burn export %s` writes the whole conversation.", short)
	if figures.Session.Turns > 0 {
		dearest := slices.MaxFunc(figures.Prompts, func(a, b report.Prompt) int { return cmp.Compare(a.WithSubagentsUSD, b.WithSubagentsUSD) })
		scope := query.Scope{Subagents: !dearest.Below.Empty()}
		page.offer(scope.With(profile.BySession, short).With(profile.ByPrompt, strconv.Itoa(dearest.Number)))
	}
}

func introduce(page *Screen, figures *inspect.Figures) {
	s := &figures.Session
	page.Aside("%s · %s · %s", s.Source, s.ID, cmp.Or(page.ShortPath(s.Project), "no project"))
	if s.Branch != "" || s.PullRequest != "" {
		page.Aside("On branch %s", strings.TrimSuffix(cmp.Or(s.Branch, words.Unknown)+" · "+s.PullRequest, " · "))
	}
	if s.ParentID != nil {
		page.Aside("A subagent of %s.", page.Names.Short(s.Source, *s.ParentID))
	}
	if s.Turns == 0 {
		if s.Empty() && s.UncountedCalls == 0 {
			page.Say("It has no turns of its own.")
		}
		sayMarks(page, s.Cost)
		return
	}
	period := page.when(s.Started)
	family := ""
	if end := page.when(s.LastActive); end != period {
		period += " to " + end
	}
	if s.Subagents > 0 {
		family = fmt.Sprintf(", or %s with its %s", words.Cost(s.WithSubagents().Cost), words.Plural(s.Subagents, "subagent"))
	}
	page.Say("%s: %s cost %s%s. The cache served %s of the prompt tokens. %s", period, words.Plural(s.Turns, "turn"), words.Cost(s.Cost),
		family, words.Percent(s.Usage.CacheRead, s.Usage.Context()), netSentence(&figures.Changes))
	sayMarks(page, s.Cost)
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
		{Shrinks: true, Least: 12},
	}}
	for i := range figures.Compactions {
		c := &figures.Compactions[i]
		t.Add(strconv.Itoa(figures.PromptAt(c.Time)), string(c.Trigger), Shrinkage(c), words.Count(c.TurnsAfter),
			words.USD(c.PaidUSD), words.USD(c.SavedUSD), words.USD(c.NetUSD), strings.Join(Remarks(c), ", "))
	}
	return t
}

func subagentsTable(page *Screen, subagents []report.Session) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Session"},
		{Title: "Title", Shrinks: true, Least: leastTitle},
		{Title: "Cost", Right: true},
		{Title: "Turns", Right: true, Optional: true},
		{Title: "Lines", Right: true, Optional: true},
	}}
	for i, title := range titlesOf(page, subagents, sessionOfRow) {
		s := &subagents[i]
		t.Add(page.Names.Short(s.Source, s.ID), strings.Repeat("  ", max(0, s.Depth-1))+title, words.Cost(s.Cost), words.Count(s.Turns), linesCell(s))
	}
	return t
}

// listSessionFindings gives each piece of advice once.
func listSessionFindings(page *Screen, figures *inspect.Figures) {
	shown := Limited(figures.Findings, page.Limit)
	advised := map[string]bool{}
	for _, finding := range shown {
		page.Item(fmt.Sprintf("%7s  ", words.USD(finding.WasteUSD)), "Prompt %d, %s: %s", figures.PromptAt(finding.Time), finding.Kind, finding.Evidence)
		if !advised[finding.Advice] {
			page.Item(strings.Repeat(" ", 9), "%s", finding.Advice)
		}
		advised[finding.Advice] = true
	}
	if len(shown) < len(figures.Findings) {
		page.Aside("These are the costliest %d of %d; --limit 0 shows all.", len(shown), len(figures.Findings))
	}
}
