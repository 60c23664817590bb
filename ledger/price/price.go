// Package price works out what a turn cost. The ledger stores tokens, never
// dollars, so a corrected price corrects all of history.
//
// Rates come from two embedded tables. history.tsv has genai-prices' dated
// rates, with a few corrections. catalog.tsv has what models.dev said, and when;
// a [Catalog] adds what it has said since. A [Book] joins them, model by model,
// and puts the user's overrides on top.
package price

import (
	"math"
	"strconv"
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
	return strconv.AppendFloat(make([]byte, 0, 16), rounded, 'f', -1, 64), nil
}

// Basis says where a price came from.
type Basis string

// The bases. docs/reference/prices.md says which one a turn gets.
const (
	Config   Basis = "config"
	Table    Basis = "table"
	Recorded Basis = "recorded"
	// List is the model maker's price, for a call that went through someone else.
	List Basis = "list"
	// Local is a model that ran on the user's own machine, and so cost nothing.
	Local Basis = "local"
	// Free is a model that its provider does not charge for.
	Free     Basis = "free"
	Unpriced Basis = "unpriced"
)

// Quote is the price of one turn.
type Quote struct {
	USD   USD
	Basis Basis
	// Rates, applied to the turn, give USD less Fees. For a recorded cost they
	// are the table's, scaled to it, or unknown if the table's are.
	Rates Rates
	// Fees is the part of USD that is not for tokens: web searches.
	Fees USD
	// Floor means that the turn cost at least USD: the price of its tier, its
	// region or its searches is not known.
	Floor bool
}
