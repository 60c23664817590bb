package view

import (
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
)

// leastTitle is how much of a title is kept before other columns are dropped.
const leastTitle = 28

// Sessions shows a list, as far as the limit.
func Sessions(page *Screen, list *query.SessionList, order query.Order) {
	if len(list.Sessions) == 0 {
		page.Say("No sessions match.")
		return
	}
	page.block(sessionsTable(page, list, order))
	explainSessions(page, list.Sessions)
}

func linesCell(s *report.Session) string {
	switch {
	case s.FilesChanged == nil:
		return words.Unknown
	case *s.FilesChanged == 0:
		return ""
	}
	return words.Lines(*s.LinesAdded, *s.LinesRemoved)
}

// sessionsTable never drops the column that the list is sorted by.
func sessionsTable(page *Screen, list *query.SessionList, order query.Order) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Session"},
		{Title: "Title", Shrinks: true, Least: leastTitle},
		{Title: "Cost", Right: true},
		{Title: "Subagents", Right: true, Optional: true},
		{Title: "Last active", Optional: order != query.ByTime},
		{Title: "Turns", Right: true, Optional: order != query.ByTurns},
		{Title: "Repo", Optional: true},
		{Title: "Context", Right: true, Optional: order != query.ByContext},
		{Title: "Compactions", Right: true, Optional: true},
		{Title: "Lines", Right: true, Optional: true},
		{Title: "Branch", Optional: true},
	}}
	sessions := Limited(list.Sessions, page.Limit)
	var total profile.Spend
	for i, title := range titlesOf(page, sessions, sessionOfRow) {
		s := &sessions[i]
		subagents := ""
		if s.Subagents > 0 {
			subagents = words.Cost(s.Below.Cost)
		}
		t.Add(page.Names.Short(s.Source, s.ID), placeOf(s)+title, words.Cost(s.Cost), subagents, page.when(s.LastActive), turnsCell(&s.Spend),
			page.Names.Repo(s.Repo), tokensOr(s.PeakContext, words.Unknown), words.Count(s.Compactions), linesCell(s), s.Branch)
		var notes []string
		if excerpt := list.Excerpts[query.SessionName{Source: s.Source, ID: s.ID}]; excerpt != "" && excerpt != title {
			notes = []string{table.Cut("“"+excerpt+"”", min(page.Width, 100)-2)}
		}
		t.Notes = append(t.Notes, notes)
		total.Add(&s.Spend)
	}
	t.Total = []string{"Total", "", words.Cost(total.Cost)}
	if len(sessions) < len(list.Sessions) {
		t.Total[1] = "of these " + words.Count(len(sessions))
	}
	dropIfBlank(&t, "Subagents")
	return t
}

// dropIfBlank takes out a column that says nothing. The total must end before it.
func dropIfBlank(t *table.Table, title string) {
	at := slices.IndexFunc(t.Columns, func(column table.Column) bool { return column.Title == title })
	if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[at] != "" }) {
		return
	}
	t.Columns = slices.Delete(t.Columns, at, at+1)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Delete(row, at, at+1)
	}
}

// placeOf marks a subagent, under its parent or away from it.
func placeOf(s *report.Session) string {
	switch {
	case s.Depth > 0:
		return strings.Repeat("  ", s.Depth-1) + "└ "
	case s.ParentID != nil:
		return "(subagent) "
	}
	return ""
}

// explainSessions counts the sessions that have turns, as summary does.
func explainSessions(page *Screen, all []report.Session) {
	var total profile.Spend
	withTurns := 0
	costliest := all[0]
	for _, s := range all {
		total.Add(&s.Spend)
		if !s.Empty() || s.UncountedCalls > 0 {
			withTurns++
		}
		if s.USD().OrZero() > costliest.USD().OrZero() {
			costliest = s
		}
	}
	sentence := words.Plural(withTurns, "session") + " cost " + words.Cost(total.Cost)
	if withTurns > 1 && total.USD() > 0 {
		sentence += "; the costliest, " + page.Names.Short(costliest.Source, costliest.ID) + ", took " + words.Percent(costliest.USD(), total.USD()) + " of that"
	}
	if rest := len(all) - withTurns; rest > 0 {
		sentence += ". Another " + words.Count(rest) + " had no turns of their own"
	}
	page.Say("%s.", sentence)
	sayMarks(page, total.Cost)
	page.offerSession(costliest.Source, costliest.ID)
}
