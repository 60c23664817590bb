package profile

import (
	"cmp"
	"iter"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// Unitemised is the item of the spend that an agent kept only a total of.
const Unitemised = "unitemised"

// sampleTotals gives one sample for each total that passes. They have no turns.
func (s *Session) sampleTotals(by []*Dimension, yield func(*Sample)) {
	give := func(like *reader.Turn, quote *price.Quote, usage reader.Usage, usd price.USD) {
		sample := s.sample(like, quote)
		sample.Stack = Stack{Part: PartUnknown, Item: Unitemised}
		if usage.Total() == 0 || !s.Passes(like) || !s.Profile.passes(OfSlice, &sample) {
			return
		}
		sample.UnitemisedUsage = usage
		sample.UnitemisedUSD = usd
		// A total that names no model is a few titles, not worth a mark on every cost.
		if !usd.Known() && like.Model != "" {
			sample.UnpricedTotals = 1
		}
		sample.turnKey = sample.appendKey(nil, by)
		yield(&sample)
	}
	for i := range s.Totals {
		total := &s.Totals[i]
		like := AverageCall(total)
		quote := s.quote(like)
		usd := quote.Rates.Cost(&total.Usage, 0)
		if quote.Basis == price.Recorded {
			usd = quote.USD * price.USD(max(1, total.Calls))
		}
		give(like, &quote, total.Usage, usd)
	}
	if s.RunningTotal.Usage.Total() > 0 {
		// It has no time of its own. The session's start does not move as the session goes on.
		like := &reader.Turn{Identity: reader.Identity{Time: max(cmp.Or(s.First, s.Created), s.RunningTotal.Since)}}
		usage, usd := s.beyondTurns()
		give(like, new(s.Prices.Quote(like)), usage, usd)
	}
}

// Uncounted yields the time and the number of the calls that pass, and were logged with no counts.
func (s *Session) Uncounted() iter.Seq2[reader.Millis, int] {
	return func(yield func(reader.Millis, int) bool) {
		for i := range s.Totals {
			total := &s.Totals[i]
			if total.Usage.Total() == 0 && s.Passes(AverageCall(total)) && !yield(total.Time, int(total.Calls)) {
				return
			}
		}
	}
}

// UncountedCalls adds those up.
func (s *Session) UncountedCalls() (sum int) {
	for _, calls := range s.Uncounted() {
		sum += calls
	}
	return sum
}

// AverageCall is what a total is priced and filtered as, since rates depend on the size of a prompt.
func AverageCall(total *reader.Total) *reader.Turn {
	calls := max(1, total.Calls)
	u := total.Usage
	return &reader.Turn{
		Identity: total.Identity, Provider: total.Provider, Model: total.Model, RecordedUSD: total.RecordedUSD / float64(calls),
		Usage: reader.Usage{
			Input: u.Input / calls, Output: u.Output / calls, Reasoning: u.Reasoning / calls,
			CacheRead: u.CacheRead / calls, CacheWrite: u.CacheWrite / calls,
		},
	}
}

// beyondTurns is what the agent's running total has over and above the session's turns.
func (s *Session) beyondTurns() (reader.Usage, price.USD) {
	var itemised reader.Usage
	usd := s.RunningTotal.USD
	for i := range s.Turns {
		if turn := &s.Turns[i]; turn.Origin == reader.Own && turn.Time > s.RunningTotal.Since {
			itemised.Add(turn.Usage)
			usd -= turn.RecordedUSD
		}
	}
	rest := s.RunningTotal.Usage.Beyond(itemised)
	if usd < 1e-9 { // as on a subscription
		return rest, price.Unknown()
	}
	return rest, price.USD(usd)
}
