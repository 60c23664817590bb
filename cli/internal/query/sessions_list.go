package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// Order is how sessions are sorted.
type Order string

// The orders. In all but ByTime, a subagent has a place of its own.
const (
	ByTime    Order = "time"
	ByCost    Order = "cost"
	ByTurns   Order = "turns"
	ByContext Order = "context"
)

// Orders lists them all.
var Orders = []Order{ByTime, ByCost, ByTurns, ByContext}

// Listing says which sessions to list, and how.
type Listing struct {
	// Words must each be in a session's title, one of its branches or one of its prompts.
	Words []string
	// Order defaults to ByTime.
	Order Order
	// Limit is for how many of the first sessions lines are counted; zero means all.
	Limit int
}

// SessionList is all the sessions that match.
type SessionList struct {
	Sessions []report.Session
	// Excerpts has the prompt in which a search found its words, for the sessions that needed one.
	Excerpts map[SessionName]string
}

// ListSessions searches and sorts those in scope.
func (s *Service) ListSessions(ctx context.Context, scope Scope, listing Listing) (SessionList, Meta, error) {
	scope.Subagents = true
	return ask(ctx, s, scope, func(q *question) (list SessionList, err error) {
		lister := &report.Lister{}
		q.Profile.Scan(lister)
		list.Sessions = lister.Sessions()
		if len(listing.Words) > 0 {
			list, err = q.search(list.Sessions, listing.Words)
		}
		sortSessions(list.Sessions, listing.Order)
		q.countLines(list.Sessions[:min(len(list.Sessions), cmp.Or(listing.Limit, len(list.Sessions)))])
		return list, err
	})
}

func sortSessions(rows []report.Session, order Order) {
	size := map[Order]func(*report.Session) float64{
		ByCost:    func(s *report.Session) float64 { return float64(s.USD()) }, // an unknown cost sorts as the least
		ByTurns:   func(s *report.Session) float64 { return float64(s.Turns) },
		ByContext: func(s *report.Session) float64 { return float64(s.Peak()) },
	}[order]
	if size != nil {
		flatten(rows)
		slices.SortStableFunc(rows, func(a, b report.Session) int { return cmp.Compare(size(&b), size(&a)) })
	}
}

// flatten is for rows in which a subagent may no longer follow its parent.
func flatten(rows []report.Session) {
	for i := range rows {
		rows[i].Depth = 0
	}
}

// countLines loads the details of these sessions only: they are most of a ledger.
func (q *question) countLines(rows []report.Session) {
	byName := make(map[SessionName]*report.Session, len(rows))
	for i := range rows {
		byName[SessionName{rows[i].Source, rows[i].ID}] = &rows[i]
	}
	listed := func(sample *profile.Sample) bool {
		return byName[nameOf(sample.Info)] != nil
	}
	q.Profile.Where(profile.OfSession, listed).Scan(profile.AnalysisFunc(func(session *profile.Session) func() {
		row := byName[nameOf(session.Info)]
		changes := report.Diff(session.Session)
		return func() { row.SetChanges(changes) }
	}))
}

// Latest names the session that was active last in a folder, subagents aside.
func (s *Service) Latest(ctx context.Context, folder string) (string, Meta, error) {
	scope := Scope{Folder: folder}.With(profile.ByProject, ".")
	return ask(ctx, s, scope, func(q *question) (string, error) {
		var latest *ledger.Info
		q.Notes = nil
		for _, info := range q.Profile.Sessions() {
			if info.ParentID == "" && (latest == nil || info.Last > latest.Last) {
				latest = info
			}
		}
		if latest == nil {
			return "", badRequest("no session has worked in this folder; name one, as `burn sessions` lists them")
		}
		return latest.Source + ":" + latest.ID, nil
	})
}
