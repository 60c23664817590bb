package live

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// DefaultHoldOver is the least that re-sending must cost for a prompt to be held.
const DefaultHoldOver price.USD = 1

// Watcher answers one call from an agent.
type Watcher struct {
	Folder Folder
	Agents agents.List
	Prices *price.Book
	// PricesID changes when any price does.
	PricesID string
	// Now is in the zone where days begin.
	Now        time.Time
	MonthStart period.MonthStart
	HoldOver   price.USD
	Brake      Brake
	Budgets    budget.Limits
	// Covers reports whether a scope takes an agent's new session in a folder.
	Covers func(scope budget.Scope, source, project string) bool
	// Segments is nil for all of them.
	Segments []string
	// Feed starts an ingest, and does not wait for it.
	Feed func(*Input)

	loaded *Snapshot
}

// snapshot reads the file once, and only if it is needed.
func (w *Watcher) snapshot() *Snapshot {
	if w.loaded == nil {
		w.loaded = new(w.Folder.Snapshot())
	}
	return w.loaded
}

// Session is what is known of a running one.
type Session struct {
	source, id string
	// spend includes its subagents'.
	spend logSpend
	position
	// behind means that its log is too long to read while the agent waits.
	behind bool
	// stated is the status line's input, if there is one.
	stated *Input
	// limits is set by [Watcher.RecordLimits].
	limits []limits.Figure
}

// position is where a session has got to.
type position struct {
	Conversation conversation `json:"conversation"`
	Prompt       promptStart  `json:"prompt"`
	// LastCall is the latest of any kind, a subagent's too, and LastUSD its cost.
	LastCall reader.Millis `json:"lastCall"`
	LastUSD  price.USD     `json:"lastUsd"`
}

func (w *Watcher) midnight() reader.Millis {
	since, _ := budget.Around(budget.Day, w.Now, w.MonthStart).Millis()
	return since
}

// future is when dates start to show that the clock has been set back since they were written.
// report.Future waits longer, for other machines' clocks. These logs are this machine's,
// and with that wait the brake would miss a prompt's turns after a small correction.
func (w *Watcher) future() reader.Millis { return reader.Millis(w.Now.Add(time.Minute).UnixMilli()) }

// Follow reads the log that the input names. One that cannot be read has no turns.
func (w *Watcher) Follow(ctx context.Context, in *Input) *Session {
	if in.FromPlugin {
		return w.readStore(ctx, in)
	}
	session := &Session{source: in.Source(), id: in.SessionID, stated: in}
	state, err := w.follow(ctx, w.Agents.Named(session.source), in.Log, quickBytes)
	if err != nil {
		session.behind = errors.Is(err, errBehind)
		return session
	}
	session.position = state.position
	for _, l := range state.Logs {
		session.spend.merge(&l.Spend, state.Midnight)
	}
	return session
}

// CatchUp reads a log however long it is, so that Follow need not.
func (w *Watcher) CatchUp(ctx context.Context, source, path string) {
	if agent := w.Agents.Named(source); agent != nil {
		_, _ = w.follow(ctx, agent, path, math.MaxInt64) // an ingest names what cannot be read
	}
}

// Stored takes a session from the ledger, with its subagents, for an agent that keeps no log.
func (w *Watcher) Stored(source, id string, family []*ledger.Session) *Session {
	session := &Session{source: source, id: id, stated: &Input{}}
	for _, member := range family {
		if member.ID == id {
			session.Conversation.Project = member.Project
		}
		for i := range member.Turns {
			session.spend.add(newCharge(SessionKey(source, member.ID), &member.Turns[i], member.ID != id, w.Prices))
			if member.ID == id && !member.Reverted(member.Turns[i].Identity) {
				session.Conversation.add(member.Turns[i:i+1], member.Compactions, w.future())
				session.Conversation.Subagent = member.ParentID != ""
			}
		}
	}
	session.spend.settle(0, w.midnight())
	return session
}

// FeedLine starts an ingest if the line cannot wait for the hook's next one.
func (w *Watcher) FeedLine(s *Session) {
	snapshot := w.snapshot()
	_, isOfToday := snapshot.Periods[PeriodKey(wholeDay, w.Now, w.MonthStart)]
	if dayHasTurned := len(snapshot.Periods) > 0 && !isOfToday; dayHasTurned || s.behind {
		w.feedNowAndThen(s)
	}
}

// feedNowAndThen starts an ingest, unless it has done so for any session this minute.
func (w *Watcher) feedNowAndThen(s *Session) {
	if rose, err := w.Folder.Rises("ingest", w.Now.Unix()/60); rose && err == nil {
		w.Feed(s.stated)
	}
}
