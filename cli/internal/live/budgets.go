package live

import (
	"cmp"
	"slices"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/ledger/profile"
)

// spent gives every agent's spend under a limit that covers the session. It is not whole if no ingest has covered the period.
func (w *Watcher) spent(limit budget.Limit, s *Session) (spend profile.Spend, whole bool) {
	snapshot := w.snapshot()
	stored, whole := snapshot.Periods[PeriodKey(limit, w.Now, w.MonthStart)]
	spend.Add(&stored)
	if whole {
		return spend.Plus(snapshot.unseen(s.spend.Today, w.Now)), true
	}
	for _, today := range s.spend.Today {
		spend.Add(&today)
	}
	spend.FloorTurns++ // so that it is shown as a floor
	return spend, false
}

// budgets gives those that cover the session. It leaves out those that no
// ingest has covered, unless this session alone is near the limit.
func (w *Watcher) budgets(s *Session) []budget.Budget {
	var budgets []budget.Budget
	for _, limit := range w.Budgets {
		if !w.isCovered(s, limit) {
			continue
		}
		spend, whole := w.spent(limit, s)
		b := budget.New(limit, spend, budget.Around(limit.Period, w.Now, w.MonthStart))
		if whole || b.Threshold() > 0 {
			budgets = append(budgets, b)
		}
	}
	return budgets
}

// isCovered takes the ledger's word where it has one: only it knows which checkouts are of one repository.
func (w *Watcher) isCovered(s *Session, limit budget.Limit) bool {
	if limit.Scope.Dimension == nil {
		return true
	}
	snapshot := w.snapshot()
	key := SessionKey(s.source, s.id)
	_, hasScope := snapshot.Periods[PeriodKey(limit, w.Now, w.MonthStart)]
	if _, hasSession := snapshot.Today[key]; hasScope && hasSession {
		return slices.Contains(snapshot.Covered[limit.Scope.String()], key)
	}
	return w.Covers(limit.Scope, s.source, cmp.Or(s.Conversation.Project, s.stated.Folder))
}

func (w *Watcher) budgetNotices(s *Session) []string {
	var notices []string
	for _, b := range w.budgets(s) {
		if b.Threshold() > 0 && w.Folder.once("budget", b.Key(), b.Threshold()) {
			notices = append(notices, b.Sentence())
		}
	}
	return notices
}
