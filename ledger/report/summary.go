// Package report has the named views of a profile, as the plain structs that the
// commands print: a summary, a bill, a list of sessions. Most come from an
// analysis that a caller scans the profile with, beside any others.
package report

import (
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Summary is what was spent, in all and by group.
type Summary struct {
	Totals Totals `json:"totals"`
	Rows   []Row  `json:"rows"`
	// Unitemised is spend that an agent totalled but kept no call for, such as
	// titles and reverted turns. It is not part of any costUsd.
	Unitemised Unitemised `json:"unitemised"`
	Gaps       Gaps       `json:"gaps"`
}

// Totals covers every row of a summary.
type Totals struct {
	profile.Spend
	Compactions int `json:"compactions"`
	// UnstoredSummaries counts the compactions whose summary call the agent did
	// not store. Those calls were billed, but are not among the turns.
	UnstoredSummaries int `json:"unstoredSummaries"`
	Sessions          int `json:"sessions"`
	// Merged is as in a [Row].
	Merged *Merged `json:"merged,omitempty"`
}

// Unitemised is spend that an agent has only a sum for.
type Unitemised struct {
	Sessions int          `json:"sessions"`
	Usage    reader.Usage `json:"usage"`
	// CostUSD is the agent's own figure, or else the sum at its model's price. It
	// is unknown if none of the spend has a price.
	CostUSD price.USD `json:"costUsd"`
	// Calls counts the calls behind it, where the agent says.
	Calls int64 `json:"calls"`
}

// Summariser is the analysis that gives a Summary.
type Summariser struct {
	*Grouping
	now     time.Time
	summary Summary
	gaps    gapCounter
}

// NewSummariser takes the time after which a turn is in the future.
func NewSummariser(now time.Time, by ...*profile.Dimension) *Summariser {
	return &Summariser{Grouping: NewGrouping(by...), now: now}
}

// Look implements [profile.Analysis].
func (s *Summariser) Look(session *profile.Session) func() {
	addRows := s.Grouping.Look(session)
	totals := totalsOf(session)
	unitemised := unitemisedOf(session)
	gaps := gapsOf(session, s.now)
	return func() {
		addRows()
		s.gaps.add(gaps)
		s.summary.Totals.add(&totals)
		s.summary.Unitemised.Sessions += unitemised.Sessions
		s.summary.Unitemised.Calls += unitemised.Calls
	}
}

// Summary gives the result of a scan.
func (s *Summariser) Summary() Summary {
	summary := s.summary
	summary.Rows = s.Rows()
	summary.Totals.Merged = s.merged()
	summary.Gaps = s.gaps.total()
	summary.Unitemised.Usage = summary.Totals.UnitemisedUsage
	summary.Unitemised.CostUSD = summary.Totals.UnitemisedUSD
	return summary
}

func totalsOf(session *profile.Session) Totals {
	t := Totals{Spend: *session.Spend()}
	if t.Turns > 0 {
		t.Sessions = 1
	}
	for _, event := range compactionsOf(session) {
		t.Compactions++
		if event.Outcome == reader.OK && len(event.SummaryIDs) == 0 {
			t.UnstoredSummaries++
		}
	}
	return t
}

func (t *Totals) add(other *Totals) {
	t.Add(&other.Spend)
	t.Sessions += other.Sessions
	t.Compactions += other.Compactions
	t.UnstoredSummaries += other.UnstoredSummaries
}

// compactionsOf gives those that pass. A session that has none of a slice has none.
func compactionsOf(session *profile.Session) (events []*reader.CompactionEvent) {
	if session.Profile.Narrows(profile.OfSlice) && session.Spend().Empty() {
		return nil
	}
	for i := range session.Compactions {
		if event := &session.Compactions[i]; session.PassesCompaction(event) {
			events = append(events, event)
		}
	}
	return events
}

// unitemisedOf has only the counts of sessions and calls.
func unitemisedOf(session *profile.Session) (u Unitemised) {
	if session.Spend().UnitemisedUsage.Total() == 0 {
		return u
	}
	u.Sessions = 1
	for i := range session.Totals {
		if total := &session.Totals[i]; total.Usage.Total() > 0 && session.Passes(profile.AverageCall(total)) {
			u.Calls += total.Calls
		}
	}
	return u
}

// Total is the analysis that gives the spend of a whole profile.
type Total struct{ profile.Spend }

// NeedsDetails implements [profile.Analysis].
func (*Total) NeedsDetails(*ledger.Info) bool { return false }

// Look implements [profile.Analysis].
func (t *Total) Look(session *profile.Session) func() {
	spend := session.Spend()
	return func() { t.Add(spend) }
}
