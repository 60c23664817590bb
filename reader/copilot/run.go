package copilot

import (
	"maps"
	"slices"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/release"
)

// run is one run of a release that logs no usage for a call, such as 1.0.65. It
// has totals for each model, but only if it ends in good order.
type run struct {
	// Calls counts its replies, of which First is the first.
	Calls int64           `json:"calls,omitempty"`
	First reader.Identity `json:"first,omitzero"`
	// After is when the run before it was over. The rows since then are its own.
	After reader.Millis `json:"after,omitempty"`
	// Rows counts those up to RowsUntil.
	Rows      int64         `json:"rows,omitempty"`
	RowsUntil reader.Millis `json:"rowsUntil,omitempty"`
	// Earlier has the totals with which the run before it ended.
	Earlier map[string]reader.Total `json:"earlier,omitempty"`
}

func (r *run) restart(at reader.Millis) { *r = run{After: at, Earlier: r.Earlier} }

// addToRun takes a call, which has no counts unless it has a row or the run ends.
func (p *parser) addToRun(identity reader.Identity) {
	if p.Run.Calls == 0 {
		p.Run.First = reader.Identity{ID: identity.ID, Time: identity.Time}
	}
	p.Run.Calls++
	rows := p.rowsBetween(max(p.Run.After, p.Run.RowsUntil), identity.Time+rowLag)
	for i := range rows {
		if rows[i].turn.Purpose == reader.Ordinary {
			p.Run.Rows++
		}
		p.Run.RowsUntil = rows[i].turn.Time
	}
	p.putUncounted(p.Run.Rows)
}

func (p *parser) putUncounted(counted int64) {
	p.putRest(reader.Total{Identity: p.Run.First, Calls: max(0, p.Run.Calls-counted)}, counted)
}

// putRest is a plain record in a release that has no table.
func (p *parser) putRest(rest reader.Total, found int64) {
	if len(p.rows) == 0 && release.Before(p.Session.Release, "1.0.70") {
		p.Out.PutTotal(rest)
		return
	}
	p.PutRemainder(rest, found)
}

// rowTotals sums the run's rows as its shutdown does, which leaves out summary calls.
func (p *parser) rowTotals(until reader.Millis) map[string]reader.Total {
	totals := map[string]reader.Total{}
	rows := p.rowsBetween(p.Run.After, until+rowLag)
	for i := range rows {
		turn := &rows[i].turn
		if turn.Purpose != reader.Ordinary {
			continue
		}
		total := totals[turn.Model]
		total.Calls++
		total.RecordedUSD += turn.RecordedUSD
		total.Usage.Add(turn.Usage.WithoutReasoning())
		totals[turn.Model] = total
	}
	return totals
}

// endRun records what the run's totals hold beyond its rows.
func (p *parser) endRun(shutdown *data, identity reader.Identity) {
	totals := totalsOf(shutdown)
	// Some releases count on from the earlier runs, and some start again.
	earlier := p.Run.Earlier
	if callsIn(totals) < callsIn(earlier)+p.Run.Calls {
		earlier = nil
	}
	p.Run.Earlier = totals
	defer p.Run.restart(identity.Time)
	if p.Run.Calls == 0 {
		return
	}
	rows := p.rowTotals(identity.Time)
	counted := callsIn(rows)
	// Totals for more calls than the run made include a fork's copies, or a run that was killed.
	rowsAreBetter := counted > 0 && callsIn(totals)-callsIn(earlier) > p.Run.Calls
	for _, model := range slices.Sorted(maps.Keys(totals)) {
		rest := without(without(totals[model], earlier[model]), rows[model])
		if rowsAreBetter || rest.Usage.Total() == 0 || rest.Calls == 0 && rows[model].Calls > 0 || rest.Check() != nil {
			rest = reader.Total{Model: model}
		}
		rest.Identity = reader.Identity{ID: identity.ID + "#" + model, Time: identity.Time}
		p.putRest(rest, earlier[model].Calls+rows[model].Calls)
		counted += rest.Calls
	}
	p.putUncounted(counted)
}

func totalsOf(shutdown *data) map[string]reader.Total {
	totals := map[string]reader.Total{}
	for model, metrics := range shutdown.Totals {
		metrics.Usage.Reasoning = jsonrec.Count{} // it is only a guess, so it stays in the output
		total := reader.Total{Model: model, Calls: metrics.Requests.Count, Usage: metrics.Usage.disjoint(&jsonrec.Counts{}), RecordedUSD: metrics.usd()}
		if total.RecordedUSD > 0 {
			total.Provider = gitHub
		}
		totals[model] = total
	}
	return totals
}

func without(total, part reader.Total) reader.Total {
	total.Calls = max(0, total.Calls-part.Calls)
	total.Usage = total.Usage.Beyond(part.Usage)
	total.RecordedUSD = max(0, total.RecordedUSD-part.RecordedUSD)
	return total
}

func callsIn(totals map[string]reader.Total) (calls int64) {
	for _, total := range totals {
		calls += total.Calls
	}
	return calls
}
