package timeline

import (
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

// A rate in this package is in dollars per token; price.Rates are per million.
const million = 1e6

// ReadRate is the price of a cached token.
func (s *Step) ReadRate() price.USD { return s.readRate }

// FreshRate is what the step paid, on average, for a token that was not in the cache.
func (s *Step) FreshRate() price.USD { return s.freshRate }

// setRates saves working them out for each of their many uses. It wants Kept.
func (s *Step) setRates() {
	s.readRate = s.Quote.Rates.CacheRead / million
	s.freshRate = freshRateOf(s.Turn, &s.Quote.Rates)
	s.keepRate = s.meanRate(0, s.Kept)
}

func freshRateOf(turn *reader.Turn, rates *price.Rates) price.USD {
	fresh := reader.Usage{Input: turn.Usage.Input, CacheWrite: turn.Usage.CacheWrite}
	if fresh.Context() == 0 {
		return rates.Input / million
	}
	return rates.Cost(&fresh, turn.CacheWrite1h) / price.USD(fresh.Context())
}

// WriteRate is what one more uncached token would have cost the step.
func (s *Step) WriteRate() price.USD {
	if s.Usage.CacheWrite == 0 {
		return s.Quote.Rates.Input / million
	}
	return s.Quote.Rates.Cost(&reader.Usage{CacheWrite: s.Usage.CacheWrite}, s.CacheWrite1h) / price.USD(s.Usage.CacheWrite)
}

// KeepRate is what the step paid for each token that it kept.
func (s *Step) KeepRate() price.USD { return s.keepRate }

// CarryRate is KeepRate without the premium for missing the cache.
func (s *Step) CarryRate() price.USD { return min(s.ReadRate(), s.KeepRate()) }

// AddRate is what the step paid for each token that it added.
func (s *Step) AddRate() price.USD { return s.meanRate(s.Kept, s.Context()) }

// meanRate prices a stretch of the prompt. The cache serves a prompt from its start.
func (s *Step) meanRate(from, to int64) price.USD {
	cached := s.cachedOf(from, to)
	if cached == to-from {
		return s.ReadRate()
	}
	return (price.USD(cached)*s.ReadRate() + price.USD(to-from-cached)*s.FreshRate()) / price.USD(to-from)
}

func (s *Step) cachedOf(from, to int64) int64 { return min(max(s.Usage.CacheRead, from), to) - from }

// OutputUSD is what the reply cost to generate.
func (s *Step) OutputUSD() price.USD {
	return s.Quote.Rates.Cost(&reader.Usage{Output: s.Usage.Output, Reasoning: s.Usage.Reasoning}, 0)
}

// RunningTotal lets the sum of a rate over any run of steps be had by
// subtraction: element i is the sum over the steps before i. Unknown rates count as zero.
func (t *Timeline) RunningTotal(rate func(step int) price.USD) []price.USD {
	totals := make([]price.USD, len(t.Steps)+1)
	for i := range t.Steps {
		totals[i+1] = totals[i] + rate(i).OrZero()
	}
	return totals
}

// Resize changes the usage of a call to that of a prompt of another size, with so
// many tokens of it in the cache. oneHour, in and out, counts the writes that last an hour.
func Resize(usage *reader.Usage, oneHour, context, cached int64) int64 {
	input := usage.Input
	written := usage.CacheWrite
	usage.CacheRead = min(max(0, cached), context)
	usage.Input = context - usage.CacheRead
	if written > 0 {
		usage.Input = min(usage.Input, input)
	}
	usage.CacheWrite = context - usage.CacheRead - usage.Input
	return share(usage.CacheWrite, oneHour, written)
}
