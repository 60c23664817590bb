package query

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

const (
	// runningFor is how long after its last record a session counts as running. The longest caches last so long.
	runningFor = time.Hour
	// A pace is that of the last paceOver, or of a younger session's life, but of at least leastPace.
	paceOver  = 5 * time.Minute
	leastPace = time.Minute
)

// Running is what is being spent now.
type Running struct {
	Today profile.Spend
	// Sessions has the fastest first, and then the latest.
	Sessions []RunningSession
	// Total is what those sessions have cost, and PerHour their pace together.
	Total, PerHour profile.Cost
}

// RunningSession is one with its subagents.
type RunningSession struct {
	// Row has its whole spend, whatever the scope's period.
	report.Row
	Repo         string
	HasSubagents bool
	// Prompt is the cost since its last typed prompt.
	Prompt, PerHour profile.Cost
	LastActive      time.Time
	live.State
}

// Running lists the sessions in scope that were active in the last hour.
func (s *Service) Running(ctx context.Context, scope Scope) (Running, Meta, error) {
	scope.Since = ""
	scope.Until = ""
	scope.Subagents = true
	return ask(ctx, s, scope, func(q *question) (result Running, _ error) {
		result.Today = q.spendIn(period.Day(q.Now, 0))[0]
		for _, root := range q.runningRoots() {
			if session, ok := q.running(root); ok {
				result.Sessions = append(result.Sessions, session)
				result.Total.Add(&session.Cost)
				result.PerHour.Add(&session.PerHour)
			}
		}
		slices.SortStableFunc(result.Sessions, func(a, b RunningSession) int {
			return cmp.Or(cmp.Compare(b.PerHour.USD().OrZero(), a.PerHour.USD().OrZero()), b.LastActive.Compare(a.LastActive))
		})
		return result, nil
	})
}

// runningRoots takes a subagent for the session that started it.
func (q *question) runningRoots() (roots []*ledger.Info) {
	since := reader.Millis(q.Now.Add(-runningFor).UnixMilli())
	for _, info := range q.Profile.During(since, report.Future(q.Now)).Sessions() {
		if root := cmp.Or(q.Session, q.Names.families().Root(info)); !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// running reports false for a session that has no recent spend or prompt in scope.
func (q *question) running(root *ledger.Info) (RunningSession, bool) {
	members := q.Names.Family(root)
	family := q.load(members...)
	at := slices.IndexFunc(family, func(session *ledger.Session) bool { return session.Info == root })
	if at < 0 {
		return RunningSession{}, false
	}
	own := family[at]
	p := q.Profile.During(0, 0)
	p.Source = profile.Loaded(family)
	watcher := live.Watcher{Prices: p.Prices, Now: q.Now}
	session := RunningSession{Repo: root.Repo, HasSubagents: len(members) > 1, State: watcher.Stored(root.Source, root.ID, family[at:at+1]).State()}
	session.Labels = profile.Labels{{Dimension: profile.BySource, Value: root.Source}, {Dimension: profile.BySession, Value: root.ID}}
	session.Spend = spendOf(p)
	var promptStart, last reader.Millis
	for _, start := range profile.PromptStarts(own) {
		promptStart = start
	}
	session.Prompt = spendOf(p.During(promptStart, 0)).Cost
	first := reader.Millis(q.Now.UnixMilli())
	for _, member := range members {
		first = min(first, cmp.Or(member.First, first))
		last = max(last, member.Last)
	}
	session.LastActive = last.Time()
	session.PerHour = paceOf(p, q.Now, first.Time())
	// One that has not had its first reply has spent nothing, and no filter on turns can tell whose it is.
	return session, !session.Empty() || len(own.Turns) == 0 && !p.Narrows(profile.OfTurn)
}

// paceOf gives what an hour of the recent turns would cost.
func paceOf(p *profile.Profile, now, began time.Time) profile.Cost {
	length := min(max(now.Sub(began), leastPace), paceOver)
	cost := spendOf(p.During(reader.Millis(now.Add(-length).UnixMilli()), report.Future(now))).Cost
	cost.CostUSD *= price.USD(time.Hour) / price.USD(length)
	cost.UnitemisedUSD = 0 // nothing says when that was spent
	return cost
}
