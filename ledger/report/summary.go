package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// Summary is what was spent, in all and by group.
type Summary struct {
	Totals Totals `json:"totals"`
	// Rows are in date order, and the costliest first within a date.
	Rows []Row `json:"rows"`
	// Unitemised is spend that an agent totalled but kept no call for, such as
	// titles and reverted turns. It is not part of Totals.
	Unitemised Unitemised `json:"unitemised"`
}

// Totals covers every row of a summary.
type Totals struct {
	Spend
	Compactions int `json:"compactions"`
	// UnstoredSummaries counts the compactions whose summary call the agent did
	// not store. Those calls were billed, but are not among the turns.
	UnstoredSummaries int `json:"unstoredSummaries"`
	Sessions          int `json:"sessions"`
}

// Row is the spend of one group.
type Row struct {
	Group
	Spend
}

// Unitemised is spend that has no model or time of its own.
type Unitemised struct {
	Sessions int          `json:"sessions"`
	Usage    reader.Usage `json:"usage"`
	// CostUSD is the agent's own figure.
	CostUSD price.USD `json:"costUsd"`
}

// Summarize adds up the turns that pass the filter.
func Summarize(sessions iter.Seq[*ledger.Session], filter Filter, prices *price.Book, by ...Dimension) Summary {
	var summary Summary
	grouper := grouper{by: by, calendar: calendar{zone: filter.Zone}}
	rows := map[Group]*Row{}
	for session := range sessions {
		var row *Row
		var previous *reader.Turn
		var spend Spend
		for i := range session.Turns {
			turn := &session.Turns[i]
			if !filter.Turn(turn) {
				continue
			}
			if previous == nil || !together(session, previous, turn) {
				group := grouper.groupOf(session, turn)
				if row = rows[group]; row == nil {
					row = &Row{Group: group}
					rows[group] = row
				}
			}
			previous = turn
			cost := prices.Quote(turn).USD
			row.AddTurn(turn.Usage, cost)
			spend.AddTurn(turn.Usage, cost)
		}
		summary.Totals.addSession(session, spend, &filter)
		if filter.whole(session.Info) {
			summary.Unitemised.addSession(session)
		}
	}
	summary.Rows = sortedRows(rows)
	if summary.Unitemised.Sessions > 0 && summary.Unitemised.CostUSD < 1e-9 {
		summary.Unitemised.CostUSD = price.Unknown() // as on a subscription
	}
	return summary
}

func (t *Totals) addSession(session *ledger.Session, spend Spend, filter *Filter) {
	if t.Add(spend); spend.Turns > 0 {
		t.Sessions++
	}
	for i := range session.Compactions {
		if event := &session.Compactions[i]; filter.Compaction(event) {
			t.Compactions++
			if event.Outcome == reader.OK && len(event.SummaryIDs) == 0 {
				t.UnstoredSummaries++
			}
		}
	}
}

func (u *Unitemised) addSession(session *ledger.Session) {
	tally := session.Tally
	if tally.Usage.Total() == 0 {
		return
	}
	var itemised reader.Usage
	for i := range session.Turns {
		if turn := &session.Turns[i]; turn.Origin == reader.Own && turn.Time > tally.Since {
			itemised.Add(turn.Usage)
			tally.USD -= turn.RecordedUSD
		}
	}
	if rest := tally.Usage.Beyond(itemised); rest.Total() > 0 {
		u.Sessions++
		u.Usage.Add(rest)
		u.CostUSD += price.USD(max(0, tally.USD))
	}
}

func sortedRows(byGroup map[Group]*Row) []Row {
	rows := make([]Row, 0, len(byGroup))
	for _, row := range byGroup {
		rows = append(rows, *row)
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(
			cmp.Compare(a.Month, b.Month), cmp.Compare(a.Week, b.Week), cmp.Compare(a.Day, b.Day),
			cmp.Compare(b.CostUSD, a.CostUSD), // an unknown cost sorts as the least
			cmp.Compare(a.Host, b.Host), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Project, b.Project),
			cmp.Compare(a.Provider, b.Provider), cmp.Compare(a.Model, b.Model), cmp.Compare(a.Agent, b.Agent))
	})
	return rows
}
