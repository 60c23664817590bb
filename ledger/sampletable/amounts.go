package sampletable

import (
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
)

// Amounts are the figures of a row.
type Amounts struct {
	// USD is all that is known to have been spent.
	USD price.USD
	// Tokens counts the prompt tokens, and Cached those of them that were read from the cache.
	Tokens, Cached int64
	// Turns counts a turn that has several outcomes or commits in the first of them alone.
	Turns int32
	// Priced is false if the cost is unknown. Short means that more may have been spent.
	Priced, Short bool
}

// Add counts other amounts, and keeps their marks.
func (a *Amounts) Add(other *Amounts) {
	a.USD += other.USD
	a.Tokens += other.Tokens
	a.Cached += other.Cached
	a.Turns += other.Turns
	a.Priced = a.Priced || other.Priced
	a.Short = a.Short || other.Short
}

// tokenUSD is about what a token costs, on average.
const tokenUSD = 1e-6

// sum is the [profile.Sum] from which Amounts come.
type sum struct {
	profile.Spend
	repeatedTurns int
	// weight is the cost, or else a guess at it from the tokens.
	weight float64
	// subject is that of its commit.
	subject string
}

type fold = profile.SessionFold[sum, *sum]

func (s *sum) AddSample(sample *profile.Sample) {
	s.Spend.AddSample(sample)
	if usd := sample.USD(); usd > 0 {
		s.weight += float64(usd)
	} else {
		s.weight += float64(sample.Usage.Total()) * tokenUSD
	}
	if sample.Share != nil {
		s.subject = sample.Share.Subject
	}
	if sample.Repeats {
		s.repeatedTurns += sample.Turns
	}
}

func (s *sum) Add(other *sum) {
	s.Spend.Add(&other.Spend)
	s.repeatedTurns += other.repeatedTurns
	s.weight += other.weight
}

func (s *sum) amounts() Amounts {
	return Amounts{
		USD: s.USD().OrZero(), Tokens: s.Usage.Context(), Cached: s.Usage.CacheRead, Turns: int32(s.Turns - s.repeatedTurns),
		Priced: s.USD().Known(), Short: s.Short(),
	}
}
