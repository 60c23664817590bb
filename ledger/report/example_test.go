package report_test

import (
	"fmt"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

func ExampleSummarize() {
	session := &ledger.Session{Info: &ledger.Info{ID: "lunch"}, Turns: []reader.Turn{
		{Model: "small", Usage: reader.Usage{Input: 100_000, Output: 10_000}},
		{Model: "large", Usage: reader.Usage{Input: 100_000, Output: 10_000}},
	}}
	prices := price.NewBook(
		price.Override{Name: "small", Rates: price.Rates{Input: 1, Output: 5}},
		price.Override{Name: "large", Rates: price.Rates{Input: 4, Output: 20}})

	summary := report.Summarize(slices.Values([]*ledger.Session{session}), report.Filter{}, prices, report.ByModel)
	for _, row := range summary.Rows {
		fmt.Printf("%s $%.2f\n", row.Model, row.CostUSD)
	}
	// Output:
	// large $0.60
	// small $0.15
}
