// Package price works out what a turn cost. The ledger stores tokens, never
// dollars, so a corrected price corrects all of history.
package price

import (
	"math"
	"strconv"

	"github.com/burn/burn/reader"
)

// USD is an amount of money. An unknown amount is NaN, so that whatever is
// worked out from it is unknown too; in JSON it is null.
type USD float64

// Unknown returns the amount that is not known.
func Unknown() USD { return USD(math.NaN()) }

// Known reports whether u is a number.
func (u USD) Known() bool { return math.Abs(float64(u)) <= math.MaxFloat64 }

// OrZero is for sums that count their unknown terms separately.
func (u USD) OrZero() USD {
	if u.Known() {
		return u
	}
	return 0
}

// MarshalJSON rounds away the noise of floating-point sums.
func (u USD) MarshalJSON() ([]byte, error) {
	if !u.Known() {
		return []byte("null"), nil
	}
	rounded := math.Round(float64(u)*1e9)/1e9 + 0 // adding 0 turns -0 into 0
	return strconv.AppendFloat(nil, rounded, 'f', -1, 64), nil
}

// Rates are dollars per million tokens. Reasoning is charged as output, and a
// provider that charges nothing extra for cache writes has CacheWrite == Input.
type Rates struct {
	Input        USD `json:"input"`
	Output       USD `json:"output"`
	CacheRead    USD `json:"cacheRead"`
	CacheWrite   USD `json:"cacheWrite"`
	CacheWrite1h USD `json:"cacheWrite1h"`
}

// Cost prices a call, of whose cache writes oneHour are kept for an hour.
func (r Rates) Cost(usage reader.Usage, oneHour int64) USD { return r.cost(&usage, oneHour) }

// cost takes pointers, because copying both took longer than the sum.
func (r *Rates) cost(usage *reader.Usage, oneHour int64) USD {
	oneHour = min(oneHour, usage.CacheWrite)
	return (r.Input*USD(usage.Input) + r.Output*USD(usage.Output+usage.Reasoning) + r.CacheRead*USD(usage.CacheRead) +
		r.CacheWrite*USD(usage.CacheWrite-oneHour) + r.CacheWrite1h*USD(oneHour)) / 1e6
}

func (r Rates) times(factor USD) Rates {
	return Rates{r.Input * factor, r.Output * factor, r.CacheRead * factor, r.CacheWrite * factor, r.CacheWrite1h * factor}
}

// Basis says where a price came from.
type Basis string

// The bases, in the order in which they are tried.
const (
	Config   Basis = "config"
	Table    Basis = "table"
	Recorded Basis = "recorded"
	// List is the model maker's price, for a call that went through someone else.
	List     Basis = "list"
	Unpriced Basis = "unpriced"
)

// Quote is the price of one turn.
type Quote struct {
	USD   USD
	Basis Basis
	// Rates give USD when applied to the turn. For a recorded cost they are the
	// maker's, scaled to it, or unknown if the maker's are.
	Rates Rates
}
