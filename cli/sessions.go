package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/report"
)

func (a *app) sessionsCommand() *cli.Command {
	return &cli.Command{
		Name:  "sessions",
		Usage: "list sessions and their subagents, the latest first",
		Description: `Lists sessions, the latest first, each followed by its subagents. Any command
that takes a SESSION accepts the id as it is printed here. "Cost" is a session's
own, and "+Subs" includes its subagents.`,
		UsageText: `burn sessions
burn sessions --project . --since 7d
burn sessions --limit 0 --csv`,
		Flags:  reportFlags(limitFlag("sessions"), jsonFlag(), csvFlag()),
		Action: a.sessions,
	}
}

func (a *app) sessions(c *cli.Context) error {
	var all []report.Session
	q, err := a.query(c, func(q *query) error {
		if q.filter.SessionIDs != nil {
			q.filter.SessionIDs = report.Family(q.index, q.filter.SessionIDs[0])
		}
		all = report.Sessions(q.sessions(), q.filter, q.prices)
		q.countLines(limited(c, all))
		return nil
	})
	if err != nil {
		return err
	}
	shown := limited(c, all)
	result := struct {
		Sessions []report.Session `json:"sessions"`
	}{shown}
	return a.render(c, result, shown, func(page *table.Page) {
		if len(all) == 0 {
			page.Say("No sessions match.")
			return
		}
		page.Table(sessionsTable(q, shown))
		page.Gap()
		explainSessions(page, q, all, len(shown))
	})
}

// countLines loads the details of these sessions only: they are most of a ledger.
func (q *query) countLines(rows []report.Session) {
	byKey := make(map[[2]string]*report.Session, len(rows))
	for i := range rows {
		byKey[[2]string{rows[i].Source, rows[i].ID}] = &rows[i]
	}
	listed := func(info *ledger.Info) bool { return byKey[[2]string{info.Source, info.ID}] != nil }
	for session := range q.view.Sessions(ledger.Query{Match: listed, Details: listed}) {
		byKey[[2]string{session.Source, session.ID}].SetChanges(report.Diff(session))
	}
}

func linesCell(s *report.Session) string {
	switch {
	case s.FilesChanged == nil:
		return table.Unknown
	case *s.FilesChanged == 0:
		return ""
	}
	return table.Lines(*s.LinesAdded, *s.LinesRemoved)
}

func sessionsTable(q *query, sessions []report.Session) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Session"},
		{Title: "Last active"},
		{Title: "Title", Shrinks: true, Least: 18},
		{Title: "Turns", Right: true},
		{Title: "Lines", Right: true, Optional: true},
		{Title: "Compact", Right: true, Optional: true},
		{Title: "Cost", Right: true},
	}}
	if slices.ContainsFunc(sessions, func(s report.Session) bool { return s.Subagents > 0 }) {
		t.Columns = append(t.Columns, table.Column{Title: "+Subs", Right: true})
	}
	var total report.Spend
	compactions := 0
	for _, s := range sessions {
		title, withSubagents := q.names.title(s.ID), ""
		if s.Depth > 0 {
			title = strings.Repeat("  ", s.Depth-1) + "└ " + title
		}
		if s.Subagents > 0 {
			withSubagents = table.USD(s.WithSubagentsUSD)
		}
		t.Add(q.names.short(s.ID), q.when(s.LastActive), title, table.Count(s.Turns), linesCell(&s), table.Count(s.Compactions), table.Cost(s.Spend), withSubagents)
		total.Add(s.Spend)
		compactions += s.Compactions
	}
	t.Total = []string{"Total", "", "", table.Count(total.Turns), "", table.Count(compactions), table.Cost(total)}
	return t
}

func explainSessions(page *table.Page, q *query, all []report.Session, shown int) {
	var total report.Spend
	costliest := all[0]
	for _, s := range all {
		if total.Add(s.Spend); s.WithSubagentsUSD.OrZero() > costliest.WithSubagentsUSD.OrZero() {
			costliest = s
		}
	}
	page.Say("%s cost %s; the costliest, %s, took %s of that.", table.Plural(len(all), "session"), table.Cost(total),
		q.names.short(costliest.ID), table.Percent(costliest.WithSubagentsUSD, total.CostUSD))
	if shown < len(all) {
		page.Aside("The table has the latest %d; --limit 0 shows all.", shown)
	}
}
