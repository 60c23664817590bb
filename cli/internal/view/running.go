package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

// RunningSheet has a row for each session that is running.
func RunningSheet(page *Screen, running *query.Running) *Sheet {
	sessions := running.Sessions
	scope := page.Scope
	scope.Subagents = false // they are always counted here
	sheet := &Sheet{
		Title:   "Today " + words.Cost(running.Today.Cost) + ", " + turnsRemark(&running.Today),
		Command: page.arguments(append([]string{"top"}, scope.Flags()...)),
		Piped:   true,
		Prose:   saying("No session has been active in the last hour."),
		Remarks: slices.Concat(page.Notes, words.Marks(running.Total)),
		Texts:   (*query.Meta).RowTitles,
		Open: func(row int) query.Scope {
			opened := page.Narrowed(sessions[row].Labels, nil)
			opened.Subagents = sessions[row].HasSubagents
			return opened
		},
		Orders: []Order{
			asGiven("pace"),
			largestFirst("cost", sessions, func(s *query.RunningSession) float64 { return float64(s.USD()) }),
			largestFirst("prompt", sessions, func(s *query.RunningSession) float64 { return float64(s.Prompt.USD()) }),
			largestFirst("context", sessions, func(s *query.RunningSession) int64 { return s.Context }),
			largestFirst("latest", sessions, func(s *query.RunningSession) int64 { return s.LastActive.UnixMilli() }),
		},
	}
	sheet.Columns = []table.Column{
		{Title: "Session", Shrinks: true, Least: leastTitle},
		{Title: "Agent"},
		{Title: "Cost", Right: true},
		{Title: "Per hour", Right: true},
		{Title: "Prompt", Right: true},
		{Title: "Context", Right: true},
		{Title: "Cache", Right: true},
		{Title: "Idle", Right: true, Optional: true},
		{Title: "Repo", Optional: true},
		{Title: "Id", Optional: true},
		{Title: "Model", Optional: true},
	}
	for i := range sessions {
		sheet.Groups = append(sheet.Groups, sessions[i].Row)
		sheet.Add(runningCells(page, &sessions[i])...)
	}
	if len(sessions) > 1 {
		sheet.Total = []string{"Total", "", words.Cost(running.Total), paceCell(running.PerHour)}
	}
	return sheet
}

func runningCells(page *Screen, s *query.RunningSession) []string {
	name := query.SessionOf(s.Row)
	context := words.Unknown
	if s.Context > 0 {
		context = words.Tokens(s.Context)
	}
	idle := none
	if since := page.Now.Sub(s.LastActive); since >= time.Minute {
		idle = minutes(since)
	}
	return []string{
		page.Names.Title(name), name.Source, words.Cost(s.Cost), paceCell(s.PerHour), words.Cost(s.Prompt), context, cacheCell(s, page.Now),
		idle, page.Names.Repo(s.Repo), page.Names.Short(name.Source, name.ID), s.Model,
	}
}

func paceCell(perHour profile.Cost) string {
	if perHour.USD() == 0 && !perHour.Short() {
		return none
	}
	return words.Cost(perHour)
}

// cacheCell says for how much longer it is warm.
func cacheCell(s *query.RunningSession, now time.Time) string {
	switch {
	case s.Lapses.IsZero():
		return none
	case now.Before(s.Lapses):
		return minutes(s.Lapses.Sub(now))
	case s.Surely:
		return "cold"
	}
	return "cold?"
}

func minutes(length time.Duration) string {
	if length < time.Minute {
		return "<1 min"
	}
	return fmt.Sprint(int(length.Minutes()), " min")
}
