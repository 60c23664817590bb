package waste_test

import (
	"fmt"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

func ExampleAnalyze() {
	const hour = 3_600_000
	session := &ledger.Session{Info: &ledger.Info{ID: "lunch"}, Turns: []reader.Turn{
		{Identity: reader.Identity{ID: "before", Time: 12 * hour}, Model: "m", Usage: reader.Usage{CacheWrite: 100_000}},
		{Identity: reader.Identity{ID: "after", Time: 13 * hour}, Model: "m", Usage: reader.Usage{CacheWrite: 101_000}},
	}}
	prices := price.NewBook(price.Override{Name: "m", Rates: price.Rates{Input: 4, Output: 20, CacheRead: 0.4, CacheWrite: 5}})

	for _, finding := range waste.Analyze(slices.Values([]*ledger.Session{session}), waste.Options{Prices: prices}).Findings {
		fmt.Printf("%s $%.2f: %s\n", finding.Kind, finding.WasteUSD, finding.Evidence)
	}
	// Output: cache-miss $0.46: 100.0k tokens had been cached, and were paid for again after 60 minutes idle
}
